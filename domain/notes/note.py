"""A note's text, and how we recognise it again.

The last line holds a hash of everything above it. That alone tells an untouched note from an edited or moved one,
so a lost database does no harm. Notes already on calendars depend on the seal's wording and on `fingerprint`.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from hashlib import sha256
from typing import Self

from stridewatch.domain.core.finding import Severity
from stridewatch.domain.core.wording import tidy
from stridewatch.domain.training.event import NOTE, Event

_SEAL = re.compile(r"^Reply below this line\. \(stridewatch (?P<hash>[0-9a-f]{6})\)", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Note:
    key: str
    day: date
    title: str
    body: str
    severity: Severity = Severity.INFO
    topics: tuple[str, ...] = ()  # the codes of the findings that it warns of

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.key, self.day, self.title, self.body)

    def description(self, reply: str = "") -> str:
        return f"{self.body}\n\nReply below this line. (stridewatch {self.fingerprint}){reply}"


@dataclass(frozen=True, slots=True)
class Posted:
    """One of our notes as it stands on the calendar."""

    event: Event
    key: str
    body: str
    reply: str  # whatever follows the seal, to the letter
    fingerprint: str
    untouched: bool
    damaged: Event | None = None  # what is really there, where all the above is what we sent

    @classmethod
    def read(cls, event: Event) -> Self | None:
        if (key := event.note_key) is None:
            return None
        seal = _SEAL.search(event.description)
        body = event.description[: seal.start()] if seal else event.description
        reply = event.description[seal.end() :] if seal else ""
        actual = fingerprint(key, event.day, event.name, body)
        untouched = seal is not None and seal["hash"] == actual and event.category == NOTE
        return cls(event, key, tidy(body), reply if reply.strip() else "", actual, untouched)

    def shows(self, note: Note) -> bool:
        return self.untouched and not self.damaged and self.fingerprint == note.fingerprint

    def as_note(self, severity: Severity | None) -> Note:
        return Note(self.key, self.event.day, self.event.name, self.body, severity or Severity.INFO)


def fingerprint(key: str, day: date, title: str, body: str) -> str:
    return sha256(f"{key}\n{day}\n{title.strip()}\n{tidy(body)}".encode(errors="replace")).hexdigest()[:6]


def without_repeats(texts: Iterable[str]) -> Iterator[str]:
    """Findings on one week share their caveats, which need saying once."""
    said: set[str] = set()
    for sentences in (re.split(r"(?<=\.) (?=[A-Z])", text) for text in texts):
        yield " ".join(sentence for sentence in sentences if sentence not in said)
        said.update(sentences)

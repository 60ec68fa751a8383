"""A note carries a seal, by which we recognise it again on the calendar.

The last line holds a hash of everything above it. That alone tells an untouched note from an edited or moved one,
so a lost database does no harm. Notes already on calendars depend on the seal's wording and on `fingerprint`.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from hashlib import sha256
from typing import Self

from stridewatch.domain.core.finding import Severity
from stridewatch.domain.core.wording import paragraphs, tidy
from stridewatch.domain.training.event import NOTE, Event

_SEAL = re.compile(r"^Reply below this line\. \(stridewatch (?P<hash>[0-9a-f]{6})\)", re.MULTILINE)
_BETWEEN_SENTENCES = re.compile(r"(?<=\.) (?=[A-Z])")

LONGEST_BODY = 900  # characters, which is about one screen of a phone

Cut = tuple[str, str]  # a passage, and the shorter one that may take its place


@dataclass(frozen=True, slots=True)
class Note:
    key: str
    day: date
    title: str
    body: str
    severity: Severity = Severity.INFO
    topics: tuple[str, ...] = ()  # the codes of the findings that it warns of
    cuts: tuple[Cut, ...] = ()  # what gives way if it is too long, the least needed first

    def fitted(self) -> "Note":
        body = self.body
        for passage, shorter in self.cuts:
            if len(body) <= LONGEST_BODY:
                break
            body = paragraphs(*(text.strip() for text in body.replace(passage, shorter, 1).split("\n\n")))
        return replace(self, body=body, cuts=())

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.key, self.day, self.title, self.body)

    def description(self, reply: str = "") -> str:
        return f"{self.body}\n\nReply below this line. (stridewatch {self.fingerprint}){reply}"


@dataclass(frozen=True, slots=True)
class Posted:
    """This is one of our notes as it stands on the calendar."""

    event: Event
    key: str
    body: str
    reply: str  # whatever follows the seal, to the letter
    fingerprint: str
    untouched: bool  # the seal still matches, so the athlete has neither edited nor moved it
    damaged: Event | None = None  # what a garbled write left there; the fields above then hold what we sent

    @classmethod
    def read(cls, event: Event) -> Self | None:
        """Returns None for an event that is not a note of ours."""
        key = event.note_key
        if key is None:
            return None
        seal = _SEAL.search(event.description)
        body = event.description[: seal.start()] if seal else event.description
        reply = event.description[seal.end() :] if seal else ""
        actual = fingerprint(key, event.day, event.name, body)
        return cls(
            event=event,
            key=key,
            body=tidy(body),
            reply=reply if reply.strip() else "",
            fingerprint=actual,
            untouched=seal is not None and seal["hash"] == actual and event.category == NOTE,
        )

    def shows(self, note: Note) -> bool:
        return self.untouched and not self.damaged and self.fingerprint == note.fingerprint

    def as_note(self, severity: Severity | None) -> Note:
        return Note(self.key, self.event.day, self.event.name, self.body, severity or Severity.INFO)


def fingerprint(key: str, day: date, title: str, body: str) -> str:
    return sha256(f"{key}\n{day}\n{title.strip()}\n{tidy(body)}".encode(errors="replace")).hexdigest()[:6]


def left_out(*passages: str | None) -> tuple[Cut, ...]:
    return tuple((passage, "") for passage in passages if passage)


def to_its_first_sentence(passage: str) -> Cut:
    return passage, _BETWEEN_SENTENCES.split(passage)[0]


def without_repeats(texts: Iterable[str]) -> Iterator[str]:
    """Findings on one week share their caveats, which need saying once."""
    said: set[str] = set()
    for text in texts:
        sentences = _BETWEEN_SENTENCES.split(text)
        yield " ".join(sentence for sentence in sentences if sentence not in said)
        said.update(sentences)

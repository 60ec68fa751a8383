"""A note carries a seal, by which we recognise it again on the calendar.

The last line holds a hash of everything above it. That alone tells an untouched note from an edited or moved one,
so a lost database does no harm. Notes already on calendars depend on the seal's wording and on `fingerprint`.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from hashlib import sha256
from textwrap import shorten
from typing import Self

from stridewatch.domain.core.finding import Severity
from stridewatch.domain.core.wording import paragraphs, tidy
from stridewatch.domain.training.event import NOTE, Event

_SEAL = re.compile(r"^Reply below this line\. \(stridewatch (?P<hash>[0-9a-f]{6})\)", re.MULTILINE)
_BETWEEN_SENTENCES = re.compile(r"(?<=\.) (?=[A-Z])")
_OPTION = re.compile(r"^(Option \w+):.*", re.DOTALL)

SEAL_LENGTH = len("\n\nReply below this line. (stridewatch 000000)")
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

    def fitted(self, longest: int = LONGEST_BODY) -> "Note":
        body = self.body
        for passage, shorter in self.cuts:
            if len(body) <= longest:
                break
            body = paragraphs(*(text.strip() for text in body.replace(passage, shorter, 1).split("\n\n")))
        return replace(self, body=body, cuts=())

    def within(self, longest: int) -> "Note":
        """Fits a calendar that truncates notes. If its cuts are not enough, whole paragraphs go, by `_rank`."""
        note = self.fitted(longest)
        if len(note.body) <= longest:
            return note
        opening, *others = [_OPTION.sub(r"\1 is on your Plan page.", text) for text in note.body.split("\n\n")]
        if not note.key.startswith("health:"):  # health advice is told whole
            opening = _BETWEEN_SENTENCES.split(opening)[0]
        kept = {0: shorten(opening, longest, placeholder="...")}
        for index, text in sorted(enumerate(others, 1), key=lambda pair: _rank(pair[1])):
            # An option is never asked about without a word on where to read it.
            is_unexplained = "reply: apply" in text and not any(one.startswith("Option ") for one in kept.values())
            if not is_unexplained and len(paragraphs(*kept.values(), text)) <= longest:
                kept[index] = text
        return replace(note, body=paragraphs(*(kept[index] for index in sorted(kept))))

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


def _rank(paragraph: str) -> int:
    """The lowest is kept first. It goes by the words, because a note that is read from the calendar has only those."""
    if paragraph.startswith("Option "):
        return 0
    return 1 if paragraph.startswith(("Next:", "Your reply")) or "When it is over" in paragraph else 2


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

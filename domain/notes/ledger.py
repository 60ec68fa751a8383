"""What we know of each note, brought up to date with what is on the calendar."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum

from stridewatch.domain.core.days import DAY
from stridewatch.domain.core.finding import Severity
from stridewatch.domain.notes.damage import Sent, restored
from stridewatch.domain.notes.note import Note, Posted
from stridewatch.domain.training.event import Event

FREEZES_AFTER = 14 * DAY


class Standing(StrEnum):
    LIVE = "live"
    THEIRS = "edited"  # the athlete changed or moved it
    DISMISSED = "dismissed"  # the athlete deleted it
    ABSENT = "absent"  # not yet written, or taken off by us


@dataclass(frozen=True, slots=True)
class Entry:
    key: str
    standing: Standing
    day: date
    event_id: str | None = None
    severity: Severity | None = None  # None: found on the calendar, with no record of it
    topics: tuple[str, ...] = ()
    created_on: date | None = None
    garbled_as: str | None = None  # what a write of ours came back as, which must not pass for the athlete's edit
    sent: Sent | None = None

    def carrying(self, note: Note) -> "Entry":
        topics = tuple(sorted({*self.topics, *note.topics}))
        return replace(self, day=note.day, severity=note.severity, topics=topics)


@dataclass(frozen=True, slots=True)
class Board:
    """Our notes: the ledger, and their copies on the calendar with the main one first."""

    entries: Mapping[str, Entry]
    copies: Mapping[str, Sequence[Posted]]

    @property
    def present_or_dismissed(self) -> list[Entry]:
        shown = (entry for entry in self.entries.values() if entry.standing is not Standing.ABSENT)
        return sorted(shown, key=lambda entry: (entry.day, entry.key))

    def posted(self, key: str) -> Posted | None:
        return self.copies[key][0] if key in self.copies else None

    def standing(self, key: str) -> Standing:
        return self.entries[key].standing if key in self.entries else Standing.ABSENT

    def would_create(self, note: Note) -> bool:
        """A dismissed note comes back only when things get worse."""
        entry = self.entries.get(note.key)
        if entry and entry.standing is Standing.DISMISSED:
            return note.severity.rank > (entry.severity or note.severity).rank
        return self.standing(note.key) is Standing.ABSENT


def in_doubt(entries: Iterable[Entry], events: Iterable[Event], today: date) -> list[str]:
    """The ids on which the ledger and the calendar's list disagree. Lists lag, so each must be asked for by its id."""
    listed = {event.id for event in events}

    def disagrees(entry: Entry) -> bool:
        if entry.event_id in listed:
            return entry.standing in (Standing.ABSENT, Standing.DISMISSED) or entry.sent is not None
        is_current = today - entry.day < FREEZES_AFTER or entry.key.startswith("health:") or entry.sent is not None
        return entry.standing is Standing.LIVE and is_current

    return [entry.event_id for entry in entries if entry.event_id and disagrees(entry)]


def observe(entries: Iterable[Entry], events: Iterable[Event], deleted_ids: Iterable[str] = ()) -> Board:
    ledger, deleted = {entry.key: entry for entry in entries}, set(deleted_ids)
    copies = defaultdict(list)
    for event in events:
        if posted := Posted.read(event):
            copies[posted.key].append(posted)

    for key, entry in ledger.items():
        if entry.standing is Standing.LIVE and entry.event_id in deleted and key not in copies:
            ledger[key] = replace(entry, standing=Standing.DISMISSED)
    for key, found in copies.items():
        entry = ledger.get(key) or Entry(key, Standing.ABSENT, found[0].event.day)
        main = min(
            found, key=lambda copy: (copy.event.id != entry.event_id, copy.untouched, not copy.reply, copy.event.id)
        )
        found.sort(key=lambda copy: copy is not main)
        if mended := entry.sent and restored(main, entry.sent, entry.garbled_as):
            found[0], entry = mended, replace(entry, garbled_as=main.fingerprint)
        else:
            entry = replace(entry, garbled_as=None, sent=None)
        standing = Standing.LIVE if found[0].untouched else Standing.THEIRS
        ledger[key] = replace(entry, standing=standing, event_id=main.event.id)
    return Board(ledger, dict(copies))

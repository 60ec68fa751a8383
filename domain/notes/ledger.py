"""The ledger holds what we know of each note. Each cycle brings it up to date with the calendar."""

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

FREEZES_AFTER = 14 * DAY  # an older note is a record, and is no longer kept up to date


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

    def is_premature(self, today: date) -> bool:
        """Only a clock that was ahead can have written the note of a week that has not begun. A day allows for travel."""
        return self.key.startswith("week:") and self.day > today + DAY

    def carrying(self, note: Note) -> "Entry":
        """Takes on the note's day and severity. Topics add up, so that no rule is warned of twice."""
        topics = tuple(sorted({*self.topics, *note.topics}))
        return replace(self, day=note.day, severity=note.severity, topics=topics)


@dataclass(frozen=True, slots=True)
class Board:
    """The board holds the ledger and each note's copies on the calendar, with the main copy first."""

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


def ids_to_recheck(entries: Iterable[Entry], events: Iterable[Event], today: date) -> list[str]:
    """Returns the ids on which the ledger and the calendar's list disagree.

    The list can lag behind, so each of these must be asked for by its id.
    """
    listed = {event.id for event in events}

    def disagrees(entry: Entry) -> bool:
        has_open_write = entry.sent is not None
        if entry.event_id in listed:
            return entry.standing in (Standing.ABSENT, Standing.DISMISSED) or has_open_write
        still_matters = today - entry.day < FREEZES_AFTER or entry.key.startswith("health:") or has_open_write
        return entry.standing is Standing.LIVE and still_matters

    return [entry.event_id for entry in entries if entry.event_id and disagrees(entry)]


def observe(entries: Iterable[Entry], events: Iterable[Event], deleted_ids: Iterable[str] = ()) -> Board:
    """Brings the ledger up to date with the calendar. `deleted_ids` are the events that are known to be gone."""
    ledger = {entry.key: entry for entry in entries}
    deleted = set(deleted_ids)
    copies = _copies_by_key(events)

    for key, entry in ledger.items():
        if entry.standing is Standing.LIVE and entry.event_id in deleted and key not in copies:
            ledger[key] = replace(entry, standing=Standing.DISMISSED)

    for key, found in copies.items():
        entry = ledger.get(key) or Entry(key, Standing.ABSENT, found[0].event.day)
        main = _main_copy(found, entry)
        spares = [copy for copy in found if copy is not main]
        entry, main = _after_last_write(entry, main)
        standing = Standing.LIVE if main.untouched else Standing.THEIRS
        ledger[key] = replace(entry, standing=standing, event_id=main.event.id)
        copies[key] = [main, *spares]
    return Board(ledger, copies)


def _copies_by_key(events: Iterable[Event]) -> dict[str, list[Posted]]:
    copies = defaultdict(list)
    for event in events:
        if posted := Posted.read(event):
            copies[posted.key].append(posted)
    return dict(copies)


def _main_copy(copies: Sequence[Posted], entry: Entry) -> Posted:
    """Prefers the copy that the ledger knows, then one that the athlete edited, then one with a reply."""

    def order(copy: Posted) -> tuple[bool, bool, bool, str]:
        return copy.event.id != entry.event_id, copy.untouched, not copy.reply, copy.event.id

    return min(copies, key=order)


def _after_last_write(entry: Entry, posted: Posted) -> tuple[Entry, Posted]:
    """A garbled write stays open, and its note is read as it was sent. Any other write is over."""
    mended = restored(posted, entry.sent, entry.garbled_as) if entry.sent else None
    if mended:
        return replace(entry, garbled_as=posted.fingerprint), mended
    return replace(entry, garbled_as=None, sent=None), posted

"""The three-way diff: the notes wanted, the notes last written, and the notes now on the calendar."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from enum import StrEnum

from stridewatch.domain.core.wording import tidy
from stridewatch.domain.notes.damage import Sent, is_part_of
from stridewatch.domain.notes.ledger import Board, Entry, Standing
from stridewatch.domain.notes.note import Note, Posted
from stridewatch.domain.training.event import Event

# A bad week takes about six changes, so more than this is a fault of ours.
MOST_CHANGES = 12


class ChangeKind(StrEnum):
    CREATE = "create"
    UPDATE = "update"
    DELETE = "delete"


class WriteState(StrEnum):
    PROPOSED = "proposed"
    AUTHORIZED = "authorized"
    EXECUTED = "executed"
    VERIFIED = "verified"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class Wishes:
    notes: Sequence[Note] = ()
    withdrawn: Sequence[str] = ()  # a note that is neither wanted nor withdrawn is left as it is

    def __add__(self, more: "Wishes") -> "Wishes":
        return Wishes([*self.notes, *more.notes], [*self.withdrawn, *more.withdrawn])


@dataclass(frozen=True, slots=True)
class Change:
    kind: ChangeKind
    key: str
    note: Note | None = None  # what is to be written
    posted: Posted | None = None  # what is to be replaced or deleted
    is_copy: bool = False  # a spare copy is deleted, while the note itself stays

    @property
    def reply(self) -> str:
        return self.posted.reply if self.posted else ""


@dataclass(frozen=True, slots=True)
class JournalStep:
    state: WriteState
    at: datetime
    remark: str = ""


@dataclass(frozen=True, slots=True)
class Write:
    """A change as the journal keeps it."""

    kind: ChangeKind
    key: str
    steps: tuple[JournalStep, ...]
    note: Note | None = None
    event_id: str | None = None
    replaced_text: str | None = None

    @property
    def state(self) -> WriteState:
        return self.steps[-1].state

    @property
    def was_attempted(self) -> bool:
        return self.state is not WriteState.PROPOSED

    @property
    def is_unfinished(self) -> bool:
        return self.state in (WriteState.AUTHORIZED, WriteState.EXECUTED)

    def then(self, state: WriteState, at: datetime, remark: str = "") -> "Write":
        return replace(self, steps=(*self.steps, JournalStep(state, at, remark)))

    def took_effect(self, board: Board) -> bool:
        copies = board.copies.get(self.key, ())
        if self.note:
            return any(copy.shows(self.note) for copy in copies)
        return all(copy.event.id != self.event_id for copy in copies)


def propose(change: Change, now: datetime) -> Write:
    write = Write(change.kind, change.key, (JournalStep(WriteState.PROPOSED, now),), change.note)
    if change.posted is None:
        return write
    return replace(write, event_id=change.posted.event.id, replaced_text=change.posted.event.description)


def diff(wishes: Wishes, board: Board) -> list[Change]:
    changes = [change for note in wishes.notes for change in _towards(note, board)]
    for key in wishes.withdrawn:
        posted = board.posted(key)
        if posted is None or board.standing(key) is not Standing.LIVE:
            continue
        if posted.reply:
            changes += _towards(kept_for_its_reply(posted), board)
        else:
            changes.append(Change(ChangeKind.DELETE, key, posted=posted))
    meant = {*wishes.withdrawn, *(note.key for note in wishes.notes)}
    for key, (posted, *_) in board.copies.items():
        if posted.damaged and key not in meant:
            changes += _towards(posted.as_note(board.entries[key].severity), board)
    spares = [
        copy
        for main, *others in board.copies.values()
        for copy in others
        if not copy.reply and (copy.untouched or (main.untouched and is_part_of(copy.event, main.event)))
    ]
    return changes + [Change(ChangeKind.DELETE, copy.key, posted=copy, is_copy=True) for copy in spares[:MOST_CHANGES]]


def _towards(note: Note, board: Board) -> Iterator[Change]:
    posted = board.posted(note.key)
    if board.would_create(note):
        yield Change(ChangeKind.CREATE, note.key, note)
    elif posted and board.standing(note.key) is Standing.LIVE and not posted.shows(note):
        yield Change(ChangeKind.UPDATE, note.key, note, posted)


def kept_for_its_reply(posted: Posted) -> Note:
    kind = posted.key.partition(":")[0].capitalize()
    body = "This note is closed. It stays because it holds your reply."
    return Note(posted.key, posted.event.day, f"{kind}: closed", body)


def still_needed(change: Change, event: Event | None) -> Change | None:
    """The change as it applies to the note of this moment, which the athlete may have touched since the pull."""
    assert change.posted
    if change.posted.damaged:
        return change if event == change.posted.damaged else None
    posted = Posted.read(event) if event else None
    if posted is None or posted.key != change.key:
        return None
    if not posted.untouched and posted.fingerprint != change.posted.fingerprint:
        return None
    if change.note:
        return None if posted.shows(change.note) else replace(change, posted=posted)
    return None if posted.reply != change.reply else replace(change, posted=posted)


def removal(board: Board, even_theirs: bool) -> list[Change]:
    """Every note of ours. One that the athlete has edited is theirs, and goes only if they say so."""
    copies = (copy for found in board.copies.values() for copy in found)
    return [
        Change(ChangeKind.DELETE, copy.key, posted=copy, is_copy=copy is not board.posted(copy.key))
        for copy in copies
        if even_theirs or copy.untouched
    ]


def refusal(changes: Sequence[Change]) -> str | None:
    if (size := sum(not change.is_copy for change in changes)) > MOST_CHANGES:
        return (
            f"{size} changes at once is over the limit of {MOST_CHANGES}, so none was made. "
            "Look at them with `stridewatch sync --dry-run`; `stridewatch notes remove` starts afresh."
        )
    return None


def settled_entries(wishes: Wishes, board: Board) -> list[Entry]:
    """The ledger, where a note that is already as wanted has learnt what it carries."""
    entries = dict(board.entries)
    for note in wishes.notes:
        entry, posted = entries.get(note.key), board.posted(note.key)
        if entry and (entry.severity is None or (posted and posted.shows(note))):
            entries[note.key] = entry.carrying(note)
    return list(entries.values())


def entry_before_writing(change: Change, board: Board, today: date) -> Entry | None:
    """The ledger entry that is right whether or not the write is then cut short."""
    entry = board.entries.get(change.key)
    sent = Sent(change.note, change.reply) if change.note else None
    if change.kind is ChangeKind.CREATE and change.note:
        return Entry(change.key, Standing.ABSENT, change.note.day, created_on=today, sent=sent).carrying(change.note)
    if change.kind is ChangeKind.UPDATE and entry:
        return replace(entry, sent=sent)
    if change.kind is ChangeKind.DELETE and entry and not change.is_copy:
        # Otherwise our own deletion would look like the athlete's.
        return replace(entry, standing=Standing.ABSENT)
    return entry


def read_back_fault(change: Change, event: Event | None) -> str | None:
    """How the calendar differs from what the change should have left there."""
    if change.note is None:
        return "it is still on the calendar" if event else None
    posted = Posted.read(event) if event else None
    if posted is None:
        return "it is not on the calendar as a note of ours"
    if not posted.shows(change.note):
        return "it came back altered"
    return None if tidy(posted.reply).startswith(tidy(change.reply)) else "its reply came back altered"


def entry_after_writing(change: Change, entry: Entry | None, event: Event | None) -> Entry | None:
    if change.note is None or entry is None or event is None:
        return entry
    posted = Posted.read(event)
    garbled_as = posted.fingerprint if posted and not posted.untouched else None
    entry = replace(entry.carrying(change.note), standing=Standing.LIVE, event_id=event.id, garbled_as=garbled_as)
    return entry if read_back_fault(change, event) else replace(entry, sent=None)

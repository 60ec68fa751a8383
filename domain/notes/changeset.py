"""The changeset comes from a three-way diff of the notes wanted, last written, and now on the calendar."""

from collections.abc import Sequence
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
    """The journal keeps each change in this form."""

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
    """Returns the changes that bring the calendar in line with the wishes."""
    changes = []
    for note in wishes.notes:
        changes += _changes_to_show(note, board)
    for key in wishes.withdrawn:
        changes += _changes_to_withdraw(key, board)
    changes += _changes_to_mend(wishes, board)
    for copy in _spare_copies(board)[:MOST_CHANGES]:
        changes.append(Change(ChangeKind.DELETE, copy.key, posted=copy, is_copy=True))
    return changes


def _changes_to_show(note: Note, board: Board) -> list[Change]:
    if board.would_create(note):
        return [Change(ChangeKind.CREATE, note.key, note)]
    posted = board.posted(note.key)
    if posted and board.standing(note.key) is Standing.LIVE and not posted.shows(note):
        return [Change(ChangeKind.UPDATE, note.key, note, posted)]
    return []


def _changes_to_withdraw(key: str, board: Board) -> list[Change]:
    posted = board.posted(key)
    if posted is None or board.standing(key) is not Standing.LIVE:
        return []
    if posted.reply:
        return _changes_to_show(kept_for_its_reply(posted), board)
    return [Change(ChangeKind.DELETE, key, posted=posted)]


def _changes_to_mend(wishes: Wishes, board: Board) -> list[Change]:
    """A garbled note is put right even if it is neither wanted nor withdrawn."""
    dealt_with = {note.key for note in wishes.notes} | set(wishes.withdrawn)
    changes = []
    for key, (posted, *_) in board.copies.items():
        if posted.damaged and key not in dealt_with:
            changes += _changes_to_show(posted.as_note(board.entries[key].severity), board)
    return changes


def _spare_copies(board: Board) -> list[Posted]:
    """Returns the extra copies that hold no word of the athlete's."""
    spares = []
    for main, *others in board.copies.values():
        for copy in others:
            if copy.reply:
                continue
            if copy.untouched or (main.untouched and is_part_of(copy.event, main.event)):
                spares.append(copy)
    return spares


def kept_for_its_reply(posted: Posted) -> Note:
    kind = posted.key.partition(":")[0].capitalize()
    body = "This note is closed. It stays because it holds your reply."
    return Note(posted.key, posted.event.day, f"{kind}: closed", body)


def still_needed(change: Change, event: Event | None) -> Change | None:
    """Fits the change to the note as it is at this moment, since the athlete may have touched it after the pull."""
    assert change.posted
    if change.posted.damaged:
        return change if event == change.posted.damaged else None
    posted = Posted.read(event) if event else None
    if posted is None or posted.key != change.key:
        return None  # it is gone, or no longer that note
    if not posted.untouched and posted.fingerprint != change.posted.fingerprint:
        return None  # the athlete has just edited it
    if change.note and posted.shows(change.note):
        return None  # it is already as wanted
    if change.note is None and posted.reply != change.reply:
        return None  # deleting it would lose a reply that we have not read
    return replace(change, posted=posted)


def changes_to_remove_all(board: Board, even_theirs: bool) -> list[Change]:
    """Deletes every note of ours. One that the athlete has edited is theirs, and goes only if they say so."""
    changes = []
    for key, copies in board.copies.items():
        for copy in copies:
            if even_theirs or copy.untouched:
                is_spare = copy is not board.posted(key)
                changes.append(Change(ChangeKind.DELETE, key, posted=copy, is_copy=is_spare))
    return changes


def too_many_changes(changes: Sequence[Change]) -> str | None:
    """Says why so many changes may not be made, or returns None if they may."""
    size = len([change for change in changes if not change.is_copy])
    if size <= MOST_CHANGES:
        return None
    return (
        f"{size} changes at once is over the limit of {MOST_CHANGES}, so none was made. "
        "Look at them with `stridewatch sync --dry-run`; `stridewatch notes remove` starts afresh."
    )


def settled_entries(wishes: Wishes, board: Board) -> list[Entry]:
    """Returns the ledger, with the severity and topics of each wanted note that was found already on the calendar."""
    entries = dict(board.entries)
    for note in wishes.notes:
        entry = entries.get(note.key)
        if entry is None:
            continue
        posted = board.posted(note.key)
        is_as_wanted = posted is not None and posted.shows(note)
        if entry.severity is None or is_as_wanted:
            entries[note.key] = entry.carrying(note)
    return list(entries.values())


def entry_before_writing(change: Change, board: Board, today: date) -> Entry | None:
    """Returns the ledger entry that is right whether or not the write is then cut short."""
    entry = board.entries.get(change.key)
    sent = Sent(change.note, change.reply) if change.note else None
    if change.kind is ChangeKind.CREATE and change.note:
        fresh = Entry(change.key, Standing.ABSENT, change.note.day, created_on=today, sent=sent)
        return fresh.carrying(change.note)
    if change.kind is ChangeKind.UPDATE and entry:
        return replace(entry, sent=sent)
    if change.kind is ChangeKind.DELETE and entry and not change.is_copy:
        # Otherwise our own deletion would look like the athlete's.
        return replace(entry, standing=Standing.ABSENT)
    return entry


def read_back_fault(change: Change, event: Event | None) -> str | None:
    """Says how the calendar differs from what the change should have left there."""
    if change.note is None:
        return "it is still on the calendar" if event else None
    posted = Posted.read(event) if event else None
    if posted is None:
        return "it is not on the calendar as a note of ours"
    if not posted.shows(change.note):
        return "it came back altered"
    if not tidy(posted.reply).startswith(tidy(change.reply)):
        return "its reply came back altered"
    return None


def is_our_garbled_write(change: Change, event: Event, answer: Event | None) -> bool:
    """Whether it was the provider, and not the athlete just after our write, who made the note differ."""
    assert change.note
    if answer and (answer.day, answer.name, answer.description) == (event.day, event.name, event.description):
        return True
    note = change.note
    return is_part_of(event, replace(event, day=note.day, name=note.title, description=note.description(change.reply)))


def entry_after_writing(change: Change, entry: Entry | None, event: Event | None, answer: Event | None) -> Entry | None:
    if change.note is None or entry is None or event is None:
        return entry
    posted = Posted.read(event)
    is_garbled = posted and not posted.untouched and is_our_garbled_write(change, event, answer)
    garbled_as = posted.fingerprint if posted and is_garbled else None
    is_as_before = posted and change.posted and posted.untouched and posted.fingerprint == change.posted.fingerprint
    carried = entry if is_as_before else entry.carrying(change.note)
    entry = replace(carried, standing=Standing.LIVE, event_id=event.id, garbled_as=garbled_as)
    if read_back_fault(change, event):
        return entry  # it keeps what was sent, so that the next cycle can put the note right
    return replace(entry, sent=None)

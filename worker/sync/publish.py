"""Every write of a note: commit the intent, write, read back, commit the receipt."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime

from stridewatch.domain.core.days import Days
from stridewatch.domain.notes.changeset import (
    Change,
    ChangeKind,
    Write,
    WriteState,
    entry_after_writing,
    entry_before_writing,
    is_our_garbled_write,
    propose,
    read_back_fault,
    still_needed,
)
from stridewatch.domain.notes.ledger import Board, Entry, Standing
from stridewatch.domain.notes.survival import Arrival
from stridewatch.domain.training.event import Event
from stridewatch.providers.errors import OutcomeUnknown, ProviderError, Refused
from stridewatch.providers.http import Pause
from stridewatch.storage.store import Store
from stridewatch.worker.sync.protocols import NoteTarget
from stridewatch.worker.sync.rate_limits import remember_rate_limit
from stridewatch.worker.sync.read_back import keep_what_was_seen, read_back


@dataclass(slots=True)
class Published:
    writes: list[Write] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    arrivals: list[Arrival] = field(default_factory=list)

    @property
    def invites_a_reply(self) -> bool:
        """Whether a note is new, or has a new text that may hold an option."""
        return any(
            one.change.kind is ChangeKind.CREATE or not one.change.key.startswith("week:") for one in self.arrivals
        )


def preview(changes: Sequence[Change], now: datetime) -> Published:
    return Published([propose(change, now) for change in changes])


@dataclass(frozen=True, slots=True)
class Publisher:
    target: NoteTarget
    store: Store
    today: date
    now: datetime
    pause: Pause
    authority: str  # on whose word it writes, for the journal
    expects_alterations: bool = False  # they are then no problem any more

    def publish(self, changes: Sequence[Change], board: Board) -> Published:
        published = Published()
        for index, change in enumerate(changes):
            written_before = len(published.writes)
            try:
                if needed := self._as_of_now(change):
                    self._apply(needed, board, published)
            except ProviderError as error:
                # The provider is down, so the rest waits for the next cycle.
                was_begun = len(published.writes) > written_before
                waiting = changes[index + 1 :] if was_begun else changes[index:]
                published.writes += preview(waiting, self.now).writes
                published.problems.append(str(error))
                remember_rate_limit(self.store, error, self.now)
                break
        return published

    def _as_of_now(self, change: Change) -> Change | None:
        """The athlete may have touched the note since the pull."""
        if change.posted is None:
            return change
        return still_needed(change, self.target.event(change.posted.event.id))

    def _apply(self, change: Change, board: Board, published: Published) -> None:
        """The journal is committed three times: before the write, once it is sent, and however it ends."""
        notes = self.store.notes
        write = propose(change, self.now).then(WriteState.AUTHORIZED, self.now, self.authority)
        entry = entry_before_writing(change, board, self.today)
        number = notes.record(write, entry=entry)
        try:
            event_id, answer, remark = self._execute(change)
            write = replace(write.then(WriteState.EXECUTED, self.now, remark), event_id=event_id)
            if entry and event_id and change.posted is None:
                entry = replace(entry, standing=Standing.LIVE, event_id=event_id)
            notes.record(write, number, entry)

            event, fault = self._read_back(change, event_id)
            keep_what_was_seen(self.store.pulled, event, event_id)
            write = self._concluded(write, event, fault)
            entry = _entry_as_seen(change, entry, event, answer)
            has_arrived = change.note and event and not _is_as_before(change, event)
            is_their_edit = change.note and event and fault and not is_our_garbled_write(change, event, answer)
            if event and has_arrived and not is_their_edit:
                published.arrivals.append(Arrival(change, event, is_whole=fault is None))
            if fault and not (has_arrived and self.expects_alterations):
                published.problems.append(f"The {change.kind} of the note {change.key} was not verified: {fault}.")
        except ProviderError as error:
            # One that was executed stays open, for the next cycle to look at.
            if write.state is WriteState.AUTHORIZED:
                write = write.then(WriteState.FAILED, self.now, str(error))
            if not isinstance(error, Refused):
                raise
            published.problems.append(str(error))
        finally:
            published.writes.append(write)
            notes.record(write, number, entry)

    def _execute(self, change: Change) -> tuple[str | None, Event | None, str]:
        """Returns the event's id and the provider's answer, where they are known, and a remark for the journal."""
        event_id = change.posted.event.id if change.posted else None
        answer = None
        try:
            if change.note and event_id:
                answer = self.target.update_note(event_id, change.note, change.reply)
            elif change.note:
                answer = self.target.create_note(change.note)
                event_id = answer.id
            elif event_id:
                self.target.delete_event(event_id)
        except OutcomeUnknown as error:
            return event_id, None, f"outcome unknown: {error}"  # it is never sent again: the read-back decides
        return event_id, answer, ""

    def _read_back(self, change: Change, event_id: str | None) -> tuple[Event | None, str | None]:
        """Returns what is on the calendar now, and what is wrong with it."""
        event = read_back(
            look=lambda: self._look(change, event_id),
            is_right=lambda seen: read_back_fault(change, seen) is None,
            pause=self.pause,
        )
        return event, read_back_fault(change, event)

    def _look(self, change: Change, event_id: str | None) -> Event | None:
        if event_id:
            return self.target.event(event_id)
        assert change.note
        on_its_day = self.target.events(Days(change.note.day, change.note.day)).items
        return next((event for event in on_its_day if event.note_key == change.key), None)

    def _concluded(self, write: Write, event: Event | None, fault: str | None) -> Write:
        if event:
            write = replace(write, event_id=event.id)
        if fault:
            return write.then(WriteState.FAILED, self.now, fault)
        return write.then(WriteState.VERIFIED, self.now)


def _is_as_before(change: Change, event: Event) -> bool:
    """A write that never arrived says nothing of what the calendar does to a text."""
    return change.posted is not None and not change.posted.damaged and event == change.posted.event


def _entry_as_seen(change: Change, entry: Entry | None, event: Event | None, answer: Event | None) -> Entry | None:
    if entry and event is None and change.posted is None:
        entry = replace(entry, standing=Standing.ABSENT)  # it never showed, so nobody can have dismissed it
    return entry_after_writing(change, entry, event, answer)

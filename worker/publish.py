"""Every write to the calendar: commit the intent, write, read back, commit the receipt."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from stridewatch.domain.core.days import Days
from stridewatch.domain.notes.changeset import (
    Change,
    Write,
    WriteState,
    entry_after_writing,
    entry_before_writing,
    propose,
    read_back_fault,
    still_needed,
)
from stridewatch.domain.notes.ledger import Board, Entry, Standing
from stridewatch.domain.training.event import Event
from stridewatch.providers.errors import OutcomeUnknown, ProviderError, Refused
from stridewatch.worker.job import Job

# A write can take a moment to show.
READ_BACK_PAUSES_S = (0.3, 1.0)


@dataclass(slots=True)
class Published:
    writes: list[Write] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Publisher:
    job: Job
    board: Board
    now: datetime
    authority: str = "the standing permission to write notes"

    def preview(self, changes: Sequence[Change]) -> Published:
        return Published([propose(change, self.now) for change in changes])

    def publish(self, changes: Sequence[Change]) -> Published:
        published = Published()
        for index, change in enumerate(changes):
            try:
                if needed := self._as_of_now(change):
                    self._apply(needed, published)
            except ProviderError as error:
                # The provider is down, so the rest waits for the next cycle.
                started = bool(published.writes) and published.writes[-1].key == change.key
                published.writes += [propose(waiting, self.now) for waiting in changes[index + started :]]
                published.problems.append(str(error))
                self.job.respect(error, self.now)
                break
        return published

    def _apply(self, change: Change, published: Published) -> None:
        notes = self.job.store.notes
        write = propose(change, self.now).then(WriteState.AUTHORIZED, self.now, self.authority)
        entry = entry_before_writing(change, self.board, self.job.athlete.day_at(self.now))
        number = notes.record(write, entry=entry)
        try:
            event_id, remark = self._execute(change)
            write = replace(write.then(WriteState.EXECUTED, self.now, remark), event_id=event_id)
            if entry and event_id and change.posted is None:
                entry = replace(entry, standing=Standing.LIVE, event_id=event_id)
            notes.record(write, number, entry)
            event, fault = self._read_back(change, event_id)
            write, entry = self._concluded(change, write, entry, event, fault)
            if fault:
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

    def _as_of_now(self, change: Change) -> Change | None:
        return still_needed(change, self.job.calendar.event(change.posted.event.id)) if change.posted else change

    def _execute(self, change: Change) -> tuple[str | None, str]:
        """The event's id where it is known, and a remark for the journal."""
        calendar, event_id = self.job.calendar, change.posted.event.id if change.posted else None
        try:
            if change.note and event_id:
                calendar.update_note(event_id, change.note, change.reply)
            elif change.note:
                event_id = calendar.create_note(change.note)
            elif event_id:
                calendar.delete_event(event_id)
        except OutcomeUnknown as error:
            return event_id, f"outcome unknown: {error}"  # never sent again: the read-back decides
        return event_id, ""

    def _read_back(self, change: Change, event_id: str | None) -> tuple[Event | None, str | None]:
        event = self._look(change, event_id)
        for pause_s in READ_BACK_PAUSES_S:
            if not read_back_fault(change, event):
                break
            self.job.runtime.pause(pause_s)
            event = self._look(change, event_id)
        return event, read_back_fault(change, event)

    def _look(self, change: Change, event_id: str | None) -> Event | None:
        if event_id:
            return self.job.calendar.event(event_id)
        assert change.note
        on_its_day = self.job.calendar.events(Days(change.note.day, change.note.day)).items
        return next((event for event in on_its_day if event.note_key == change.key), None)

    def _concluded(
        self, change: Change, write: Write, entry: Entry | None, event: Event | None, fault: str | None
    ) -> tuple[Write, Entry | None]:
        self.job.store.pulled.change_events([event] if event else [], [] if event else [write.event_id or ""])
        if event is None and entry and change.posted is None:
            entry = replace(entry, standing=Standing.ABSENT)  # it never showed, so nobody can have dismissed it
        write = replace(write, event_id=event.id if event else write.event_id)
        state = WriteState.FAILED if fault else WriteState.VERIFIED
        return write.then(state, self.now, fault or ""), entry_after_writing(change, entry, event)

"""Finding out how our notes stand on the calendar."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime

from stridewatch.domain.core.days import Days
from stridewatch.domain.notes.budget import LONGEST_BLOCK
from stridewatch.domain.notes.changeset import Wishes, WriteState, settled_entries
from stridewatch.domain.notes.ledger import Board, Standing, in_doubt, observe
from stridewatch.domain.training.event import Event
from stridewatch.domain.training.evidence import YEAR
from stridewatch.worker.job import Job


def read_board(job: Job, listed: Sequence[Event], today: date) -> Board:
    entries = job.store.notes.ledger(since=today - LONGEST_BLOCK)
    if not entries:
        # After a lost store, a note that the athlete moved far back must still be known for theirs.
        listed = list(
            {event.id: event for event in (*job.store.pulled.events(Days(today - YEAR, today)), *listed)}.values()
        )
    confirmed = {event_id: job.calendar.event(event_id) for event_id in in_doubt(entries, listed, today)}
    found = [event for event in confirmed.values() if event]
    deleted = [event_id for event_id, event in confirmed.items() if event is None]
    job.store.pulled.change_events(found, deleted)
    if job.is_local:
        # Nobody dismisses a note in a feed. If one is gone, the file was lost.
        entries = [
            replace(entry, standing=Standing.ABSENT) if entry.event_id in deleted else entry for entry in entries
        ]
    return observe(entries, [*(event for event in listed if event.id not in confirmed), *found], deleted)


def save_board(job: Job, board: Board, wishes: Wishes, now: datetime) -> None:
    """Commits what was observed, and closes any write that a killed cycle left open."""
    notes = job.store.notes
    known = set(notes.ledger(since=job.athlete.day_at(now) - LONGEST_BLOCK))
    notes.save_entries([entry for entry in settled_entries(wishes, board) if entry not in known])
    for number, write in notes.journal(only_unfinished=True).items():
        if write.took_effect(board):
            notes.record(write.then(WriteState.VERIFIED, now, "found by a later cycle"), number)
        else:
            notes.record(write.then(WriteState.FAILED, now, "a later cycle found no trace of it"), number)


def whole_board(job: Job, today: date) -> Board:
    """With every note that we ever wrote. The store may be younger than the oldest."""
    known = [entry.day for entry in job.store.notes.ledger()]
    return read_board(
        job, job.calendar.events(Days.spanning([today - 10 * YEAR, today + 2 * YEAR, *known])).items, today
    )

"""Finding out how our notes stand on the calendar."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime

from stridewatch.domain.assessment.checks.blocks import LONGEST_BLOCK
from stridewatch.domain.core.days import Days
from stridewatch.domain.notes.changeset import Wishes, WriteState, settled_entries
from stridewatch.domain.notes.ledger import Board, Standing, ids_to_recheck, observe
from stridewatch.domain.training.event import Event
from stridewatch.domain.training.evidence import YEAR, Evidence
from stridewatch.providers.errors import ProviderError
from stridewatch.storage.notes import Notes
from stridewatch.storage.store import Store
from stridewatch.worker.sync.protocols import NoteTarget
from stridewatch.worker.sync.read_back import keep_what_was_seen

SEARCHED_BACK = 10 * YEAR
SEARCHED_AHEAD = 2 * YEAR


def current_board(target: NoteTarget, store: Store, evidence: Evidence, today: date) -> tuple[Board | None, list[str]]:
    """Returns no board where the calendar could not be read, with any failure that the pull has not met already."""
    if not evidence.calendar_is_current:
        return None, []
    try:
        return _read_board(target, store, evidence.events, today), []
    except ProviderError as error:
        return None, [str(error)]


def whole_board(target: NoteTarget, store: Store, today: date) -> Board:
    """Finds every note that we ever wrote. The store may be younger than the oldest."""
    known_days = [entry.day for entry in store.notes.ledger()]
    days = Days.spanning([today - SEARCHED_BACK, today + SEARCHED_AHEAD, *known_days])
    return _read_board(target, store, target.events(days).items, today)


def save_board(notes: Notes, board: Board, wishes: Wishes, today: date, now: datetime) -> None:
    """Commits what was observed, and closes any write that a killed cycle left open."""
    known = set(notes.ledger(since=today - LONGEST_BLOCK))
    notes.save_entries([entry for entry in settled_entries(wishes, board) if entry not in known])
    for number, write in notes.journal(only_unfinished=True).items():
        if write.took_effect(board):
            notes.record(write.then(WriteState.VERIFIED, now, "found by a later cycle"), number)
        else:
            notes.record(write.then(WriteState.FAILED, now, "a later cycle found no trace of it"), number)


def _read_board(target: NoteTarget, store: Store, listed: Sequence[Event], today: date) -> Board:
    """`listed` is the calendar as the pull found it. Lists lag, so a note that the ledger disagrees on is fetched."""
    entries = store.notes.ledger(since=today - LONGEST_BLOCK)
    events = {event.id: event for event in listed}
    if not entries:
        # After a lost store, a note that the athlete moved far back must still be known for theirs.
        for older in store.pulled.events(Days(today - YEAR, today)):
            events.setdefault(older.id, older)

    deleted_ids = []
    for event_id in ids_to_recheck(entries, list(events.values()), today):
        event = target.event(event_id)
        keep_what_was_seen(store.pulled, event, event_id)
        if event:
            events[event_id] = event
        else:
            events.pop(event_id, None)
            deleted_ids.append(event_id)

    if not target.athlete_can_delete:
        # Nobody can have dismissed these, so they were lost and are written again.
        entries = [replace(one, standing=Standing.ABSENT) if one.event_id in deleted_ids else one for one in entries]
    # Whoever deletes a note that came too early still wants it in its own week.
    entries = [
        replace(one, standing=Standing.ABSENT) if one.is_premature(today) and one.event_id not in events else one
        for one in entries
    ]
    return observe(entries, events.values(), deleted_ids)

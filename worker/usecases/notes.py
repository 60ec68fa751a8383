"""Our notes on the calendar, and the journal of their writes."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from stridewatch.domain.core.days import ALWAYS
from stridewatch.domain.notes.changeset import Change, Write, changes_to_remove_all
from stridewatch.domain.notes.ledger import Board, observe
from stridewatch.worker.accounts.lookup import current_person, stored_person
from stridewatch.worker.accounts.parts import publisher_for
from stridewatch.worker.runtime import Runtime, wall_clock
from stridewatch.worker.sync.board import whole_board
from stridewatch.worker.sync.publish import preview


@dataclass(frozen=True, slots=True)
class Removal:
    changes: Sequence[Change]  # they hold any words of the athlete's that go with the notes
    writes: Sequence[Write]
    problems: Sequence[str]
    left: int  # notes that the athlete has edited or moved
    cycles_write_notes: bool


def list_notes(runtime: Runtime, athlete_id: str | None) -> Board:
    """Gives our notes as the latest cycle saw them."""
    store = stored_person(runtime, athlete_id).store
    return observe(store.notes.ledger(), store.pulled.events(ALWAYS))


def list_writes(runtime: Runtime, athlete_id: str | None) -> list[Write]:
    return list(stored_person(runtime, athlete_id).store.notes.journal().values())


def remove_notes(
    runtime: Runtime, athlete_id: str | None, *, even_theirs: bool, dry_run: bool, now: datetime | None = None
) -> Removal:
    now = now or wall_clock()
    person = current_person(runtime, athlete_id, now)
    with person.store.between_cycles():
        publisher = publisher_for(runtime, person, now, authority="the command notes remove")
        board = whole_board(publisher.target, person.store, publisher.today)
        changes = changes_to_remove_all(board, even_theirs)
        published = preview(changes, now) if dry_run else publisher.publish(changes, board)
    present = sum(len(copies) for copies in board.copies.values())
    return Removal(changes, published.writes, published.problems, present - len(changes), person.settings.write_notes)

"""From an assessment to the calendar: the notes that are wanted, their offers, and the changes that it takes."""

from collections.abc import Sequence
from dataclasses import replace

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.notes.budget import wanted_notes
from stridewatch.domain.notes.changeset import Change, diff, too_many_changes
from stridewatch.domain.notes.ledger import Board
from stridewatch.domain.notes.survival import Survival
from stridewatch.domain.proposals.offers import Offers
from stridewatch.domain.proposals.proposal import Proposal
from stridewatch.worker.sync.board import save_board
from stridewatch.worker.sync.mode import Mode
from stridewatch.worker.sync.publish import Published, Publisher, preview


def write_notes(
    assessment: Assessment,
    board: Board | None,
    proposals: Sequence[Proposal],
    publisher: Publisher,
    mode: Mode,
) -> Published:
    """Every mode arrives at the same changes. Only `Mode.WRITE` makes them."""
    if board is None:
        return Published()  # a note written blind could be a second copy
    store, now = publisher.store, publisher.now
    offers = Offers(assessment, proposals)
    survival = store.survival()
    wishes = wanted_notes(assessment, board, offers, survival)
    changes = [change for change in diff(wishes, board) if survival.is_worth_writing(change)]

    if mode.is_remembered:
        # A coach sees every offer, although their athlete gets no note of it.
        is_coached = assessment.history.athlete.is_coached
        shown = list(offers.made) if is_coached else [note.key for note in wishes.notes]
        store.proposals.save(offers.to_store(shown, now))
        save_board(store.notes, board, wishes, assessment.history.today, now)
    if why := too_many_changes(changes):
        return Published(preview(changes, now).writes, problems=[why])
    return _publish(changes, board, publisher, survival) if mode is Mode.WRITE else preview(changes, now)


def _publish(changes: Sequence[Change], board: Board, publisher: Publisher, before: Survival) -> Published:
    """That the calendar keeps altering our notes is said once."""
    published = replace(publisher, expects_alterations=before.is_lasting).publish(changes, board)
    survival = before.after(published.arrivals, publisher.now)
    if survival.is_lasting and not survival.was_told:
        published.problems.append(survival.explanation)
        survival = replace(survival, was_told=True)
    if survival != before:
        publisher.store.save_survival(survival)
    return published

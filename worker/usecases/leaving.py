"""Taking all of one's data away, and erasing it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from stridewatch.domain.ability.effort import Effort
from stridewatch.domain.checkpoint import Checkpoint
from stridewatch.domain.core.days import ALWAYS
from stridewatch.domain.memory.memo import Memo
from stridewatch.domain.notes.changeset import Change, Write, changes_to_remove_all
from stridewatch.domain.notes.ledger import Board, observe
from stridewatch.domain.programme.enrolment import Enrolment
from stridewatch.domain.proposals.amendments import Amendments
from stridewatch.domain.proposals.proposal import Proposal
from stridewatch.domain.training.athlete import Athlete
from stridewatch.domain.training.event import Event
from stridewatch.domain.training.reconcile.sessions import Override, Reconciled, reconcile
from stridewatch.domain.training.recording import Recording
from stridewatch.domain.training.wellness import Wellness
from stridewatch.providers.files.feed import NotesFeed
from stridewatch.providers.programmes import catalogue
from stridewatch.storage.athletes import Athletes
from stridewatch.storage.links import OPERATOR, Links
from stridewatch.storage.marks import PUSHED, Marks
from stridewatch.worker.accounts.lookup import stored_person
from stridewatch.worker.accounts.parts import publisher_for
from stridewatch.worker.accounts.person import NO_ACCOUNT
from stridewatch.worker.config.file import forget_credentials
from stridewatch.worker.runtime import Runtime, wall_clock
from stridewatch.worker.sync.board import whole_board
from stridewatch.worker.sync.portrait import stored_efforts


@dataclass(frozen=True, slots=True)
class Export:
    """All that is stored of an athlete, but for keys and tokens."""

    athlete: Athlete
    checkpoint: Checkpoint | None
    counted: Reconciled
    efforts: Mapping[str, Effort | None]
    memos: Sequence[Memo]
    proposals: Sequence[Proposal]
    board: Board
    races_and_hikes: Mapping[str, Any]
    enrolments: Sequence[Enrolment]
    journal: Sequence[Write]
    recordings: Sequence[Recording]
    wellness: Sequence[Wellness]
    events: Sequence[Event]
    overrides: Sequence[Override]
    amendments: Amendments
    usual_folder: Path


@dataclass(frozen=True, slots=True)
class Erasure:
    removed_notes: Sequence[Change] = ()  # they hold any words of the athlete's that went with the notes
    problem: str | None = None  # with one, nothing stored was erased


def export_data(runtime: Runtime, athlete_id: str | None) -> Export:
    person = stored_person(runtime, athlete_id)
    store = person.store
    with store.between_cycles():
        recordings = store.pulled.recordings(ALWAYS)
        events = store.pulled.events(ALWAYS)
        overrides = store.overrides()
        return Export(
            athlete=person.athlete,
            checkpoint=store.checkpoint(),
            counted=reconcile(recordings, overrides),
            efforts=stored_efforts(store, person.athlete, ALWAYS),
            memos=[memo for memo in store.memos.memory().memos if not memo.forgotten],
            proposals=store.proposals.all(),
            board=observe(store.notes.ledger(), events),
            races_and_hikes=store.states("race:") | store.states("strategy:") | store.states("hike:"),
            enrolments=store.enrolments().latest,
            journal=list(store.notes.journal().values()),
            recordings=recordings,
            wellness=store.pulled.wellness(ALWAYS),
            events=events,
            overrides=overrides,
            amendments=store.amendments(),
            usual_folder=person.settings.home / "export",
        )


def who_is_meant(runtime: Runtime, athlete_id: str | None) -> str:
    """Gives the id of the athlete that `erase_data` would erase, so that a front end can ask first."""
    return stored_person(runtime, athlete_id).athlete.id


def erase_data(runtime: Runtime, athlete_id: str, notes_too: bool, now: datetime | None = None) -> Erasure:
    person = stored_person(runtime, athlete_id)
    removed: list[Change] = []
    with person.store.between_cycles():
        if notes_too:
            publisher = publisher_for(runtime, person, now or wall_clock(), authority="the command erase")
            board = whole_board(publisher.target, person.store, publisher.today)
            removed = changes_to_remove_all(board, even_theirs=False)
            if problems := publisher.publish(removed, board).problems:
                return Erasure(removed, problems[0])
        erase_athlete(runtime, athlete_id)
        if not person.is_member:
            # What is left from before there was an account must not pass to whoever comes next.
            erase_athlete(runtime, NO_ACCOUNT)
            Links(runtime.database).revoke(OPERATOR)
            Marks(runtime.database).forget_all(PUSHED)
            if notes_too:
                NotesFeed(person.settings.feed_path).remove()
        if Athletes(runtime.database).latest() is None:
            forget_credentials(person.settings.home)
            runtime.database.scrub(backups_too=True)
    return Erasure(removed)


def erase_athlete(runtime: Runtime, athlete_id: str) -> None:
    """Removes their rows, and the guides that we wrote for them unasked. The caller holds the lock."""
    for programme in catalogue.names():
        runtime.settings.guide_path(athlete_id, programme).unlink(missing_ok=True)
    Links(runtime.database).revoke(athlete_id)
    Athletes(runtime.database).erase(athlete_id)

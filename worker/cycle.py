"""One pass over one athlete. Cron, the daemon and the demo all call `run_cycle`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from enum import StrEnum

from stridewatch.domain.assessment.assess import Assessment, assess
from stridewatch.domain.checkpoint import Checkpoint, checkpoint
from stridewatch.domain.learning.observations import learnt
from stridewatch.domain.notes.budget import wanted_notes
from stridewatch.domain.notes.changeset import Write, diff, refusal
from stridewatch.domain.notes.ledger import Board
from stridewatch.domain.proposals.offers import Offers
from stridewatch.domain.proposals.proposal import Proposal
from stridewatch.domain.training.evidence import Evidence
from stridewatch.domain.training.reconcile.sessions import reconcile
from stridewatch.providers.errors import ProviderError, Unavailable
from stridewatch.worker.board import read_board, save_board
from stridewatch.worker.job import Job
from stridewatch.worker.listen import listen
from stridewatch.worker.outlook import outlook
from stridewatch.worker.proposals import resume_proposals
from stridewatch.worker.publish import Published, Publisher
from stridewatch.worker.pull import PullOptions, pull, stored_evidence
from stridewatch.worker.runtime import Runtime

Clock = Callable[[], datetime]


class Status(StrEnum):
    OK = "ok"
    INCOMPLETE = "incomplete"
    BUSY = "busy"


@dataclass(frozen=True, slots=True)
class Outcome:
    athlete: str
    today: date
    status: Status
    checkpoint: Checkpoint | None = None  # of a busy cycle: the last one saved
    writes: tuple[Write, ...] = ()
    problems: tuple[str, ...] = ()


def wall_clock() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def clock_at(instant: datetime | None) -> Clock:
    return (lambda: instant) if instant else wall_clock


def run_cycle(
    runtime: Runtime,
    clock: Clock = wall_clock,
    dry_run: bool = False,
    options: PullOptions | None = None,
    repeat: bool = True,
    athlete_id: str | None = None,
) -> Outcome:
    """Runs once, and with `repeat` again for as long as others ask for a cycle meanwhile."""
    try:
        job = runtime.job(clock(), athlete_id)
    except Unavailable as error:
        return Outcome(
            athlete_id or runtime.settings.intervals.athlete_id,
            clock().date(),
            Status.INCOMPLETE,
            problems=(str(error),),
        )
    athlete_id, options = job.athlete.id, options or PullOptions()

    outcome = _under_lock(job, clock, dry_run, options)
    if outcome is None:
        runtime.athletes.set_cycle_requested(athlete_id, True)
        # The other cycle may have ended just before it could see the request.
        outcome = _under_lock(job, clock, dry_run, options)
    if outcome is None:
        return Outcome(athlete_id, job.athlete.day_at(clock()), Status.BUSY, job.store.checkpoint())
    while repeat and not dry_run and runtime.athletes.cycle_is_requested(athlete_id):
        if (again := _under_lock(job, clock, dry_run, PullOptions())) is None:
            break
        done = tuple(write for write in outcome.writes if write.was_attempted)
        outcome = replace(again, writes=done + again.writes)
    return outcome


def _under_lock(job: Job, clock: Clock, dry_run: bool, options: PullOptions) -> Outcome | None:
    with job.store.lock() as was_free:
        if not was_free:
            return None
        if not dry_run and job.runtime.athletes.cycle_is_requested(job.athlete.id):
            job.runtime.athletes.set_cycle_requested(job.athlete.id, False)
        return _cycle(job, job.athlete.on_own_clock(clock()), dry_run, options)


def _cycle(job: Job, now: datetime, dry_run: bool, options: PullOptions) -> Outcome:
    store, today = job.store, job.athlete.day_at(now)
    before, overrides = store.checkpoint(), store.overrides()
    problems = [] if dry_run else resume_proposals(job, now)

    evidence = pull(job, now, options)
    board = _board(job, evidence, today, problems)
    heard = listen(job, evidence, board, now, dry_run)
    problems += heard.problems
    if heard.changed_the_calendar:
        evidence = stored_evidence(job, now, evidence.sources)

    reconciled = reconcile(evidence.recordings, overrides)
    earlier = (before.open_findings, before.health) if before else ((), None)
    assessment = assess(job.athlete, today, reconciled, evidence, heard.memory, *earlier)
    assessment = _with_outlook(job, assessment.amid(evidence, now, has_problems=bool(problems)), now)
    proposals = store.proposals.current(today)
    assessment = assessment.remembering(learnt(assessment, evidence.wellness, proposals, now))

    published = _publish(job, assessment, proposals, board, now, dry_run) if board else Published()

    told = tuple(dict.fromkeys((*evidence.problems, *problems, *published.problems)))
    latest = checkpoint(assessment, before, now, evidence.sources.values(), overrides, told, store.proposals.open())
    if not dry_run:
        store.memos.add([memo for memo in assessment.memory.memos if memo.id not in heard.memory])
        store.save_checkpoint(latest)
    status = Status.INCOMPLETE if told else Status.OK
    return Outcome(job.athlete.id, today, status, latest, tuple(published.writes), told)


def _with_outlook(job: Job, assessment: Assessment, now: datetime) -> Assessment:
    assessment = replace(assessment, outlook=outlook(job, assessment, now))
    if not job.store.enrolments().latest:
        return assessment
    from stridewatch.worker.programmes import with_programmes

    return with_programmes(job, assessment, now)


def _board(job: Job, evidence: Evidence, today: date, problems: list[str]) -> Board | None:
    """None where the calendar could not be read: a note written blind could be a second copy."""
    try:
        return read_board(job, evidence.events, today) if evidence.calendar_is_current else None
    except ProviderError as error:
        problems.append(str(error))
        return None


def _publish(
    job: Job, assessment: Assessment, proposals: list[Proposal], board: Board, now: datetime, dry_run: bool
) -> Published:
    offers = Offers(assessment, proposals, can_change_workouts=not job.is_local)
    wishes = wanted_notes(assessment, board, offers)
    shown = list(offers.made) if job.athlete.is_coached else [note.key for note in wishes.notes]
    job.store.proposals.save(offers.to_store(shown, now))
    changes, publisher = diff(wishes, board), Publisher(job, board, now)
    if not dry_run:
        save_board(job, board, wishes, now)
    if refused := refusal(changes):
        return replace(publisher.preview(changes), problems=[refused])
    return publisher.publish(changes) if job.settings.write_notes and not dry_run else publisher.preview(changes)

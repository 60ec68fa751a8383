"""One pass over one athlete. Cron, the daemon and the demo all call `run_cycle`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from enum import StrEnum

from stridewatch.domain.assessment import Assessment, assess
from stridewatch.domain.checkpoint import Checkpoint, checkpoint
from stridewatch.domain.evidence import Evidence
from stridewatch.domain.notes.budget import wanted_notes
from stridewatch.domain.notes.changeset import Write, diff, refusal
from stridewatch.domain.proposals.offers import Offers
from stridewatch.domain.reconcile import reconcile
from stridewatch.providers.errors import ProviderError, Unavailable
from stridewatch.worker.board import read_board, save_board
from stridewatch.worker.job import Job, Runtime
from stridewatch.worker.proposals import resume_proposals
from stridewatch.worker.publish import Published, Publisher
from stridewatch.worker.pull import PullOptions, pull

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
    runtime: Runtime, clock: Clock = wall_clock, dry_run: bool = False, options: PullOptions | None = None
) -> Outcome:
    """Runs once, and again for as long as others ask for a cycle meanwhile."""
    try:
        job = runtime.job(clock())
    except Unavailable as error:
        return Outcome(runtime.settings.intervals.athlete_id, clock().date(), Status.INCOMPLETE, problems=(str(error),))
    athlete_id, options = job.athlete.id, options or PullOptions()

    outcome = _under_lock(job, clock, dry_run, options)
    if outcome is None:
        runtime.athletes.set_cycle_requested(athlete_id, True)
        # The other cycle may have ended just before it could see the request.
        outcome = _under_lock(job, clock, dry_run, options)
    if outcome is None:
        return Outcome(athlete_id, job.athlete.day_at(clock()), Status.BUSY, job.store.checkpoint())
    while not dry_run and runtime.athletes.cycle_is_requested(athlete_id):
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
    today, before, overrides = job.athlete.day_at(now), job.store.checkpoint(), job.store.overrides()

    unfinished = [] if dry_run else resume_proposals(job, now)
    evidence = pull(job, now, options)
    reconciled = reconcile(evidence.recordings, overrides)
    assessment = assess(job.athlete, today, reconciled, evidence, before.open_findings if before else ())
    published = _publish(job, assessment, evidence, now, dry_run)

    problems = tuple(dict.fromkeys((*unfinished, *evidence.problems, *published.problems)))
    latest = checkpoint(
        assessment, before, now, evidence.sources.values(), overrides, problems, job.store.proposals.open()
    )
    if not dry_run:
        job.store.save_checkpoint(latest)
    status = Status.INCOMPLETE if problems else Status.OK
    return Outcome(job.athlete.id, today, status, latest, tuple(published.writes), problems)


def _publish(job: Job, assessment: Assessment, evidence: Evidence, now: datetime, dry_run: bool) -> Published:
    if not evidence.calendar_is_current:
        return Published()  # a note written blind could be a second copy
    try:
        board = read_board(job, evidence.events, assessment.history.today)
    except ProviderError as error:
        return Published(problems=[str(error)])
    offers = Offers(assessment, job.store.proposals.current(assessment.history.today))
    wishes = wanted_notes(assessment, board, offers)
    job.store.proposals.save(offers.to_store([note.key for note in wishes.notes], now))
    changes, publisher = diff(wishes, board), Publisher(job, board, now)
    if not dry_run:
        save_board(job, board, wishes, now)
    if refused := refusal(changes):
        return replace(publisher.preview(changes), problems=[refused])
    return publisher.publish(changes) if job.settings.write_notes and not dry_run else publisher.preview(changes)

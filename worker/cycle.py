"""One pass over one athlete. Cron, the daemon, a webhook, the fleet and the demo all call `run_cycle`."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime
from enum import StrEnum

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.checkpoint import Checkpoint, checkpoint
from stridewatch.domain.learning.observations import new_observations
from stridewatch.domain.notes.changeset import Write
from stridewatch.providers.errors import Unavailable
from stridewatch.storage.athletes import Athletes
from stridewatch.worker.accounts.clients import forecasts_for, strava_client
from stridewatch.worker.accounts.lookup import current_person
from stridewatch.worker.accounts.parts import parts_of
from stridewatch.worker.accounts.person import Person
from stridewatch.worker.runtime import Clock, Runtime, wall_clock
from stridewatch.worker.sync.applying import Applier
from stridewatch.worker.sync.assessing import assess_evidence, day_of_the_last_run, recent_memory, stored_evidence
from stridewatch.worker.sync.board import current_board
from stridewatch.worker.sync.mode import Mode
from stridewatch.worker.sync.outlook import record_strategies, with_outlook
from stridewatch.worker.sync.portrait import current_portrait
from stridewatch.worker.sync.programmes import with_programmes
from stridewatch.worker.sync.publish import Publisher
from stridewatch.worker.sync.pull import Inputs, PullOptions, pull
from stridewatch.worker.sync.replies import ReplyTaker
from stridewatch.worker.sync.writing import write_notes
from stridewatch.worker.sync.wrong_clock import holds_the_future, rewind, why_this_clock_is_behind

__all__ = ["Outcome", "PullOptions", "Status", "run_cycle"]

STANDING_PERMISSION = "the standing permission to write notes"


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
    assessment: Assessment | None = field(default=None, repr=False)  # of a dry run, which saves no checkpoint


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
        person = current_person(runtime, athlete_id, clock())
    except Unavailable as error:
        whose = athlete_id or runtime.settings.intervals.athlete_id
        return Outcome(whose, clock().date(), Status.INCOMPLETE, problems=(str(error),))

    athlete, athletes = person.athlete, Athletes(runtime.database)

    def unless_busy(options: PullOptions) -> Outcome | None:
        with person.store.lock() as was_free:
            if not was_free:
                return None
            if not dry_run and athletes.cycle_is_requested(athlete.id):
                athletes.set_cycle_requested(athlete.id, False)
            return _cycle(runtime, person, athlete.on_own_clock(clock()), _mode(person, dry_run), options)

    options = options or PullOptions()
    outcome = unless_busy(options)
    if outcome is None:
        athletes.set_cycle_requested(athlete.id, True)
        outcome = unless_busy(options)  # the other cycle may have ended just before it could see the request
    if outcome is None:
        return Outcome(athlete.id, athlete.day_at(clock()), Status.BUSY, person.store.checkpoint())

    while repeat and not dry_run and athletes.cycle_is_requested(athlete.id):
        again = unless_busy(PullOptions())
        if again is None:
            break
        attempted = tuple(write for write in outcome.writes if write.was_attempted)
        outcome = replace(again, writes=attempted + again.writes)
    return outcome


def _cycle(runtime: Runtime, person: Person, now: datetime, mode: Mode, options: PullOptions) -> Outcome:
    athlete, store = person.athlete, person.store
    today = athlete.day_at(now)
    parts = parts_of(runtime, person)
    applier = Applier(parts.workouts, store, athlete, now, runtime.pause)
    before = store.checkpoint()
    if mode.is_remembered and holds_the_future(store, before, now):
        if not options.trust_clock and (why := why_this_clock_is_behind(store, now)):
            return Outcome(athlete.id, today, Status.INCOMPLETE, before, problems=(why,))
        rewind(store, now)
        before = store.checkpoint()
    problems = applier.resume_unfinished() if mode.is_remembered else []

    strava = strava_client(runtime, person, now)
    folder = person.settings.files.watch
    inputs = Inputs(parts.plan, parts.notes, parts.activities, parts.laps, parts.wellness, strava, folder)
    pull(inputs, store, athlete, now, options)
    evidence = stored_evidence(store, athlete, now)
    board, failures = current_board(parts.notes, store, evidence, today)

    replies = ReplyTaker(store, athlete, now, applier, mode, recent_memory(store, athlete, now))
    replies.take_in(evidence, board)
    problems += [*failures, *replies.problems]
    if replies.changed_the_calendar:
        evidence = stored_evidence(store, athlete, now)

    portrait = current_portrait(store, athlete, now, evidence, keep=mode.is_remembered)
    assessment = assess_evidence(store, athlete, now, evidence, portrait, replies.memory, before)
    assessment = replace(assessment, is_partial=assessment.is_partial or bool(problems))
    assessment = _looking_ahead(runtime, person, assessment, now)
    proposals = store.proposals.current(since=assessment.history.this_week)
    assessment = assessment.remembering(new_observations(assessment, evidence.wellness, proposals, now))

    publisher = Publisher(parts.notes, store, today, now, runtime.pause, STANDING_PERMISSION)
    published = write_notes(assessment, board, proposals, publisher, mode)

    problems = list(dict.fromkeys([*evidence.problems, *problems, *published.problems]))
    last_run_on = day_of_the_last_run(store, assessment)
    latest = checkpoint(assessment, before, now, store.overrides(), problems, store.proposals.open(), last_run_on)
    if published.invites_a_reply:
        latest = replace(latest, wrote_at=now)
    if mode.is_remembered:
        record_strategies(assessment, store)
        store.memos.add([memo for memo in assessment.memory.memos if memo.id not in replies.memory])
        store.save_checkpoint(latest)
    status = Status.INCOMPLETE if problems else Status.OK
    unsaved = None if mode.is_remembered else assessment
    return Outcome(athlete.id, today, status, latest, tuple(published.writes), tuple(problems), unsaved)


def _mode(person: Person, dry_run: bool) -> Mode:
    if dry_run:
        return Mode.DRY_RUN
    return Mode.WRITE if person.settings.write_notes else Mode.PREVIEW


def _looking_ahead(runtime: Runtime, person: Person, assessment: Assessment, now: datetime) -> Assessment:
    forecasts = forecasts_for(runtime, person, now)
    assessment = with_outlook(assessment, person.store, forecasts)
    return with_programmes(assessment, person.store.enrolments(), forecasts, now)

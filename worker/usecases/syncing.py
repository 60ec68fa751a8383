"""Running a cycle because a person asks, for one athlete or for the whole squad."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial

from stridewatch.worker.accounts.lookup import stored_person
from stridewatch.worker.cycle import Outcome, Status, run_cycle
from stridewatch.worker.runtime import Runtime, clock_at
from stridewatch.worker.sync.pull import PullOptions
from stridewatch.worker.usecases.heartbeat import beat
from stridewatch.worker.usecases.polling import needs_a_cycle, went_well_last_time
from stridewatch.worker.usecases.pushing import push_the_digest, with_pushes
from stridewatch.worker.usecases.rota import serve_member
from stridewatch.worker.usecases.squad import everyone

JUST_LOOKED = timedelta(minutes=1)


def sync(
    runtime: Runtime,
    athlete_id: str | None,
    dry_run: bool = False,
    options: PullOptions | None = None,
    now: datetime | None = None,
) -> Outcome:
    clock = clock_at(now)
    cycle = partial(run_cycle, runtime, clock, dry_run, options, athlete_id=athlete_id)
    if dry_run:
        return cycle()
    outcome = with_pushes(runtime, athlete_id, clock, cycle)
    if outcome.status is Status.OK:
        beat(runtime)
    return outcome


def sync_if_due(runtime: Runtime, athlete_id: str | None, now: datetime | None = None) -> Outcome | None:
    """It is for a timer, and gives None where nothing was due."""
    if needs_a_cycle(runtime, athlete_id, clock_at(now)()):
        return sync(runtime, athlete_id, now=now)
    if went_well_last_time(runtime, athlete_id):
        beat(runtime)
    return None


def look_again(runtime: Runtime, athlete_id: str, now: datetime) -> Sequence[str]:
    """Runs a cycle for a tap on a page, unless one has just run. Returns its problems."""
    latest = stored_person(runtime, athlete_id).store.checkpoint()
    if latest and timedelta() <= now - latest.saved_at < JUST_LOOKED:
        return latest.problems
    outcome = sync(runtime, athlete_id, now=now)
    if outcome.status is Status.BUSY:
        return ["A check is running already. Look again in a moment."]
    return outcome.problems


def sync_squad(
    runtime: Runtime,
    dry_run: bool = False,
    options: PullOptions | None = None,
    now: datetime | None = None,
) -> list[Outcome]:
    clock = clock_at(now)
    outcomes = [serve_member(runtime, member_id, clock, dry_run, options) for member_id in sorted(everyone(runtime))]
    if dry_run:
        return outcomes
    push_the_digest(runtime, clock())
    if any(outcome.status is Status.OK for outcome in outcomes):
        beat(runtime)
    return outcomes

"""Running a cycle because a person asks, for one athlete or for the whole squad."""

from datetime import datetime

from stridewatch.domain.errors import InputError
from stridewatch.storage.members import Members
from stridewatch.worker.cycle import Outcome, Status, run_cycle
from stridewatch.worker.runtime import Runtime, clock_at
from stridewatch.worker.sync.pull import PullOptions
from stridewatch.worker.usecases.heartbeat import beat
from stridewatch.worker.usecases.rota import serve_member


def sync(
    runtime: Runtime,
    athlete_id: str | None,
    dry_run: bool = False,
    options: PullOptions | None = None,
    now: datetime | None = None,
) -> Outcome:
    outcome = run_cycle(runtime, clock_at(now), dry_run, options, athlete_id=athlete_id)
    if outcome.status is Status.OK and not dry_run:
        beat(runtime)
    return outcome


def sync_squad(
    runtime: Runtime,
    dry_run: bool = False,
    options: PullOptions | None = None,
    now: datetime | None = None,
) -> list[Outcome]:
    member_ids = Members(runtime.database).ids()
    if not member_ids:
        raise InputError(
            "No athlete has been added. `stridewatch athletes discover` finds those that your key coaches."
        )
    outcomes = [serve_member(runtime, member_id, clock_at(now), dry_run, options) for member_id in member_ids]
    if not dry_run and any(outcome.status is Status.OK for outcome in outcomes):
        beat(runtime)
    return outcomes

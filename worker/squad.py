"""One member's cycle, with its place in the schedule. One athlete's failure never stops another."""

import logging
import time

from stridewatch.domain.errors import InputError
from stridewatch.domain.squad.schedule import next_due, period_s
from stridewatch.providers.errors import ProviderError
from stridewatch.storage.database import StoreError
from stridewatch.worker.cycle import Clock, Outcome, Status, run_cycle, wall_clock
from stridewatch.worker.pull import PullOptions
from stridewatch.worker.runtime import Runtime

LEASE_S, BUSY_WAIT_S = 600, 10

log = logging.getLogger(__name__)


def serve_member(
    runtime: Runtime,
    athlete_id: str,
    clock: Clock = wall_clock,
    dry_run: bool = False,
    options: PullOptions | None = None,
) -> Outcome:
    try:
        outcome = run_cycle(runtime, clock, dry_run, options, repeat=False, athlete_id=athlete_id)
    except StoreError:
        raise
    except Exception as error:
        is_expected = isinstance(error, InputError | ProviderError)
        if not is_expected:
            log.exception("The cycle for %s failed.", athlete_id)
        problem = str(error) if is_expected else "An internal error; the log has it."
        outcome = Outcome(athlete_id, clock().date(), Status.INCOMPLETE, problems=(problem,))
    failures, sharers = runtime.members.failures_and_sharers(athlete_id)
    if outcome.status is Status.BUSY:
        # Left as a request, it would be taken up at once, over and over, ahead of everyone else.
        runtime.members.served(athlete_id, time.time() + BUSY_WAIT_S, failures, None)
        runtime.athletes.set_cycle_requested(athlete_id, False)
    elif not dry_run:
        failures = failures + 1 if outcome.problems else 0
        due_at = next_due(
            athlete_id, time.time(), period_s(runtime.settings.serve.every_s, sharers), max(0, failures - 1)
        )
        runtime.members.served(athlete_id, due_at, failures, next(iter(outcome.problems), None))
    return outcome

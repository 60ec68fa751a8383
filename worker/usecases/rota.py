"""Whose cycle comes next, for the daemon and the fleet. One athlete's failure never stops another."""

import logging
import time
from contextlib import suppress

from stridewatch.domain.errors import InputError, StoreError
from stridewatch.domain.squad.schedule import next_due, period_s
from stridewatch.providers.errors import ProviderError, Unavailable
from stridewatch.storage.athletes import Athletes
from stridewatch.storage.members import Members
from stridewatch.worker.accounts.lookup import current_person, has_an_owner
from stridewatch.worker.cycle import Outcome, Status, run_cycle
from stridewatch.worker.runtime import Clock, Runtime, wall_clock
from stridewatch.worker.sync.pull import PullOptions

LEASE_S = 600  # a claimed member falls due again after this, in case their worker has died
BUSY_WAIT_S = 10

log = logging.getLogger(__name__)


def has_a_squad(runtime: Runtime) -> bool:
    return Members(runtime.database).exist()


def coach_runs_too(runtime: Runtime) -> bool:
    return has_an_owner(runtime)


def introduce_owner(runtime: Runtime, athlete_id: str | None) -> None:
    """Reads the profile ahead of the first cycle, so that an early webhook finds its athlete."""
    if not has_a_squad(runtime):
        with suppress(Unavailable):
            current_person(runtime, athlete_id, wall_clock())


def request_cycle(runtime: Runtime, athlete_id: str) -> None:
    athletes = Athletes(runtime.database)
    if not athletes.cycle_is_requested(athlete_id):
        athletes.set_cycle_requested(athlete_id, True)


def cycle_is_requested(runtime: Runtime, athlete_id: str) -> bool:
    return Athletes(runtime.database).cycle_is_requested(athlete_id)


def any_cycle_is_requested(runtime: Runtime) -> bool:
    return Athletes(runtime.database).any_cycle_is_requested()


def claim_requested(runtime: Runtime, most: int) -> list[str]:
    return Members(runtime.database).claim(time.time(), LEASE_S, most, only_requested=True)


def claim_due(runtime: Runtime, most: int, lease_s: float = LEASE_S) -> list[str]:
    return Members(runtime.database).claim(time.time(), lease_s, most)


def period_of(runtime: Runtime, member_id: str) -> float:
    _, sharers = Members(runtime.database).failures_and_sharers(member_id)
    return period_s(runtime.settings.serve.every_s, sharers)


def serve_member(
    runtime: Runtime,
    member_id: str,
    clock: Clock = wall_clock,
    dry_run: bool = False,
    options: PullOptions | None = None,
) -> Outcome:
    """Runs one member's cycle, and books their next. Only a failure of the store is raised."""
    try:
        outcome = run_cycle(runtime, clock, dry_run, options, repeat=False, athlete_id=member_id)
    except StoreError:
        raise
    except (InputError, ProviderError) as error:
        outcome = Outcome(member_id, clock().date(), Status.INCOMPLETE, problems=(str(error),))
    except Exception:
        log.exception("The cycle for %s failed.", member_id)
        problem = "An internal error; the log has it."
        outcome = Outcome(member_id, clock().date(), Status.INCOMPLETE, problems=(problem,))

    if outcome.status is Status.BUSY:
        _book_a_retry(runtime, member_id)
    elif not dry_run:
        _book_the_next(runtime, member_id, trouble=next(iter(outcome.problems), None))
    return outcome


def _book_a_retry(runtime: Runtime, member_id: str) -> None:
    """Left as a request, it would be taken up at once, over and over, ahead of everyone else."""
    members = Members(runtime.database)
    failures, _ = members.failures_and_sharers(member_id)
    members.served(member_id, time.time() + BUSY_WAIT_S, failures, trouble=None)
    Athletes(runtime.database).set_cycle_requested(member_id, False)


def _book_the_next(runtime: Runtime, member_id: str, trouble: str | None) -> None:
    members = Members(runtime.database)
    failures_before, sharers = members.failures_and_sharers(member_id)
    failures = 0 if trouble is None else failures_before + 1
    every_s = period_s(runtime.settings.serve.every_s, sharers)
    # A first failure costs no extra wait.
    due_at = next_due(member_id, time.time(), every_s, max(0, failures - 1))
    members.served(member_id, due_at, failures, trouble)

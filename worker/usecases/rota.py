"""Whose cycle comes next, for the daemon and the fleet. One athlete's failure never stops another."""

import logging
import time
from contextlib import suppress

from stridewatch.domain.core.clock import CLOCK_SLACK
from stridewatch.domain.errors import InputError, StoreError
from stridewatch.domain.squad.schedule import next_due, period_s
from stridewatch.providers.errors import ProviderError, Unavailable
from stridewatch.storage.athletes import Athletes
from stridewatch.storage.links import INVITED, Links
from stridewatch.storage.marks import Marks
from stridewatch.storage.members import Members
from stridewatch.worker.accounts.lookup import current_person, has_an_owner
from stridewatch.worker.cycle import Outcome, Status, run_cycle
from stridewatch.worker.runtime import Clock, Runtime, wall_clock
from stridewatch.worker.sync.pull import PullOptions
from stridewatch.worker.usecases.polling import needs_a_cycle, next_look_at, polls_by_need
from stridewatch.worker.usecases.pushing import push_an_emergency

LEASE_S = 600  # a claimed member falls due again after this, in case their worker has died
BUSY_WAIT_S = 10
CLAIMED = "claimed"
CLAIM_NOTED_EVERY_S = 600

log = logging.getLogger(__name__)


def has_a_squad(runtime: Runtime) -> bool:
    return Members(runtime.database).exist() or Links(runtime.database).has(INVITED)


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
    members, marks, now_s = Members(runtime.database), Marks(runtime.database), time.time()
    last_s = marks.at(CLAIMED) or 0
    if last_s - now_s > CLOCK_SLACK.total_seconds():
        members.make_all_due()  # their turns were booked under a clock that was ahead
    if abs(now_s - last_s) > CLAIM_NOTED_EVERY_S:
        marks.set(CLAIMED, now_s)
    return members.claim(now_s, lease_s, most)


def period_of(runtime: Runtime, member_id: str) -> float:
    _, sharers = Members(runtime.database).failures_and_sharers(member_id)
    return period_s(runtime.settings.serve.every_s, sharers)


def take_turn(runtime: Runtime, member_id: str, was_requested: bool) -> Outcome | None:
    """Serves a member who is due. It is None where a glance showed nothing new."""
    if was_requested or not _is_polled_by_need(runtime, member_id) or needs_a_cycle(runtime, member_id, wall_clock()):
        return serve_member(runtime, member_id)
    Members(runtime.database).book(member_id, next_look_at(runtime, member_id, wall_clock()).timestamp())
    return None


def _is_polled_by_need(runtime: Runtime, member_id: str) -> bool:
    """Those who are read with a key keep a fixed turn, which spreads them over that key's quota."""
    member = Members(runtime.database).by_id(member_id) if polls_by_need(runtime) else None
    return member is not None and bool(member.access_token)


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
        _share_a_wait(runtime, outcome)
        push_an_emergency(runtime, outcome, clock())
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
    every_s = runtime.settings.serve.every_s
    if not _is_polled_by_need(runtime, member_id):
        # A first failure costs no extra wait.
        due_at = next_due(member_id, time.time(), period_s(every_s, sharers), max(0, failures - 1))
    elif failures:
        due_at = next_due(member_id, time.time(), every_s, failures)
    else:
        due_at = next_look_at(runtime, member_id, wall_clock()).timestamp()
    members.served(member_id, due_at, failures, trouble)


def _share_a_wait(runtime: Runtime, outcome: Outcome) -> None:
    """Where the app's pool is used up for one, it is for all."""
    sources = outcome.checkpoint.sources if outcome.checkpoint and outcome.problems else ()
    waits = [
        one.not_before
        for one in sources
        if one.not_before and one.feed.is_from_intervals and one.must_wait(wall_clock())
    ]
    members = Members(runtime.database)
    member = members.by_id(outcome.athlete) if waits else None
    if member and member.access_token:
        members.put_off_those_signed_in(max(waits).timestamp())

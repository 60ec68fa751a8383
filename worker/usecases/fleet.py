"""What the workers of a fleet share through the store: the queue, the request budget and a sign of life."""

import time

from stridewatch.domain.errors import InputError
from stridewatch.providers.intervals.client import NAME as INTERVALS_NAME
from stridewatch.storage import queue
from stridewatch.storage.marks import Marks
from stridewatch.storage.members import Members
from stridewatch.worker.runtime import Runtime

BUDGET_SHARE = 0.94  # requests reach the provider less evenly than they leave
OTHER_PROVIDERS_PER_S = 1
NOTED_EVERY_S = 60  # each worker notes a good cycle at most this often


def require_a_fleet(runtime: Runtime) -> None:
    if not queue.can_hold_a_queue(runtime.database):
        raise InputError(
            "A fleet needs stridewatch[fleet] and a database_url that starts with postgresql://. Otherwise use serve."
        )


def prepare_queue(runtime: Runtime) -> str:
    """Returns the address of the queue."""
    return queue.prepare_queue(runtime.database)


def queued_jobs(runtime: Runtime) -> int:
    return queue.queued_jobs(runtime.database)


def wait_for_a_turn(runtime: Runtime, provider: str) -> None:
    per_s = runtime.settings.fleet.requests_per_s if provider == INTERVALS_NAME else OTHER_PROVIDERS_PER_S
    time.sleep(Marks(runtime.database).take_turn(provider, spacing_s=1 / (BUDGET_SHARE * per_s)))


def note_a_good_cycle(runtime: Runtime, at: float) -> None:
    Marks(runtime.database).set("fleet", at)


def last_good_cycle_at(runtime: Runtime) -> float:
    """Gives epoch seconds, and 0 before the first."""
    return Marks(runtime.database).at("fleet") or 0


def has_members_who_signed_in(runtime: Runtime) -> bool:
    return Members(runtime.database).count_signed_in() > 0

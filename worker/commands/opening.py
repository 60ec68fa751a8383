"""What commands need before they can start: the settings, the store, the athlete and the lock."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from stridewatch.domain.core.days import Blocked
from stridewatch.domain.errors import InputError
from stridewatch.storage.store import Store
from stridewatch.worker.commands import chosen_athlete
from stridewatch.worker.job import Job
from stridewatch.worker.load_settings import load_settings, misspelt_variables
from stridewatch.worker.runtime import Runtime
from stridewatch.worker.settings import Settings

LOCK_WAIT_S = 60

log = logging.getLogger(__name__)


def open_runtime() -> Runtime:
    for warning in misspelt_variables():
        log.warning(warning)
    return Runtime(load_settings(), chosen=chosen_athlete.get())


@contextmanager
def stored_job() -> Iterator[Job]:
    with open_runtime() as runtime:
        yield runtime.stored_job()


@contextmanager
def between_cycles(store: Store) -> Iterator[None]:
    with store.lock(LOCK_WAIT_S) as was_free:
        if not was_free:
            raise InputError(f"A cycle has been running for over {LOCK_WAIT_S} s. Try again when it has ended.")
        yield


@contextmanager
def stored_if_any(settings: Settings) -> Iterator[Job | None]:
    """For commands that need no account, but use one. It creates no store."""
    if not settings.has_a_store:
        yield None
        return
    with Runtime(settings, chosen=chosen_athlete.get()) as runtime:
        is_meant = runtime.chosen or (runtime.athletes.latest() and not runtime.members.exist())
        yield runtime.stored_job() if is_meant else None


def blocked_days(settings: Settings, job: Job | None) -> Blocked:
    return job.athlete.blocked | job.store.memos.memory().blocked if job else settings.athlete.blocked_days

"""Two real cycles for a sample athlete, against imitations of the providers."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from stridewatch.domain.core.days import WEEK
from stridewatch.domain.training.session import Session
from stridewatch.providers.sandbox import Sandbox
from stridewatch.providers.sandbox.sample import sample_marathoner
from stridewatch.worker.cycle import Outcome, run_cycle
from stridewatch.worker.load_settings import validated
from stridewatch.worker.runtime import Runtime, clock_at, wall_clock
from stridewatch.worker.usecases.sessions import list_sessions

SHOWN_FOR = 2 * WEEK


@dataclass(frozen=True, slots=True)
class Demo:
    first: Outcome
    second: Outcome
    recorded_twice: tuple[Session, ...]
    # What the second cycle cost:
    intervals_requests: int
    strava_requests: int
    writes: int


def run_demo(now: datetime | None = None) -> Demo:
    """It works in a temporary folder, and leaves the user's own settings and data alone."""
    clock = clock_at(now or wall_clock())
    with _sample_install(clock()) as (runtime, sandbox):
        first = run_cycle(runtime, clock)
        sandbox.requests.clear()
        second = run_cycle(runtime, clock)
        sessions = list_sessions(runtime, first.athlete, first.today - SHOWN_FOR, first.today).found.sessions
    return Demo(
        first,
        second,
        recorded_twice=tuple(session for session in sessions if len(session.recordings) > 1),
        intervals_requests=sandbox.count("intervals"),
        strava_requests=sandbox.count("strava"),
        writes=len(sandbox.writes),
    )


@contextmanager
def sample_runtime() -> Iterator[Runtime]:
    """Opens an install of the sample athlete, which is gone afterwards."""
    with _sample_install(wall_clock()) as (runtime, _):
        yield runtime


@contextmanager
def _sample_install(now: datetime) -> Iterator[tuple[Runtime, Sandbox]]:
    sandbox = Sandbox()
    account = sample_marathoner(sandbox, now)
    with TemporaryDirectory(prefix="stridewatch-demo-") as home:
        settings = validated({**sandbox.settings_for(account), "home": Path(home), "write_notes": True})
        with Runtime(settings, sandbox.transport()) as runtime:
            yield runtime, sandbox

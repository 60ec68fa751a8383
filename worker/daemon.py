"""Cycles on a schedule, until SIGTERM."""

import logging
import signal
from dataclasses import dataclass
from datetime import UTC
from threading import Event

from apscheduler.schedulers.background import BackgroundScheduler

from stridewatch.domain.errors import InputError
from stridewatch.providers.errors import NeedsLogin
from stridewatch.worker.cycle import Outcome, run_cycle
from stridewatch.worker.job import Runtime

log = logging.getLogger(__name__)


def serve(runtime: Runtime) -> None:
    stop = Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop.set())
    daemon = Daemon(runtime)
    # A wrong key or setting ends the first cycle with exit 2, while someone is still looking.
    daemon.record(run_cycle(runtime))

    logging.getLogger("apscheduler").setLevel(logging.ERROR)
    scheduler = BackgroundScheduler(timezone=UTC)
    # With no grace limit, a cycle that was missed while the laptop slept runs once on waking.
    scheduler.add_job(
        daemon.cycle, "interval", seconds=runtime.settings.serve.every_s, coalesce=True, misfire_grace_time=None
    )
    scheduler.start()
    stop.wait()
    scheduler.shutdown(wait=True)
    log.info("Stopped.")


@dataclass(slots=True)
class Daemon:
    runtime: Runtime
    problems: tuple[str, ...] = ()

    def cycle(self) -> None:
        try:
            self.record(run_cycle(self.runtime))
        except (InputError, NeedsLogin) as error:
            self._note_problems((str(error),))

    def record(self, outcome: Outcome) -> None:
        done = ", ".join(f"{write.kind} {write.key} ({write.state})" for write in outcome.writes)
        log.info("Cycle %s for %s: %s.", outcome.status, outcome.athlete, done or "nothing to write")
        self._note_problems(outcome.problems)

    def _note_problems(self, problems: tuple[str, ...]) -> None:
        """Each is logged when it begins, not at every cycle."""
        for problem in problems:
            if problem not in self.problems:
                log.warning(problem)
        if self.problems and not problems:
            log.info("Everything works again.")
        self.problems = problems

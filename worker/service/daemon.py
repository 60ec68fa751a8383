"""Cycles on a schedule and on request, one at a time, until SIGTERM."""

import logging
import time
from datetime import UTC, datetime, timedelta
from functools import partial
from threading import Lock

from apscheduler.executors.pool import ThreadPoolExecutor
from apscheduler.schedulers.background import BackgroundScheduler
from prometheus_client import CollectorRegistry

from stridewatch.domain.errors import InputError
from stridewatch.providers.errors import NeedsLogin
from stridewatch.worker.cycle import Outcome, Status, run_cycle
from stridewatch.worker.runtime import Runtime, wall_clock
from stridewatch.worker.service.monitoring import Monitor
from stridewatch.worker.usecases import rota
from stridewatch.worker.usecases.heartbeat import beat
from stridewatch.worker.usecases.pushing import push_the_digest, with_pushes

LONGEST_BURST = timedelta(seconds=120)  # webhooks that never stop must not put the cycle off for ever
SQUAD_TICK_S = 30  # how often it looks whether a member is due


class Daemon:
    def __init__(self, runtime: Runtime, athlete_id: str | None = None) -> None:
        """With an athlete's id it serves that one alone, and otherwise the owner and any squad."""
        self.runtime = runtime
        self.registry = CollectorRegistry()
        self._athlete_id = athlete_id
        self._monitor = Monitor(self.registry)
        # With no grace limit, a cycle that was missed while the laptop slept runs once on waking.
        self._scheduler = BackgroundScheduler(
            timezone=UTC,
            executors={"default": ThreadPoolExecutor(1)},
            job_defaults={"misfire_grace_time": None, "coalesce": True},
        )
        self._lock = Lock()
        self._is_stopping = False
        self._burst_began: datetime | None = None
        self._owner_ran_at = 0.0
        self._period_s = runtime.settings.serve.every_s

    @property
    def is_healthy(self) -> bool:
        return self._monitor.is_healthy(self._period_s)

    def start(self) -> None:
        """A wrong key or setting ends the first cycle with exit 2, while someone is still looking."""
        logging.getLogger("apscheduler").setLevel(logging.ERROR)
        every_s = self.runtime.settings.serve.every_s
        if self._serves_a_squad():
            tick_s = min(every_s, SQUAD_TICK_S)
            self._scheduler.add_job(self.cycle, "interval", seconds=tick_s, next_run_time=datetime.now(UTC))
        else:
            self._run_owner()
            self._scheduler.add_job(self.cycle, "interval", seconds=every_s)
        self._scheduler.start()

    def stop(self) -> None:
        """The running cycle is finished. A waiting request stays in the store."""
        with self._lock:
            self._is_stopping = True
        self._scheduler.shutdown(wait=True)

    def request(self, athlete_id: str) -> None:
        """Commits the request, and runs a cycle once the burst that it belongs to has ended."""
        rota.request_cycle(self.runtime, athlete_id)
        self._cycle_after_the_burst()

    def cycle(self) -> None:
        if self._is_stopping:
            return
        try:
            if self._serves_a_squad():
                self._run_members()
                if not self._owner_is_due():
                    return
            self._run_owner()
        except (InputError, NeedsLogin) as error:
            self._monitor.record_failure(error)

    def _cycle_after_the_burst(self) -> None:
        with self._lock:
            if self._is_stopping:
                return
            now = datetime.now(UTC)
            self._burst_began = self._burst_began or now
            quiet = timedelta(seconds=self.runtime.settings.serve.debounce_s)
            at = min(now, self._burst_began + LONGEST_BURST) + quiet
            self._scheduler.add_job(
                self._cycle_if_requested, "date", run_date=at, id="request", replace_existing=True, max_instances=3
            )

    def _cycle_if_requested(self) -> None:
        self._burst_began = None
        if rota.any_cycle_is_requested(self.runtime):
            self.cycle()

    def _serves_a_squad(self) -> bool:
        return self._athlete_id is None and rota.has_a_squad(self.runtime)

    def _owner_is_due(self) -> bool:
        """A coach who also runs keeps their own notes."""
        has_waited = time.time() - self._owner_ran_at >= self._period_s
        return (has_waited or rota.any_cycle_is_requested(self.runtime)) and rota.coach_runs_too(self.runtime)

    def _run_owner(self) -> None:
        self._owner_ran_at = time.time()
        with self._monitor.cycle_seconds.time():
            cycle = partial(run_cycle, self.runtime, repeat=False, athlete_id=self._athlete_id)
            outcome = with_pushes(self.runtime, self._athlete_id, wall_clock, cycle)
        self._record(outcome)
        if outcome.status is not Status.BUSY and rota.cycle_is_requested(self.runtime, outcome.athlete):
            self._cycle_after_the_burst()

    def _run_members(self) -> None:
        served = 0
        # One at a time, so that a request goes ahead of those who are merely due.
        while not self._is_stopping and (claimed := self._claim_a_member()):
            [member_id] = claimed
            with self._monitor.cycle_seconds.time():
                outcome = rota.serve_member(self.runtime, member_id)
            self._record(outcome)
            self._period_s = rota.period_of(self.runtime, member_id)
            served += 1
        if served:
            push_the_digest(self.runtime, wall_clock())

    def _claim_a_member(self) -> list[str]:
        return rota.claim_requested(self.runtime, most=1) or rota.claim_due(self.runtime, most=1)

    def _record(self, outcome: Outcome) -> None:
        self._monitor.record(outcome)
        if outcome.status is Status.OK:
            beat(self.runtime)

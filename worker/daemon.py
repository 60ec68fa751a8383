"""Cycles on a schedule and on request, one at a time, until SIGTERM."""

import logging
import time
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from threading import Lock

from apscheduler.executors.pool import ThreadPoolExecutor
from apscheduler.schedulers.background import BackgroundScheduler
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram

from stridewatch.domain.errors import InputError
from stridewatch.domain.squad.schedule import period_s
from stridewatch.providers.errors import NeedsLogin
from stridewatch.worker.cycle import Outcome, Status, run_cycle
from stridewatch.worker.heartbeat import beat
from stridewatch.worker.runtime import Runtime
from stridewatch.worker.squad import LEASE_S, serve_member

MISSED_PERIODS = 3  # after which /healthz fails
LONGEST_BURST_S = 120

log = logging.getLogger(__name__)


class Daemon:
    def __init__(self, runtime: Runtime) -> None:
        self.runtime, self.registry = runtime, CollectorRegistry()
        self.webhooks = Counter("stridewatch_webhooks", "Webhooks", ["provider", "result"], registry=self.registry)
        self._cycles = Counter("stridewatch_cycles", "Cycles", ["status"], registry=self.registry)
        self._writes = Counter("stridewatch_writes", "Writes to the calendar", ["state"], registry=self.registry)
        self._seconds = Histogram("stridewatch_cycle_seconds", "The length of a cycle", registry=self.registry)
        self._last_ok = Gauge(
            "stridewatch_last_success_timestamp_seconds", "The last good cycle", registry=self.registry
        )
        # With no grace limit, a cycle that was missed while the laptop slept runs once on waking.
        defaults = {"misfire_grace_time": None, "coalesce": True}
        self._scheduler = BackgroundScheduler(
            timezone=UTC, executors={"default": ThreadPoolExecutor(1)}, job_defaults=defaults
        )
        self._lock, self._is_stopping = Lock(), False
        self._burst_began: datetime | None = None
        self._ok_at: float | None = None
        self._owner_ran_at = 0.0
        self._has_failed, self._period_s = False, runtime.settings.serve.every_s
        self._troubles: dict[str, dict[str, str]] = defaultdict(dict)

    def start(self) -> None:
        """A wrong key or setting ends the first cycle with exit 2, while someone is still looking."""
        logging.getLogger("apscheduler").setLevel(logging.ERROR)
        every_s = self.runtime.settings.serve.every_s
        if self._has_a_squad:
            self._scheduler.add_job(self.cycle, "interval", seconds=min(every_s, 30), next_run_time=datetime.now(UTC))
        else:
            self._run()
            self._scheduler.add_job(self.cycle, "interval", seconds=every_s)
        self._scheduler.start()

    def stop(self) -> None:
        """The running cycle is finished. A waiting request stays in the store."""
        with self._lock:
            self._is_stopping = True
        self._scheduler.shutdown(wait=True)

    @property
    def is_healthy(self) -> bool:
        if self._ok_at is None:
            return not self._has_failed
        return time.time() - self._ok_at <= MISSED_PERIODS * self._period_s + 1

    def request(self, athlete_id: str) -> None:
        """Commits the request, and runs a cycle once the burst that it belongs to has ended."""
        if not self.runtime.athletes.cycle_is_requested(athlete_id):
            self.runtime.athletes.set_cycle_requested(athlete_id, True)
        self._debounce()

    def cycle(self) -> None:
        if self._is_stopping:
            return
        try:
            self._run()
        except (InputError, NeedsLogin) as error:
            self._has_failed = True
            self._cycles.labels("failed").inc()
            self._tell("", {"cycle": str(error)})

    def _debounce(self) -> None:
        with self._lock:
            if self._is_stopping:
                return
            now, quiet = datetime.now(UTC), timedelta(seconds=self.runtime.settings.serve.debounce_s)
            self._burst_began = self._burst_began or now
            at = min(now, self._burst_began + timedelta(seconds=LONGEST_BURST_S)) + quiet
            self._scheduler.add_job(
                self._requested, "date", run_date=at, id="request", replace_existing=True, max_instances=3
            )

    def _requested(self) -> None:
        self._burst_began = None
        if self.runtime.athletes.any_cycle_is_requested():
            self.cycle()

    def _run(self) -> None:
        if self._has_a_squad:
            self._run_members()
            if not self._owner_is_due():
                return
        self._owner_ran_at = time.time()
        with self._seconds.time():
            outcome = run_cycle(self.runtime, repeat=False)
        self._record(outcome)
        if outcome.status is not Status.BUSY and self.runtime.athletes.cycle_is_requested(outcome.athlete):
            self._debounce()

    @property
    def _has_a_squad(self) -> bool:
        return self.runtime.chosen is None and self.runtime.members.exist()

    def _owner_is_due(self) -> bool:
        """A coach who also runs keeps their own notes."""
        has_waited = time.time() - self._owner_ran_at >= self._period_s
        return (has_waited or self.runtime.athletes.any_cycle_is_requested()) and self.runtime.has_an_owner

    def _run_members(self) -> None:
        members = self.runtime.members
        # One at a time, so that a request goes ahead of those who are merely due.
        while not self._is_stopping:
            if not (ids := members.claim(time.time(), LEASE_S, 1, True) or members.claim(time.time(), LEASE_S, 1)):
                return
            with self._seconds.time():
                self._record(serve_member(self.runtime, ids[0]))
            self._period_s = period_s(self.runtime.settings.serve.every_s, members.failures_and_sharers(ids[0])[1])

    def _record(self, outcome: Outcome) -> None:
        self._cycles.labels(outcome.status).inc()
        for write in outcome.writes:
            self._writes.labels(write.state).inc()
        done = ", ".join(f"{write.kind} {write.key} ({write.state})" for write in outcome.writes)
        log.info("Cycle %s for %s: %s.", outcome.status, outcome.athlete, done or "nothing to write")
        if outcome.status is Status.BUSY:
            return
        self._has_failed = outcome.status is not Status.OK
        if outcome.status is Status.OK:
            self._ok_at = time.time()
            self._last_ok.set(self._ok_at)
            beat(self.runtime)
        down: dict[str, str] = {
            s.feed: s.problem for s in (outcome.checkpoint.sources if outcome.checkpoint else ()) if s.problem
        }
        others = [problem for problem in outcome.problems if problem not in down.values()]
        self._tell("", {})
        self._tell(outcome.athlete, down | ({"cycle": " ".join(others)} if others else {}))

    def _tell(self, athlete_id: str, troubles: dict[str, str]) -> None:
        """One line when something goes down, and one when it is back."""
        before, whose = self._troubles[athlete_id], athlete_id and f" of {athlete_id}"
        for name in troubles.keys() - before.keys():
            log.warning("Down: %s%s. %s", name, whose, troubles[name])
        for name in before.keys() - troubles.keys():
            log.info("Back: %s%s.", name, whose)
        self._troubles[athlete_id] = troubles


class Receiver(Daemon):
    """A fleet's front door. It only records requests. The workers find them within a second."""

    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        for not_ours in (self._cycles, self._writes, self._seconds):
            self.registry.unregister(not_ours)
        self._last_ok.set_function(lambda: runtime.marks.at("fleet") or 0)

    def request(self, athlete_id: str) -> None:
        self.runtime.athletes.set_cycle_requested(athlete_id, True)

    @property
    def is_healthy(self) -> bool:
        return time.time() - (self.runtime.marks.at("fleet") or 0) < MISSED_PERIODS * max(
            60, self.runtime.settings.serve.every_s
        )

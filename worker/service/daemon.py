"""Cycles by need, on a fixed period or on request, one at a time, until SIGTERM."""

import logging
import time
from dataclasses import dataclass
from functools import partial
from threading import Event, Lock, Thread

from prometheus_client import CollectorRegistry

from stridewatch.domain.errors import InputError
from stridewatch.providers.errors import NeedsLogin
from stridewatch.worker.cycle import Outcome, Status, run_cycle
from stridewatch.worker.runtime import Runtime, wall_clock
from stridewatch.worker.service.monitoring import Monitor
from stridewatch.worker.usecases import rota
from stridewatch.worker.usecases.heartbeat import beat
from stridewatch.worker.usecases.polling import needs_a_cycle, polls_by_need, went_well_last_time
from stridewatch.worker.usecases.pushing import push_the_digest, with_pushes

LONGEST_BURST_S = 120  # webhooks that never stop must not put the cycle off for ever
TICK_S = 30  # how often it sees who is due. It counts ticks, so no wrong clock can stop it.
NEED_IS_ASKED_EVERY_S = 180

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class _Burst:
    """Requests that follow each other closely. Its times are on the monotonic clock."""

    began_at: float
    ends_at: float  # unless another request comes


class Daemon:
    def __init__(self, runtime: Runtime, athlete_id: str | None = None) -> None:
        """With an athlete's id it serves that one alone, and otherwise the owner and any squad."""
        self.runtime = runtime
        self.registry = CollectorRegistry()
        self._athlete_id = athlete_id
        self._monitor = Monitor(self.registry)
        self._thread = Thread(target=self._run, daemon=True)
        self._wake = Event()
        self._lock = Lock()
        self._is_stopping = False
        self._burst: _Burst | None = None
        self._every_s = runtime.settings.serve.every_s
        self._period_s = self._every_s  # a squad's quota may stretch it
        self._owner_asked_at = 0.0
        self._beat_at = 0.0

    @property
    def is_healthy(self) -> bool:
        return self._monitor.is_healthy(self._period_s)

    def start(self) -> None:
        """A wrong key or setting ends the first cycle with exit 2, while someone is still looking."""
        if self._serves_a_squad():
            self._wake.set()
        else:
            self._run_owner()
        self._thread.start()

    def stop(self) -> None:
        """The running cycle is finished. A waiting request stays in the store."""
        self._is_stopping = True
        self._wake.set()
        self._thread.join()

    def request(self, athlete_id: str) -> None:
        """Commits the request, and runs a cycle once the burst that it belongs to has ended."""
        rota.request_cycle(self.runtime, athlete_id)
        self._after_the_burst()

    def cycle(self, only_if_due: bool = False) -> None:
        try:
            if self._serves_a_squad():
                self._run_members()
                if not rota.coach_runs_too(self.runtime):
                    return
            if not only_if_due or rota.any_cycle_is_requested(self.runtime) or self._owner_is_due():
                self._run_owner()
        except (InputError, NeedsLogin) as error:
            self._monitor.record_failure(error)

    def _run(self) -> None:
        while not self._is_stopping:
            self._wake.wait(self._until_the_next_tick_s())
            self._wake.clear()
            if self._is_stopping or not self._is_quiet():
                continue
            try:
                self.cycle(only_if_due=True)
            except Exception as error:  # the next cycle may well succeed
                log.exception("A cycle failed.")
                self._monitor.record_failure(error)

    def _until_the_next_tick_s(self) -> float:
        if burst := self._burst:
            return max(0, burst.ends_at - time.monotonic())
        until_due_s = self._every_s - (time.time() - self._owner_asked_at)
        return min(TICK_S, until_due_s if 0 < until_due_s < self._every_s else self._every_s)

    def _after_the_burst(self) -> None:
        with self._lock:
            now = time.monotonic()
            began_at = self._burst.began_at if self._burst else now
            quiet_from = min(now, began_at + LONGEST_BURST_S)
            self._burst = _Burst(began_at, quiet_from + self.runtime.settings.serve.debounce_s)
        self._wake.set()

    def _is_quiet(self) -> bool:
        with self._lock:
            if self._burst and time.monotonic() >= self._burst.ends_at:
                self._burst = None
            return self._burst is None

    def _serves_a_squad(self) -> bool:
        return self._athlete_id is None and rota.has_a_squad(self.runtime)

    def _owner_is_due(self) -> bool:
        """It goes by the wall clock, so that a cycle which was missed while a laptop slept runs on waking."""
        by_need = polls_by_need(self.runtime)
        if 0 <= time.time() - self._owner_asked_at < (NEED_IS_ASKED_EVERY_S if by_need else self._every_s):
            return False
        self._owner_asked_at = time.time()
        if not by_need or needs_a_cycle(self.runtime, self._athlete_id, wall_clock()):
            return True
        if went_well_last_time(self.runtime, self._athlete_id):
            self._rest()
        return False

    def _run_owner(self) -> None:
        self._owner_asked_at = time.time()
        cycle = partial(run_cycle, self.runtime, repeat=False, athlete_id=self._athlete_id)
        with self._monitor.cycle_seconds.time():
            outcome = with_pushes(self.runtime, self._athlete_id, wall_clock, cycle)
        self._record(outcome)
        if outcome.status is not Status.BUSY and rota.cycle_is_requested(self.runtime, outcome.athlete):
            self._after_the_burst()

    def _run_members(self) -> None:
        has_served = False
        while not self._is_stopping:
            # One at a time, so that a request goes ahead of those who are merely due.
            requested = rota.claim_requested(self.runtime, most=1)
            claimed = requested or rota.claim_due(self.runtime, most=1)
            if not claimed:
                break
            self._take_turn(claimed[0], was_requested=bool(requested))
            has_served = True
        if has_served:
            push_the_digest(self.runtime, wall_clock())
        elif polls_by_need(self.runtime) and self._monitor.has_just_succeeded:
            self._rest()

    def _take_turn(self, member_id: str, was_requested: bool) -> None:
        started = time.perf_counter()
        if outcome := rota.take_turn(self.runtime, member_id, was_requested):
            self._monitor.cycle_seconds.observe(time.perf_counter() - started)
            self._record(outcome)
        self._period_s = rota.period_of(self.runtime, member_id)

    def _record(self, outcome: Outcome) -> None:
        self._monitor.record(outcome)
        if outcome.status is Status.OK:
            self._beat()

    def _rest(self) -> None:
        """Nothing is due and all was well, which a watchdog must not take for death."""
        self._monitor.record_rest()
        if abs(time.time() - self._beat_at) >= self._every_s - NEED_IS_ASKED_EVERY_S:
            self._beat()

    def _beat(self) -> None:
        self._beat_at = time.time()
        beat(self.runtime)

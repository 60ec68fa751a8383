"""What a running service says of itself: metrics, its health, and a line when something goes down or is back."""

import logging
import time
from collections import defaultdict

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram

from stridewatch.worker.cycle import Outcome, Status

MISSED_PERIODS = 3  # after which /healthz fails
SLACK_S = 1
THE_INSTALL = ""  # in place of an athlete's id, for a trouble that is nobody's own

log = logging.getLogger(__name__)


def last_success_gauge(registry: CollectorRegistry) -> Gauge:
    return Gauge("stridewatch_last_success_timestamp_seconds", "The last good cycle", registry=registry)


class Monitor:
    def __init__(self, registry: CollectorRegistry) -> None:
        self.cycle_seconds = Histogram("stridewatch_cycle_seconds", "The length of a cycle", registry=registry)
        self._cycles = Counter("stridewatch_cycles", "Cycles", ["status"], registry=registry)
        self._writes = Counter("stridewatch_writes", "Writes to the calendar", ["state"], registry=registry)
        self._last_success = last_success_gauge(registry)
        self._succeeded_at: float | None = None
        self._has_failed = False
        self._troubles: dict[str, dict[str, str]] = defaultdict(dict)  # by athlete, then by what is down

    def is_healthy(self, period_s: float) -> bool:
        if self._succeeded_at is None:
            return not self._has_failed
        return abs(time.time() - self._succeeded_at) <= MISSED_PERIODS * period_s + SLACK_S

    def record(self, outcome: Outcome) -> None:
        self._cycles.labels(outcome.status).inc()
        for write in outcome.writes:
            self._writes.labels(write.state).inc()
        done = ", ".join(f"{write.kind} {write.key} ({write.state})" for write in outcome.writes)
        log.info("Cycle %s for %s: %s.", outcome.status, outcome.athlete, done or "nothing to write")
        if outcome.status is Status.BUSY:
            return
        self._has_failed = outcome.status is not Status.OK
        if outcome.status is Status.OK:
            self._succeeded_at = time.time()
            self._last_success.set(self._succeeded_at)
        self._log_changes(THE_INSTALL, {})
        self._log_changes(outcome.athlete, _troubles_in(outcome))

    @property
    def has_just_succeeded(self) -> bool:
        return self._succeeded_at is not None and not self._has_failed

    def record_rest(self) -> None:
        self._succeeded_at = time.time()

    def record_failure(self, error: Exception) -> None:
        """Counts a cycle that could not even begin, or that broke off."""
        self._has_failed = True
        self._cycles.labels("failed").inc()
        self._log_changes(THE_INSTALL, {"cycle": str(error)})

    def _log_changes(self, athlete_id: str, troubles: dict[str, str]) -> None:
        before = self._troubles[athlete_id]
        whose = f" of {athlete_id}" if athlete_id else ""
        for name in troubles.keys() - before.keys():
            log.warning("Down: %s%s. %s", name, whose, troubles[name])
        for name in before.keys() - troubles.keys():
            log.info("Back: %s%s.", name, whose)
        self._troubles[athlete_id] = troubles


def _troubles_in(outcome: Outcome) -> dict[str, str]:
    sources = outcome.checkpoint.sources if outcome.checkpoint else ()
    troubles: dict[str, str] = {source.feed: source.problem for source in sources if source.problem}
    if others := [problem for problem in outcome.problems if problem not in troubles.values()]:
        troubles["cycle"] = " ".join(others)
    return troubles

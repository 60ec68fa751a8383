"""Fetches the laps of each run once. They add detail, so a cycle is complete without them."""

import logging
from dataclasses import dataclass, replace
from datetime import date, datetime

from stridewatch.domain.core.days import Days
from stridewatch.domain.training.evidence import Source
from stridewatch.domain.training.recording import INTERVALS
from stridewatch.providers.errors import ProviderError, RateLimited
from stridewatch.storage.pulled import Pulled
from stridewatch.worker.sync.protocols import LapSource

RUNS_A_REQUEST = 50
MOST_REQUESTS = 10  # in one cycle
MOST_FAILURES_A_DAY = 3

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class LapReader:
    provider: LapSource
    pulled: Pulled
    run_sports: frozenset[str]
    today: date

    def read(self, days: Days, activities: Source, now: datetime) -> Source:
        """Returns how the reading of the activities stands afterwards."""
        if activities.problem or activities.lap_failures >= MOST_FAILURES_A_DAY:
            return activities
        try:
            self._fetch(days)
        except ProviderError as error:
            log.warning("The laps of some runs could not be read, and will be asked for again. %s", error)
            not_before = now + error.wait if isinstance(error, RateLimited) else None
            return replace(activities, lap_failures=activities.lap_failures + 1, not_before=not_before)
        return replace(activities, lap_failures=0)

    def _fetch(self, days: Days) -> None:
        stored = self.pulled.recordings(days, INTERVALS)
        wanted = [run for run in stored if run.has_laps_to_fetch and run.sport in self.run_sports]
        wanted.sort(key=lambda run: run.start_local, reverse=True)
        for start in range(0, len(wanted), RUNS_A_REQUEST)[:MOST_REQUESTS]:
            batch = wanted[start : start + RUNS_A_REQUEST]
            laps = self.provider.laps([run.id for run in batch])
            fetched = [replace(run, laps=laps.get(run.id, ()), laps_of_analysis=run.analysis) for run in batch]
            self.pulled.change_recordings(fetched, gone=(), today=self.today)

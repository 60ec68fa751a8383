"""Everything that a cycle needs for one athlete."""

from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING

from stridewatch.domain.training.athlete import Athlete
from stridewatch.providers.errors import ProviderError, RateLimited
from stridewatch.providers.intervals.client import Intervals
from stridewatch.storage.store import Store
from stridewatch.worker.calendar import Calendar, file_calendar
from stridewatch.worker.settings import Settings

if TYPE_CHECKING:
    from stridewatch.worker.runtime import Runtime

LOCAL = "local"  # the athlete who has no account


@dataclass(frozen=True, slots=True)
class Job:
    runtime: "Runtime"
    settings: Settings
    athlete: Athlete
    store: Store
    is_member: bool = False  # of a squad, and not the owner of the install

    @property
    def intervals(self) -> Intervals:
        return self.runtime.intervals(self.settings, self.athlete.id)

    @property
    def is_local(self) -> bool:
        return self.athlete.id == LOCAL

    @property
    def calendar(self) -> Calendar:
        return file_calendar(self.settings, self.athlete.id) if self.is_local else self.intervals

    def must_wait(self, now: datetime) -> bool:
        """For Intervals.icu."""
        return any(source.must_wait(now) for source in self.store.sources().values() if source.feed.is_from_intervals)

    def respect(self, error: ProviderError, now: datetime) -> None:
        """Keeps a wait that Intervals.icu has asked for."""
        if isinstance(error, RateLimited):
            limited = (source for source in self.store.sources().values() if source.feed.is_from_intervals)
            self.store.save_sources(one.after_failing(str(error), now, now + error.wait) for one in limited)

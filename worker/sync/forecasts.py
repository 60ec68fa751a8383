"""Forecasts, cached and steadied. Everything goes on without one."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING

from stridewatch.domain.outdoors.course import Top
from stridewatch.domain.outdoors.exposure import AtTheTop
from stridewatch.domain.outdoors.place import Place
from stridewatch.domain.outdoors.weather import Conditions, Forecast
from stridewatch.providers.errors import ProviderError
from stridewatch.providers.weather import open_meteo

if TYPE_CHECKING:
    from stridewatch.storage.store import Store

FRESH_FOR = timedelta(hours=3)
USABLE_FOR = timedelta(hours=48)
RETRY_AFTER = timedelta(hours=1)
REACH = timedelta(days=open_meteo.DAYS - 1)

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Cached:
    """What is stored for each place."""

    forecast: Forecast | None = None
    tried_at: datetime | None = None
    told: tuple[tuple[datetime, Conditions], ...] = ()  # what was last said for each start


@dataclass(frozen=True, slots=True)
class Forecasts:
    fetch: Callable[[Place], Forecast]
    store: "Store | None"  # without one, nothing is cached
    now: datetime
    home: Place | None  # where the athlete trains, if they have said

    def conditions(self, place: Place, start: datetime, length: timedelta) -> Conditions | None:
        if start - self.now > REACH:
            return None
        name = f"forecast:{place.latitude:.2f},{place.longitude:.2f}"
        if place.height_m is not None:
            name += f",{place.height_m:.0f}m"
        before = (self.store.state(name, Cached) if self.store else None) or Cached()
        cached = self._refreshed(before, place)

        told = {at: said for at, said in cached.told if at > self.now - USABLE_FOR}
        latest = None
        if cached.forecast and self._is_within(USABLE_FOR, cached.forecast.read_at):
            latest = cached.forecast.during(start, length)
        if latest:
            latest = told[start] = latest.steadied(told.get(start))

        cached = replace(cached, told=tuple(told.items()))
        if self.store and cached != before:
            self.store.save_state(name, cached)
        return latest

    def at_the_top(self, top: Top, start: datetime, from_s: float, until_s: float) -> AtTheTop:
        """The hours are whole ones, so that a plan that shifts a little still finds what was last said."""
        first = (start.astimezone(UTC) + timedelta(seconds=from_s)).replace(minute=0, second=0, microsecond=0)
        length = start.astimezone(UTC) + timedelta(seconds=until_s) - first
        return AtTheTop(top, self.conditions(top.place, first.astimezone(start.tzinfo), length))

    def _refreshed(self, cached: Cached, place: Place) -> Cached:
        if cached.forecast and self._is_within(FRESH_FOR, cached.forecast.read_at):
            return cached
        if cached.tried_at and self._is_within(RETRY_AFTER, cached.tried_at):
            return cached
        try:
            return replace(cached, forecast=self.fetch(place), tried_at=self.now)
        except ProviderError as error:
            log.warning("No new forecast: %s", error)
            return replace(cached, tried_at=self.now)

    def _is_within(self, span: timedelta, moment: datetime) -> bool:
        return abs(self.now - moment) < span

"""Forecasts, cached and steadied. Everything goes on without one."""

import logging
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from stridewatch.domain.outdoors.place import Place
from stridewatch.domain.outdoors.weather import Conditions, Forecast
from stridewatch.providers.errors import ProviderError
from stridewatch.providers.weather import open_meteo
from stridewatch.worker.job import Job

FRESH_FOR, USABLE_FOR, RETRY_AFTER = timedelta(hours=3), timedelta(hours=48), timedelta(hours=1)

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Cached:
    """It is stored, for each place."""

    forecast: Forecast | None = None
    tried_at: datetime | None = None
    told: tuple[tuple[datetime, Conditions], ...] = ()  # what was last said for each start


def conditions(job: Job, place: Place, start: datetime, length: timedelta, now: datetime) -> Conditions | None:
    if start - now > timedelta(days=open_meteo.DAYS - 1):
        return None
    name = f"forecast:{place.latitude:.2f},{place.longitude:.2f}"
    before = cached = job.store.state(name, Cached) or Cached()
    is_fresh = cached.forecast and abs(now - cached.forecast.read_at) < FRESH_FOR
    if not is_fresh and not (cached.tried_at and abs(now - cached.tried_at) < RETRY_AFTER):
        cached = replace(cached, tried_at=now)
        try:
            http = job.runtime.http(open_meteo.NAME, retry_when_limited=False)
            cached = replace(cached, forecast=open_meteo.forecast(http, job.settings.weather.base_url, place, now))
        except ProviderError as error:
            log.warning("No new forecast: %s", error)
    forecast = cached.forecast if cached.forecast and abs(now - cached.forecast.read_at) < USABLE_FOR else None
    told = {at: said for at, said in cached.told if at > now - USABLE_FOR}
    if latest := forecast.during(start, length) if forecast else None:
        latest = told[start] = latest.steadied(told.get(start))
    if (cached := replace(cached, told=tuple(told.items()))) != before:
        job.store.save_state(name, cached)
    return latest

"""Imitates Open-Meteo, with the same weather everywhere."""

import time
from dataclasses import dataclass, field

import httpx

from stridewatch.domain.core.days import HOUR_S


@dataclass(slots=True)
class WeatherApi:
    today_s: float = field(default_factory=time.time)
    hourly: dict[str, float] = field(
        default_factory=lambda: {
            "temperature_2m": 14,
            "relative_humidity_2m": 50,
            "wind_speed_10m": 8,
            "precipitation": 0,
            "wind_gusts_10m": 15,
            "weather_code": 1,
        }
    )

    def answer(self, request: httpx.Request, path: str) -> httpx.Response:
        params = request.url.params
        if path != "/v1/forecast" or "latitude" not in params or params.get("timeformat") != "unixtime":
            return httpx.Response(400, json={"error": True, "reason": "Bad request"})
        day_s = 24 * HOUR_S
        midnight_s = int(self.today_s // day_s * day_s)
        hours = 24 * int(params["forecast_days"])
        times = [midnight_s + hour * HOUR_S for hour in range(hours)]
        values = {}
        for name in params["hourly"].split(","):
            known = [self.hourly[name]] * (hours - 1)
            values[name] = [*known, None]  # the real one ends in nulls too
        return httpx.Response(200, json={"utc_offset_seconds": 0, "hourly": {"time": times, **values}})

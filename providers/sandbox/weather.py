"""Imitates Open-Meteo, with the same weather everywhere but at a height."""

import time
from dataclasses import dataclass, field

import httpx

from stridewatch.domain.core.days import DAY_S, HOUR_S
from stridewatch.providers.weather.open_meteo import THUNDERSTORM_CODES

COLDER_C_PER_M = 0.0065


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
    above_m: dict[float, dict[str, float]] = field(default_factory=dict)  # what is different from each height up
    storm_s: tuple[float, float] = (0, 0)  # when a thunderstorm begins and ends

    def answer(self, request: httpx.Request, path: str) -> httpx.Response:
        params = request.url.params
        if path != "/v1/forecast" or "latitude" not in params or params.get("timeformat") != "unixtime":
            return httpx.Response(400, json={"error": True, "reason": "Bad request"})
        midnight_s = int(self.today_s // DAY_S * DAY_S)
        hours = 24 * int(params["forecast_days"])
        times = [midnight_s + hour * HOUR_S for hour in range(hours)]
        height_m = float(params.get("elevation", 0))
        values = {}
        for name in params["hourly"].split(","):
            known = [self._value(name, height_m, at_s) for at_s in times[:-1]]
            values[name] = [*known, None]  # the real one ends in nulls too
        return httpx.Response(200, json={"utc_offset_seconds": 0, "hourly": {"time": times, **values}})

    def _value(self, name: str, height_m: float, at_s: float) -> float:
        if name == "weather_code" and self.storm_s[0] <= at_s < self.storm_s[1]:
            return THUNDERSTORM_CODES[0]
        hourly = dict(self.hourly)
        hourly["temperature_2m"] -= COLDER_C_PER_M * height_m
        for from_m, different in sorted(self.above_m.items()):
            if height_m >= from_m:
                hourly |= different
        return hourly[name]

"""The imitation of Open-Meteo: the same weather everywhere."""

import time
from dataclasses import dataclass, field

import httpx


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
        times = [
            int(self.today_s // 86_400 * 86_400) + 3600 * hour for hour in range(24 * int(params["forecast_days"]))
        ]
        # The real one ends in nulls too.
        values = {name: [*[self.hourly[name]] * (len(times) - 1), None] for name in params["hourly"].split(",")}
        return httpx.Response(200, json={"utc_offset_seconds": 0, "hourly": {"time": times, **values}})

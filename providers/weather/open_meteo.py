"""Open-Meteo's hourly forecast."""

from datetime import UTC, datetime

from pydantic import Field, ValidationError

from stridewatch.domain.outdoors.place import Place
from stridewatch.domain.outdoors.weather import Forecast, Hour
from stridewatch.providers.errors import Unavailable
from stridewatch.providers.http import Http
from stridewatch.providers.rows import Row

NAME = "Open-Meteo"
DAYS = 13  # over two weeks would count as more than one call
THUNDERSTORM_CODES = (95, 96, 99)


class HourlyRow(Row):
    time: list[datetime]
    temperature_2m: list[float | None]
    relative_humidity_2m: list[float | None] = Field(default_factory=list)
    wind_speed_10m: list[float | None] = Field(default_factory=list)
    precipitation: list[float | None] = Field(default_factory=list)
    wind_gusts_10m: list[float | None] = Field(default_factory=list)
    weather_code: list[float | None] = Field(default_factory=list)


def forecast(http: Http, base_url: str, place: Place, now: datetime) -> Forecast:
    # Instants in UTC, because local times carry one offset throughout and are an hour off after a clock change.
    params = {
        "latitude": f"{place.latitude:.2f}",
        "longitude": f"{place.longitude:.2f}",
        "hourly": ",".join(list(HourlyRow.model_fields)[1:]),
        "timeformat": "unixtime",
        "forecast_days": DAYS,
    }
    reply = http.send("GET", f"{base_url}/forecast", repeatable=True, params=params)
    try:
        row = HourlyRow.model_validate(reply.data.get("hourly") if reply.ok and isinstance(reply.data, dict) else None)
    except ValidationError:
        raise Unavailable(f"{NAME} answered with something other than a forecast (HTTP {reply.status}).") from None
    hours = (
        Hour(
            at.replace(tzinfo=at.tzinfo or UTC),
            temp_c,
            humidity_pct=_at(row.relative_humidity_2m, index),
            wind_kmh=_at(row.wind_speed_10m, index),
            rain_mm=_at(row.precipitation, index),
            gust_kmh=_at(row.wind_gusts_10m, index),
            thunder=_at(row.weather_code, index) in THUNDERSTORM_CODES,
        )
        for index, (at, temp_c) in enumerate(zip(row.time, row.temperature_2m, strict=False))
        if temp_c is not None and -90 < temp_c < 60
    )
    return Forecast(now, tuple(hours))


def _at(values: list[float | None], index: int) -> float | None:
    return value if index < len(values) and (value := values[index]) is not None and 0 <= value < 1000 else None

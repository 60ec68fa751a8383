"""Fetches Open-Meteo's hourly forecast."""

from collections.abc import Iterator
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

# A value at or beyond one of these limits is taken for a fault.
COLDEST_C = -90
HOTTEST_C = 60
HIGHEST_READING = 1000  # of anything but the temperature, in its own unit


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
        "hourly": ",".join(name for name in HourlyRow.model_fields if name != "time"),
        "timeformat": "unixtime",
        "forecast_days": DAYS,
    }
    if place.height_m is not None:
        # Rounded coordinates can lie far down a mountain's side.
        params["elevation"] = round(place.height_m)
    reply = http.send("GET", f"{base_url}/forecast", repeatable=True, params=params)
    try:
        row = HourlyRow.model_validate(reply.fields.get("hourly") if reply.ok else None)
    except ValidationError:
        raise Unavailable(f"{NAME} answered with something other than a forecast (HTTP {reply.status}).") from None
    return Forecast(now, tuple(_hours(row)))


def _hours(row: HourlyRow) -> Iterator[Hour]:
    for index, (at, temp_c) in enumerate(zip(row.time, row.temperature_2m, strict=False)):
        if temp_c is not None and COLDEST_C < temp_c < HOTTEST_C:
            yield Hour(
                at=at.replace(tzinfo=at.tzinfo or UTC),
                temp_c=temp_c,
                humidity_pct=_reading(row.relative_humidity_2m, index),
                wind_kmh=_reading(row.wind_speed_10m, index),
                rain_mm=_reading(row.precipitation, index),
                gust_kmh=_reading(row.wind_gusts_10m, index),
                thunder=_reading(row.weather_code, index) in THUNDERSTORM_CODES,
            )


def _reading(values: list[float | None], index: int) -> float | None:
    if index >= len(values):
        return None
    value = values[index]
    return value if value is not None and 0 <= value < HIGHEST_READING else None

"""A forecast gives the weather by the hour, and conditions sum up the hours of one outing."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from math import copysign, exp

from stridewatch.domain.core.units import Units

HOT_ABOVE_C = 25
EXTREME_C = 32
EXTREME_WBGT_C = 28  # wet-bulb globe temperature, which counts humidity too
USUAL_HUMIDITY_PCT = 50
ROUNDING_C = 1  # both figures are whole degrees, so a smaller difference says nothing
ICE_C = 1  # at or below this, roads may be icy
WINDY_KMH = 30
RAIN_MM_H = 0.3
HEAVY_RAIN_MM_H = 4
CHILLS_UP_TO_C = 10  # the wind chill formula holds up to this, and from this wind
CHILLS_FROM_KMH = 5
WIND_STEP_KMH = 5  # wind and gusts are rounded to this

# A forecast that moves by no more than this has only wobbled.
WOBBLE_C = 2
WOBBLE_WIND_KMH = 8
WOBBLE_GUST_KMH = 10
WOBBLE_THUNDER = timedelta(hours=2)  # later, that is; thunder that comes earlier is always news

# An outing takes in the forecast's hours from this long before its start to this long after its end.
_BEFORE_THE_START = timedelta(minutes=30)
_AFTER_THE_END = timedelta(hours=1)

CREDIT = "Weather data by Open-Meteo.com (https://open-meteo.com/, CC BY 4.0), rounded."


@dataclass(frozen=True, slots=True)
class Hour:
    at: datetime
    temp_c: float
    humidity_pct: float | None
    wind_kmh: float | None
    rain_mm: float | None  # in the hour before
    gust_kmh: float | None = None
    thunder: bool = False


@dataclass(frozen=True, slots=True)
class Conditions:
    temp_c: float  # the highest
    lowest_c: float | None = None
    wind_kmh: float = 0
    heavy_rain: bool = False
    wbgt_c: float | None = None
    is_forecast: bool = False
    gust_kmh: float = 0
    rain: bool = False
    thunder: bool = False
    thunder_from: datetime | None = None  # on the clock of the outing's start

    @property
    def is_hot(self) -> bool:
        return self.temp_c > HOT_ABOVE_C

    @property
    def felt_c(self) -> float:
        """Air that is more humid than usual counts as so much warmer as its WBGT is higher, and drier air as cooler."""
        excess_c = 0 if self.wbgt_c is None else self.wbgt_c - _wbgt_c(self.temp_c, USUAL_HUMIDITY_PCT)
        return self.temp_c + copysign(max(0, abs(excess_c) - ROUNDING_C), excess_c)

    @property
    def is_extreme(self) -> bool:
        return self.temp_c >= EXTREME_C or (self.wbgt_c or 0) > EXTREME_WBGT_C

    @property
    def coldest_c(self) -> float:
        """Where only one temperature is known, it is the lowest too."""
        return self.temp_c if self.lowest_c is None else self.lowest_c

    @property
    def chill_c(self) -> float:
        """This is the wind chill index of Canada and the United States, of 2001."""
        if self.coldest_c > CHILLS_UP_TO_C or self.wind_kmh < CHILLS_FROM_KMH:
            return self.coldest_c
        wind = float(self.wind_kmh**0.16)
        return 13.12 + 0.6215 * self.coldest_c - 11.37 * wind + 0.3965 * self.coldest_c * wind

    @property
    def hardships(self) -> list[str]:
        found = []
        if self.heavy_rain:
            found.append("heavy snow" if self.temp_c <= 0 else "heavy rain")
        if self.wind_kmh >= WINDY_KMH:
            found.append("strong wind")
        if self.coldest_c < 0:
            found.append("frost")
        return found

    @property
    def is_hard(self) -> bool:
        return self.is_hot or self.is_extreme or self.thunder or bool(self.hardships)

    def described(self, units: Units) -> str:
        storms = ["thunder"] if self.thunder else []
        return ", ".join([f"up to {units.temperature(self.temp_c)}", *storms, *self.hardships])

    def steadied(self, before: "Conditions | None") -> "Conditions":
        """Keeps the earlier conditions, unless the forecast has really moved. A wobble must not rewrite a note."""
        if before is None or self._has_moved_from(before):
            return self
        # What endangers a cyclist or a walker is taken up at once: ice, stronger gusts, rain and thunder.
        may_now_freeze = (self.lowest_c or 0) <= ICE_C < (before.lowest_c or 0)
        kept = self if may_now_freeze else before
        has_calmed = self.gust_kmh < before.gust_kmh - WOBBLE_GUST_KMH
        gust_kmh = self.gust_kmh if has_calmed else max(self.gust_kmh, before.gust_kmh)
        thunder_from = self.thunder_from
        if thunder_from and before.thunder_from and timedelta() < thunder_from - before.thunder_from <= WOBBLE_THUNDER:
            thunder_from = before.thunder_from
        return replace(kept, gust_kmh=gust_kmh, rain=self.rain, thunder=self.thunder, thunder_from=thunder_from)

    def _has_moved_from(self, before: "Conditions") -> bool:
        return (
            (self.is_extreme and not before.is_extreme)
            or self.heavy_rain != before.heavy_rain
            or abs(self.temp_c - before.temp_c) > WOBBLE_C
            or abs((self.lowest_c or 0) - (before.lowest_c or 0)) > WOBBLE_C
            or abs(self.wind_kmh - before.wind_kmh) > WOBBLE_WIND_KMH
        )


@dataclass(frozen=True, slots=True)
class Forecast:
    read_at: datetime
    hours: tuple[Hour, ...]

    def during(self, start: datetime, length: timedelta) -> Conditions | None:
        since = start - _BEFORE_THE_START
        until = start.astimezone(UTC) + length + _AFTER_THE_END
        hours = [hour for hour in self.hours if since <= hour.at < until]
        if not hours:
            return None
        wind_kmh = max(hour.wind_kmh or 0 for hour in hours)
        wbgts_c = [_wbgt_c(hour.temp_c, hour.humidity_pct) for hour in hours if hour.humidity_pct is not None]
        # Rain and gusts are given for the hour before, so those up to the start are over by then.
        under_way = [hour for hour in hours if hour.at > start]
        rains_mm = [hour.rain_mm or 0 for hour in under_way]
        gust_kmh = max((hour.gust_kmh or 0 for hour in under_way), default=0)
        thunder_from = next((hour.at.astimezone(start.tzinfo) for hour in hours if hour.thunder), None)
        return Conditions(
            temp_c=round(max(hour.temp_c for hour in hours)),
            lowest_c=round(min(hour.temp_c for hour in hours)),
            wind_kmh=WIND_STEP_KMH * round(wind_kmh / WIND_STEP_KMH),
            heavy_rain=any(rain_mm >= HEAVY_RAIN_MM_H for rain_mm in rains_mm),
            wbgt_c=round(max(wbgts_c)) if wbgts_c else None,
            is_forecast=True,
            gust_kmh=WIND_STEP_KMH * (gust_kmh // WIND_STEP_KMH),
            rain=any(rain_mm >= RAIN_MM_H for rain_mm in rains_mm),
            thunder=thunder_from is not None,
            thunder_from=thunder_from,
        )


def _wbgt_c(temp_c: float, humidity_pct: float) -> float:
    """Returns the usual rough estimate of the wet-bulb globe temperature in the shade."""
    humidity_term = 0.393 * humidity_pct / 100 * 6.105 * exp(17.27 * temp_c / (237.7 + temp_c))
    return 0.567 * temp_c + humidity_term + 3.94

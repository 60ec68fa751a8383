"""A forecast, and the conditions over some hours of it."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from math import exp

from stridewatch.domain.core.units import Units

HOT_ABOVE_C, EXTREME_C, EXTREME_WBGT = 25, 32, 28
WINDY_KMH, RAIN_MM_H, HEAVY_RAIN_MM_H = 30, 0.3, 4
ICE_C = 1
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

    @property
    def is_hot(self) -> bool:
        return self.temp_c > HOT_ABOVE_C

    @property
    def is_extreme(self) -> bool:
        return self.temp_c >= EXTREME_C or (self.wbgt_c or 0) > EXTREME_WBGT

    @property
    def hardships(self) -> list[str]:
        lowest_c = self.temp_c if self.lowest_c is None else self.lowest_c
        named = {"heavy rain": self.heavy_rain, "strong wind": self.wind_kmh >= WINDY_KMH, "frost": lowest_c < 0}
        return [name for name, applies in named.items() if applies]

    def described(self, units: Units) -> str:
        return ", ".join([f"up to {units.temperature(self.temp_c)}", *self.hardships])

    def steadied(self, before: "Conditions | None") -> "Conditions":
        """The earlier ones, unless the forecast has really moved. A wobble must not rewrite a note."""
        if before is None or (self.is_extreme and not before.is_extreme) or self.heavy_rain != before.heavy_rain:
            return self
        moves = (
            self.temp_c - before.temp_c,
            (self.lowest_c or 0) - (before.lowest_c or 0),
            (self.wind_kmh - before.wind_kmh) / 4,
        )
        if max(map(abs, moves)) > 2:
            return self
        # What endangers a cyclist is taken up at once.
        may_freeze = (self.lowest_c or 0) <= ICE_C < (before.lowest_c or 0)
        has_calmed = self.gust_kmh < before.gust_kmh - 10
        gust_kmh = self.gust_kmh if has_calmed else max(self.gust_kmh, before.gust_kmh)
        return replace(self if may_freeze else before, gust_kmh=gust_kmh, rain=self.rain, thunder=self.thunder)


@dataclass(frozen=True, slots=True)
class Forecast:
    read_at: datetime
    hours: tuple[Hour, ...]

    def during(self, start: datetime, length: timedelta) -> Conditions | None:
        hours = [
            hour
            for hour in self.hours
            if start - timedelta(minutes=30) <= hour.at < start + length + timedelta(hours=1)
        ]
        if not hours:
            return None
        wbgt = max(
            (_wbgt_c(hour.temp_c, hour.humidity_pct) for hour in hours if hour.humidity_pct is not None), default=None
        )
        return Conditions(
            round(max(hour.temp_c for hour in hours)),
            round(min(hour.temp_c for hour in hours)),
            5 * round(max(hour.wind_kmh or 0 for hour in hours) / 5),
            any((hour.rain_mm or 0) >= HEAVY_RAIN_MM_H for hour in hours if hour.at > start),
            wbgt and round(wbgt),
            is_forecast=True,
            gust_kmh=5 * (max((hour.gust_kmh or 0 for hour in hours if hour.at > start), default=0) // 5),
            rain=any((hour.rain_mm or 0) >= RAIN_MM_H for hour in hours if hour.at > start),
            thunder=any(hour.thunder for hour in hours),
        )


def _wbgt_c(temp_c: float, humidity_pct: float) -> float:
    """The usual rough estimate for shade."""
    return 0.567 * temp_c + 0.393 * humidity_pct / 100 * 6.105 * exp(17.27 * temp_c / (237.7 + temp_c)) + 3.94

"""Shows metric figures in the athlete's units."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from stridewatch.domain.core.wording import duration

MILE_M = 1609.344
FOOT_M = 0.3048
EFFORT_M_PER_CLIMB_M = 10  # on trails, 100 m of climb cost as much as a kilometre
NOMINAL_PACE_S_PER_KM = 360  # the rate at which the plan rules change between distance and time
_UNIT_OF_TIME_S = 5 * 60  # is to a plan in hours what a kilometre or a mile is to a plan in distances


class Units(StrEnum):
    KM = "km"
    MI = "mi"

    @property
    def metres(self) -> float:
        return MILE_M if self is Units.MI else 1000.0

    @property
    def climb_metres(self) -> float:
        return FOOT_M if self is Units.MI else 1.0

    def number(self, distance_m: float) -> str:
        return f"{distance_m / self.metres:,.1f}".removesuffix(".0")

    def distance(self, distance_m: float) -> str:
        return f"{self.number(distance_m)} {self}"

    def rounded(self, distance_m: float) -> str:
        return f"{distance_m / self.metres:,.0f} {self}"

    def series(self, distances_m: Iterable[float]) -> str:
        return f"{', '.join(map(self.number, distances_m))} {self}"

    def climb(self, climb_m: float) -> str:
        unit = "ft" if self is Units.MI else "m"
        return f"{climb_m / self.climb_metres:,.0f} {unit}"

    def temperature(self, temp_c: float) -> str:
        return f"{round(temp_c * 1.8 + 32)} °F" if self is Units.MI else f"{round(temp_c)} °C"

    def wind(self, speed_kmh: float) -> str:
        return f"{1000 * speed_kmh / MILE_M:.0f} mph" if self is Units.MI else f"{speed_kmh:.0f} km/h"

    def pace(self, s_per_km: float) -> str:
        # Rounding before the split is what turns 359.6 s into 6:00 and not 5:60.
        minutes, seconds = divmod(round(s_per_km * self.metres / 1000), 60)
        return f"{minutes}:{seconds:02}/{self}"


@dataclass(frozen=True, slots=True)
class ByTime:
    """This measure serves plans written in hours.

    The rules see metres at the nominal pace, and this shows them as time again.
    """

    units: Units

    @property
    def metres(self) -> float:
        return nominal_m(_UNIT_OF_TIME_S)

    def distance(self, distance_m: float) -> str:
        return duration(distance_m * NOMINAL_PACE_S_PER_KM / 1000)

    # A duration always carries its unit and is already rounded.
    number = distance
    rounded = distance

    def series(self, distances_m: Iterable[float]) -> str:
        return ", ".join(map(self.distance, distances_m))

    def climb(self, climb_m: float) -> str:
        return self.units.climb(climb_m)


Measure = Units | ByTime


def nominal_m(time_s: float) -> float:
    return 1000 * time_s / NOMINAL_PACE_S_PER_KM

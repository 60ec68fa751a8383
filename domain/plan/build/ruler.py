"""A plan is measured in distance or in time. Either way its sizes are metres, as the rules see them."""

from dataclasses import dataclass
from math import ceil, floor, inf

from stridewatch.domain.core.units import NOMINAL_PACE_S_PER_KM, ByTime, Measure, Units, nominal_m
from stridewatch.domain.core.wording import duration
from stridewatch.domain.plan.repair.resize import TOKEN_BELOW_M, TOKEN_BELOW_S
from stridewatch.domain.workout.amount import Amount

IN_METRES_BELOW = 2000  # a shorter step keeps its metres, as on a track
SECONDS_BELOW = 120
ROUNDS_UP_FROM = 0.6  # so that 2 km become a mile and a half, and stay apart from 1,600 m
_SLACK = 1e-6


@dataclass(frozen=True, slots=True)
class Ruler:
    units: Units
    is_by_time: bool
    easy_m_s: float

    @property
    def measure(self) -> Measure:
        return ByTime(self.units) if self.is_by_time else self.units

    @property
    def step_m(self) -> float:
        """A new plan is written in half kilometres, half miles or five minutes."""
        return self.measure.metres if self.is_by_time else self.units.metres / 2

    @property
    def shortest_m(self) -> float:
        """Any less is a token, by distance or by time."""
        least_s = max(TOKEN_BELOW_S, TOKEN_BELOW_M / self.easy_m_s)
        return self.up(self.run_in(least_s))

    def run_in(self, time_s: float) -> float:
        """Returns the size of an easy run of that duration."""
        return nominal_m(time_s) if self.is_by_time else time_s * self.easy_m_s

    def of_distance(self, distance_m: float) -> float:
        return self.run_in(distance_m / self.easy_m_s)

    def down(self, size_m: float) -> float:
        return size_m if size_m == inf else self.step_m * floor(size_m / self.step_m + _SLACK)

    def up(self, size_m: float) -> float:
        return self.step_m * ceil(size_m / self.step_m - _SLACK)

    def amount(self, size_m: float) -> Amount:
        if self.is_by_time:
            return Amount(timed_s=round(size_m * NOMINAL_PACE_S_PER_KM / 1000))
        return Amount(distance_m=round(size_m, 3))

    def of_the_library(self, length: int) -> float:
        """Turns the library's metres or seconds into a size. Long steps become round figures in miles."""
        if self.is_by_time:
            return nominal_m(length)
        if self.units is Units.MI and length >= 1500:
            return self.step_m * floor(length / self.step_m + ROUNDS_UP_FROM)
        return length

    def in_words(self, size_m: float) -> str:
        return self.length_in_words(self.amount(size_m))

    def length_in_words(self, length: Amount) -> str:
        if time_s := length.timed_s:
            return f"{time_s:.0f} s" if time_s < SECONDS_BELOW and time_s % 60 else duration(time_s)
        size_m = length.distance_m
        is_round = abs(size_m / self.units.metres - round(size_m / self.units.metres)) < _SLACK
        is_short = size_m < IN_METRES_BELOW and not is_round
        return f"{size_m:.0f} m" if is_short else self.units.distance(size_m)

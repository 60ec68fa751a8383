"""A performance is a distance covered in a time. Its level lets runs of any length be compared."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from itertools import accumulate
from math import exp, log

from stridewatch.domain.ability.measures import FLAT_M_PER_CLIMB_M, lap_speed, speed
from stridewatch.domain.core.days import DAY
from stridewatch.domain.training.session import Session
from stridewatch.domain.workout.race_name import HALF_MARATHON_M, MARATHON_M

RIEGEL_EXPONENT = 1.06  # Riegel 1981
TEN_K_M = 10_000.0
FIVE_K_M = 5000.0
TWO_YEARS = 731 * DAY  # older running says no more about the runner of today
STANDARD_M = {FIVE_K_M: "5 km", TEN_K_M: "10 km", HALF_MARATHON_M: "half marathon", MARATHON_M: "marathon"}
MEASURED_SHARES = (0.988, 1.035)  # what a watch makes of a course's length
SHORTEST_M = 3000
DOWNHILL_BELOW = 0.94  # the grade-adjusted speed, as a share of the speed
MOST_CLOCK_PER_MOVING = 1.1  # stops beyond this were no part of the effort
MOST_CLIMB_CREDITED = 0.01  # as a share of the distance. Beyond it, a watch's climb is often noise.


@dataclass(frozen=True, slots=True)
class Performance:
    day: date
    distance_m: float
    time_s: float
    climb_m: float = 0

    @property
    def steepness(self) -> float:
        return self.climb_m / self.distance_m

    @property
    def flat_m_s(self) -> float:
        return self.distance_m / self.time_s * (1 + FLAT_M_PER_CLIMB_M * min(self.steepness, MOST_CLIMB_CREDITED))

    @property
    def level(self) -> float:
        """This is the logarithm of the speed, in m/s, of an equal effort over a flat 10 km. So 0.01 is one per cent."""
        return log(self.flat_m_s) + _worth_of(self.distance_m)


def time_at(level: float, distance_m: float) -> float:
    return distance_m / exp(level - _worth_of(distance_m))


def _worth_of(distance_m: float) -> float:
    return (RIEGEL_EXPONENT - 1) * log(distance_m / TEN_K_M)


def performance_of(run: Session) -> Performance | None:
    if not (speed(run) and run.distance_m and run.moving_s) or run.distance_m < SHORTEST_M:
        return None
    time_s = min(max(run.elapsed_s or 0, run.moving_s), MOST_CLOCK_PER_MOVING * run.moving_s)
    return Performance(run.day, run.distance_m, time_s, run.climb_m or 0)


def standard_distance_m(distance_m: float) -> float | None:
    least, most = MEASURED_SHARES
    return next((standard_m for standard_m in STANDARD_M if least <= distance_m / standard_m <= most), None)


def distance_name(distance_m: float) -> str | None:
    return STANDARD_M.get(standard_distance_m(distance_m) or 0)


def fastest_stretch(run: Session, least_m: float) -> Performance | None:
    """Finds the fastest laps in a row that cover that distance."""
    stretches = _stretches(run, least_m) if speed(run) else ()
    return max(stretches, key=lambda stretch: stretch.distance_m / stretch.time_s, default=None)


def _stretches(run: Session, least_m: float) -> Iterator[Performance]:
    """Those that went downhill are left out."""
    covered_m = [0, *accumulate(lap.moving_s * lap_speed(lap) for lap in run.laps)]
    flat_m = [0, *accumulate(lap.moving_s * (lap.flat_m_s or lap_speed(lap)) for lap in run.laps)]
    clock_s = [0, *accumulate(lap.moving_s for lap in run.laps)]
    for last, end_m in enumerate(covered_m):
        if end_m < least_m:
            continue
        first = bisect_right(covered_m, end_m - least_m) - 1
        distance_m = end_m - covered_m[first]
        if flat_m[last] - flat_m[first] >= DOWNHILL_BELOW * distance_m:
            yield Performance(run.day, distance_m, clock_s[last] - clock_s[first])

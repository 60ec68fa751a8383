"""A prediction gives a range for the finish time, from efforts that the athlete has really made."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from math import exp, log

from stridewatch.domain.core.units import MILE_M
from stridewatch.domain.plan.sizing import EFFORT_M_PER_CLIMB_M
from stridewatch.domain.plan.week import LONGEST_ROAD_RACE_M
from stridewatch.domain.race.goal import record_s
from stridewatch.domain.training.session import Session
from stridewatch.domain.workout.race_name import MARATHON_M

SHORTEST_EFFORT_M = 1500
TRAIL_M_PER_KM = 20  # of climb

RECENT_DAYS = 90
RIEGEL_EXPONENT = 1.06  # Riegel 1981
ROAD_RANGE = (0.98, 1.03)  # the fast and the slow end, as shares of the time; a convention

MARATHON_MODEL_FROM_M = 35_000
MARATHON_MODEL_EXPONENT = 1.07  # Vickers and Vertosick 2016
MARATHON_SPREAD = 0.065  # the model's published error of 15 min, on a time near four hours
OTHER_DISTANCE_LOG_RATIO = 0.5  # one race is then about 1.65 times as long as the other
AS_WELL_RUN_BELOW = 1.08  # times what the best race predicts for that distance

# The figures for trails are conventions.
TRAIL_RANGE = (0.9, 1.2)  # the fast and the slow end, as shares of the time
TRAIL_EXPONENT = 1.15
COMPARABLE_SIZE_FROM = 0.45  # as a share of the race's effort distance
COMPARABLE_STEEPNESS_FROM = 0.4  # as a share of the race's climb per km
MOST_COMPARABLE_EFFORTS = 2

_ALL_OUT = re.compile(r"time trial|all[- ]out|parkrun", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Effort:
    day: date
    distance_m: float
    time_s: float
    climb_m: float = 0
    is_race: bool = True

    @property
    def effort_m(self) -> float:
        return self.distance_m + EFFORT_M_PER_CLIMB_M * self.climb_m

    @property
    def steepness(self) -> float:
        return self.climb_m / self.distance_m

    @property
    def is_on_trails(self) -> bool:
        return is_trail(self.distance_m, self.climb_m)


@dataclass(frozen=True, slots=True)
class Prediction:
    time_s: float
    fast_s: float
    slow_s: float
    method: str
    rests_on: tuple[Effort, ...]


def is_trail(distance_m: float, climb_m: float) -> bool:
    """A race counts as a trail race if it is too long or too steep for the road formulas."""
    return distance_m > LONGEST_ROAD_RACE_M or 1000 * climb_m / distance_m >= TRAIL_M_PER_KM


def efforts_in(runs: Sequence[Session], raced: Sequence[Session]) -> list[Effort]:
    """Returns the runs that a prediction can rest on. `raced` are those that fulfilled a race on the calendar."""
    efforts = []
    for run in runs:
        if not run.distance_m or run.distance_m < SHORTEST_EFFORT_M:
            continue
        is_believable = run.race_s >= record_s(run.distance_m)
        if is_believable:
            is_race = run.is_race or run in raced or bool(_ALL_OUT.search(run.name))
            efforts.append(Effort(run.day, run.distance_m, run.race_s, climb_m=run.climb_m or 0, is_race=is_race))
    return efforts


def predict(
    distance_m: float, climb_m: float, efforts: Sequence[Effort], weekly_m: float, today: date
) -> Prediction | None:
    if is_trail(distance_m, climb_m):
        return _from_comparable(Effort(today, distance_m, time_s=0, climb_m=climb_m), efforts)
    races = [effort for effort in efforts if _is_recent_road_race(effort, today)]
    if not races:
        return None
    best = max(races, key=lambda race: vdot(race.distance_m, race.time_s))
    if distance_m < MARATHON_MODEL_FROM_M:
        return _from_best_race(distance_m, best)
    return _from_marathon_model(distance_m, best, _second_race(races, best), weekly_m)


def riegel(effort: Effort, distance_m: float, exponent: float = RIEGEL_EXPONENT) -> float:
    return float(effort.time_s * (distance_m / effort.distance_m) ** exponent)


def vdot(distance_m: float, time_s: float) -> float:
    """Returns the aerobic capacity that a race implies, by the formulas of Daniels and Gilbert 1979."""
    minutes = time_s / 60
    m_per_min = distance_m / minutes
    oxygen_cost = -4.60 + 0.182258 * m_per_min + 0.000104 * m_per_min**2
    sustainable_share = 0.8 + 0.1894393 * exp(-0.012778 * minutes) + 0.2989558 * exp(-0.1932605 * minutes)
    return oxygen_cost / sustainable_share


def time_at_vdot(value: float, distance_m: float) -> float:
    """Inverts `vdot` by bisection, to a hundredth of a second."""
    fast_s = distance_m / 12  # 12 m/s is faster than any race
    slow_s = distance_m * 3  # 50 min a km is slower than any
    while slow_s - fast_s > 0.01:
        middle_s = (fast_s + slow_s) / 2
        if vdot(distance_m, middle_s) > value:
            fast_s = middle_s
        else:
            slow_s = middle_s
    return fast_s


def vickers_vertosick(best: Effort, shorter: Effort | None, weekly_m: float) -> float:
    """Returns a marathon time by their 2016 models, from one race or two. It is never faster than Riegel's."""
    tens_of_miles = weekly_m / MILE_M / 10
    if shorter:
        own_exponent = log(best.time_s / shorter.time_s) / log(best.distance_m / shorter.distance_m)
        exponent = 1.4510756 - 0.23797948 * own_exponent - 0.01410023 * tens_of_miles
        time_s = riegel(best, MARATHON_M, exponent)
    else:
        riegel_s = riegel(best, MARATHON_M, MARATHON_MODEL_EXPONENT)
        m_per_s = 0.16018617 + 0.83076202 * MARATHON_M / riegel_s + 0.06423826 * tens_of_miles
        time_s = MARATHON_M / m_per_s
    return max(time_s, riegel(best, MARATHON_M))


def _is_recent_road_race(effort: Effort, today: date) -> bool:
    return effort.is_race and not effort.is_on_trails and (today - effort.day).days <= RECENT_DAYS


def _from_best_race(distance_m: float, best: Effort) -> Prediction:
    riegel_s = riegel(best, distance_m)
    vdot_s = time_at_vdot(vdot(best.distance_m, best.time_s), distance_m)
    fast_share, slow_share = ROAD_RANGE
    return Prediction(
        time_s=riegel_s,
        fast_s=fast_share * min(riegel_s, vdot_s),
        slow_s=slow_share * max(riegel_s, vdot_s),
        method="Riegel and VDOT",
        rests_on=(best,),
    )


def _second_race(races: Sequence[Effort], best: Effort) -> Effort | None:
    """Returns the last race that is clearly of another distance than the best, and was run about as well."""
    for race in reversed(races):
        is_another_distance = abs(log(race.distance_m / best.distance_m)) > OTHER_DISTANCE_LOG_RATIO
        if is_another_distance and race.time_s < AS_WELL_RUN_BELOW * riegel(best, race.distance_m):
            return race
    return None


def _from_marathon_model(distance_m: float, best: Effort, second: Effort | None, weekly_m: float) -> Prediction:
    if second is None:
        used = [best]
        marathon_s = vickers_vertosick(best, None, weekly_m)
    else:
        used = sorted([best, second], key=lambda race: race.distance_m)
        shorter, longer = used
        marathon_s = vickers_vertosick(longer, shorter, weekly_m)
    time_s = marathon_s * (distance_m / MARATHON_M) ** MARATHON_MODEL_EXPONENT
    return Prediction(
        time_s=time_s,
        fast_s=time_s * (1 - MARATHON_SPREAD),
        slow_s=time_s * (1 + MARATHON_SPREAD),
        method="Vickers-Vertosick",
        rests_on=tuple(used),
    )


def _from_comparable(race: Effort, efforts: Sequence[Effort]) -> Prediction | None:
    least_effort_m = COMPARABLE_SIZE_FROM * race.effort_m
    least_steepness = COMPARABLE_STEEPNESS_FROM * race.steepness
    alike = [effort for effort in efforts if effort.effort_m >= least_effort_m and effort.steepness >= least_steepness]
    if not alike:
        return None
    biggest = sorted(alike, key=lambda effort: -effort.effort_m)[:MOST_COMPARABLE_EFFORTS]
    times_s = [effort.time_s * (race.effort_m / effort.effort_m) ** TRAIL_EXPONENT for effort in biggest]
    fast_share, slow_share = TRAIL_RANGE
    return Prediction(
        time_s=sum(times_s) / len(times_s),
        fast_s=fast_share * min(times_s),
        slow_s=slow_share * max(times_s),
        method="comparable efforts",
        rests_on=tuple(biggest),
    )

"""A range for the finish time, from efforts that the athlete has really made."""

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
from stridewatch.domain.workout.title import MARATHON_M

RECENT_DAYS = 90
TRAIL_M_PER_KM = 20
MARATHON_MODEL_FROM_M = 35_000
MARATHON_SPREAD = 0.065  # the model's published error of 15 min, on a time near four hours
# Conventions.
ROAD_RANGE, TRAIL_RANGE, TRAIL_EXPONENT = (0.98, 1.03), (0.9, 1.2), 1.15
COMPARABLE_FROM = 0.45  # of the race's effort distance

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
    """Where road formulas do not carry over."""
    return distance_m > LONGEST_ROAD_RACE_M or 1000 * climb_m / distance_m >= TRAIL_M_PER_KM


def efforts_in(runs: Sequence[Session], raced: Sequence[Session]) -> list[Effort]:
    """`raced` are those that fulfilled a race on the calendar."""
    return [
        Effort(
            run.day,
            run.distance_m,
            run.race_s,
            run.climb_m or 0,
            run.is_race or run in raced or bool(_ALL_OUT.search(run.name)),
        )
        for run in runs
        if run.distance_m and run.distance_m >= 1500 and run.race_s >= record_s(run.distance_m)
    ]


def riegel(effort: Effort, distance_m: float, exponent: float = 1.06) -> float:
    return float(effort.time_s * (distance_m / effort.distance_m) ** exponent)


def vdot(distance_m: float, time_s: float) -> float:
    """Daniels and Gilbert 1979."""
    minutes = time_s / 60
    speed = distance_m / minutes
    share = 0.8 + 0.1894393 * exp(-0.012778 * minutes) + 0.2989558 * exp(-0.1932605 * minutes)
    return (-4.60 + 0.182258 * speed + 0.000104 * speed**2) / share


def time_at_vdot(value: float, distance_m: float) -> float:
    fast, slow = distance_m / 12, distance_m * 3
    while slow - fast > 0.01:
        middle = (fast + slow) / 2
        fast, slow = (middle, slow) if vdot(distance_m, middle) > value else (fast, middle)
    return fast


def vickers_vertosick(best: Effort, shorter: Effort | None, weekly_m: float) -> float:
    """Their 2016 marathon models, from one race or two. Never faster than Riegel."""
    tens_of_miles = weekly_m / MILE_M / 10
    if shorter:
        k = log(best.time_s / shorter.time_s) / log(best.distance_m / shorter.distance_m)
        time_s = riegel(best, MARATHON_M, 1.4510756 - 0.23797948 * k - 0.01410023 * tens_of_miles)
    else:
        speed = 0.16018617 + 0.83076202 * MARATHON_M / riegel(best, MARATHON_M, 1.07) + 0.06423826 * tens_of_miles
        time_s = MARATHON_M / speed
    return max(time_s, riegel(best, MARATHON_M))


def predict(
    distance_m: float, climb_m: float, efforts: Sequence[Effort], weekly_m: float, today: date
) -> Prediction | None:
    if is_trail(distance_m, climb_m):
        return _from_comparable(Effort(today, distance_m, 0, climb_m), efforts)
    races = [e for e in efforts if e.is_race and not e.is_on_trails and (today - e.day).days <= RECENT_DAYS]
    if not races:
        return None
    best = max(races, key=lambda race: vdot(race.distance_m, race.time_s))
    if distance_m < MARATHON_MODEL_FROM_M:
        times = riegel(best, distance_m), time_at_vdot(vdot(best.distance_m, best.time_s), distance_m)
        return Prediction(times[0], ROAD_RANGE[0] * min(times), ROAD_RANGE[1] * max(times), "Riegel and VDOT", (best,))
    # The second race must be clearly another distance, and one that was run about as well.
    others = [
        e
        for e in races
        if abs(log(e.distance_m / best.distance_m)) > 0.5 and e.time_s < 1.08 * riegel(best, e.distance_m)
    ]
    used = sorted([best, *others[-1:]], key=lambda race: race.distance_m)
    time_s = vickers_vertosick(used[-1], used[0] if used[1:] else None, weekly_m) * (distance_m / MARATHON_M) ** 1.07
    return Prediction(
        time_s, time_s * (1 - MARATHON_SPREAD), time_s * (1 + MARATHON_SPREAD), "Vickers-Vertosick", tuple(used)
    )


def _from_comparable(race: Effort, efforts: Sequence[Effort]) -> Prediction | None:
    steepness = race.climb_m / race.distance_m
    alike = [
        e
        for e in efforts
        if e.effort_m >= COMPARABLE_FROM * race.effort_m and e.climb_m / e.distance_m >= 0.4 * steepness
    ]
    if not (used := sorted(alike, key=lambda effort: -effort.effort_m)[:2]):
        return None
    times = [effort.time_s * (race.effort_m / effort.effort_m) ** TRAIL_EXPONENT for effort in used]
    return Prediction(
        sum(times) / len(times),
        TRAIL_RANGE[0] * min(times),
        TRAIL_RANGE[1] * max(times),
        "comparable efforts",
        tuple(used),
    )

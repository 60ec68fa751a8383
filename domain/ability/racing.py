"""Tells races from training. Most runners mark none, and half of those that are marked were not raced."""

import re
from collections import deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from math import exp
from typing import Self

from stridewatch.domain.ability.measures import flat_speed, lap_speed, speed
from stridewatch.domain.ability.performance import (
    FIVE_K_M,
    SHORTEST_M,
    TEN_K_M,
    Performance,
    fastest_stretch,
    standard_distance_m,
)
from stridewatch.domain.ability.usual import (
    BRISK_SPEED,
    FAST_SPEED,
    HARD_PULSE,
    RAISED_PULSE,
    STEADY_PULSE,
    Figures,
    is_below,
    pulse_share,
)
from stridewatch.domain.core.days import HOUR_S
from stridewatch.domain.training.event import RACES, WORKOUT, Event
from stridewatch.domain.training.evidence import YEAR
from stridewatch.domain.training.session import Session
from stridewatch.domain.workout.race_name import HALF_MARATHON_M, MARATHON_M

# How far under the best of a year an unmarked race may be, in level. Short runs are often run fast in training.
NEAR_THE_BEST = {FIVE_K_M: 0.03, TEN_K_M: 0.04, HALF_MARATHON_M: 0.12}
MOST_CLOCK_PER_MOVING_IN_A_RACE = 1.03
JOGGED_BELOW = 0.85  # of the race's speed
LARGEST_PART = 0.95
MOST_SLOW_S = 6 * 60
RACED_FROM_OF_THE_PEAK = 0.85
ALWAYS_DRAINING_S = 2.5 * HOUR_S  # a race this long is run at a usual pace and pulse
NO_TRAINING_RUN_FROM_M = 75_000

_NAMES_TRAINING = re.compile(r"easy|tempo|threshold|interval|long run|workout|progression", re.IGNORECASE)
_PARKRUN = re.compile(r"park ?run", re.IGNORECASE)
_NAMES_A_RACE = re.compile(r"time trial|all[- ]out|\brace\b(?![- ]?(?:pace|prep|week|sim))", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class CalendarDays:
    """These are the days that have a race on the calendar, and those that have a run."""

    races: frozenset[date] = frozenset()
    workouts: frozenset[date] = frozenset()

    @classmethod
    def of(cls, events: Sequence[Event], run_sports: Collection[str]) -> Self:
        return cls(
            races=frozenset(event.day for event in events if event.category in RACES),
            workouts=frozenset(
                event.day for event in events if event.category == WORKOUT and event.sport in run_sports
            ),
        )


NO_CALENDAR = CalendarDays()


def is_named_a_race(run: Session, performance: Performance | None = None) -> bool:
    """A parkrun is 5 km. A longer run of that name only took one in."""
    if _PARKRUN.search(run.name):
        return performance is None or standard_distance_m(performance.distance_m) == FIVE_K_M
    return bool(_NAMES_A_RACE.search(run.name))


def race_within(run: Session, usual: Figures) -> Performance | None:
    """Finds the race in a recording that also holds its warm-up or cool-down."""
    fastest = fastest_stretch(run, SHORTEST_M)
    if not (fastest and usual.m_s and run.distance_m and run.moving_s):
        return None
    jogged_below_m_s = max(usual.m_s, JOGGED_BELOW * fastest.distance_m / fastest.time_s)
    raced = [number for number, lap in enumerate(run.laps) if lap_speed(lap) >= jogged_below_m_s]
    laps = run.laps[raced[0] : raced[-1] + 1] if raced else ()
    distance_m, time_s = sum(lap.distance_m or 0 for lap in laps), sum(lap.moving_s for lap in laps)
    # A marathon that ends in a shuffle has slow laps too, but no warm-up.
    is_a_part = (
        SHORTEST_M <= distance_m <= LARGEST_PART * run.distance_m and standard_distance_m(run.distance_m) is None
    )
    return Performance(run.day, distance_m, time_s) if is_a_part and standard_distance_m(distance_m) else None


def may_be_a_race_at_an_easy_effort(run: Session, usual: Figures) -> bool:
    """It may if it was very long, or so hilly that the clock hides the effort."""
    flat_m_s = flat_speed(run)
    is_brisk = bool(flat_m_s and usual.flat_m_s and flat_m_s >= BRISK_SPEED * usual.flat_m_s)
    return is_brisk or (run.moving_s or 0) >= ALWAYS_DRAINING_S


def is_too_far_for_training(run: Session) -> bool:
    return (run.distance_m or 0) >= NO_TRAINING_RUN_FROM_M and speed(run) is not None


def shows_a_race(
    run: Session, performance: Performance, usual: Figures, best_level: float | None, is_planned: bool
) -> bool:
    """An unmarked race is a standard distance, run hard from start to finish and near the best of a year."""
    standard_m = standard_distance_m(performance.distance_m)
    if not (standard_m and usual.flat_m_s and run.moving_s and best_level):
        return False
    pulse = pulse_share(run, usual)
    over_usual = exp(performance.level) / usual.flat_m_s
    if standard_m == MARATHON_M:
        return over_usual >= 1 or pulse is None or pulse >= RAISED_PULSE

    is_training = is_planned or bool(_NAMES_TRAINING.search(run.name))
    is_short = standard_m < HALF_MARATHON_M
    has_stops = performance.time_s > MOST_CLOCK_PER_MOVING_IN_A_RACE * run.moving_s
    if (
        (is_training and is_short)
        or has_stops
        or _has_slow_laps(run, usual)
        or is_below(RACED_FROM_OF_THE_PEAK, run, usual)
    ):
        return False
    least_speed, least_pulse = (FAST_SPEED, HARD_PULSE) if is_short or is_training else (BRISK_SPEED, STEADY_PULSE)
    is_hard = over_usual >= least_speed and pulse >= least_pulse if pulse else over_usual >= least_speed * BRISK_SPEED
    return is_hard and performance.level >= best_level - NEAR_THE_BEST[standard_m]


def _has_slow_laps(run: Session, usual: Figures) -> bool:
    """A warm-up or recoveries make it a workout."""
    slow_s = sum(lap.moving_s for lap in run.laps if lap_speed(lap) < (usual.m_s or 0))
    return slow_s >= MOST_SLOW_S


class BestOfAYear:
    def __init__(self) -> None:
        self._unbeaten: deque[Performance] = deque()  # by anything since, so the oldest is the best

    def add(self, performance: Performance) -> None:
        while self._unbeaten and self._unbeaten[-1].level <= performance.level:
            self._unbeaten.pop()
        self._unbeaten.append(performance)

    def best_level(self, day: date) -> float | None:
        while self._unbeaten and day - self._unbeaten[0].day > YEAR:
            self._unbeaten.popleft()
        return self._unbeaten[0].level if self._unbeaten else None

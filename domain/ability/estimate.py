"""Sums up two years of running in the few figures that a prediction rests on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from heapq import nlargest
from math import exp, log
from statistics import fmean, median
from typing import Self

from stridewatch.domain.ability.bests import Best, bests
from stridewatch.domain.ability.effort import Effort, Judged
from stridewatch.domain.ability.measures import pulse
from stridewatch.domain.ability.performance import (
    MEASURED_SHARES,
    SHORTEST_M,
    TEN_K_M,
    TWO_YEARS,
    Performance,
    fastest_stretch,
    standard_distance_m,
)
from stridewatch.domain.ability.usual import FAST_SPEED
from stridewatch.domain.core.days import DAY, WEEK, Days
from stridewatch.domain.training.evidence import YEAR
from stridewatch.domain.workout.race_name import HALF_MARATHON_M, MARATHON_M

# These were chosen on the races of docs/figures.md.
BEST_OF = 3
LEVEL_LOST_A_YEAR = 0.03
CREDIT_FOR_LENGTH = 0.04  # few long runs are run as near the limit as short ones
EVERYDAY_WITHIN = 90 * DAY
EVERYDAY_FADES_IN = 42 * DAY
RECENT_WEEKS = 8
SEASON_WEEKS = 26
STEEPEST = 0.04  # as a share of the distance. A steeper run says little about the road.
ALL_OUT_PULSE = 0.95  # of the runner's hard pulse
HARD_PULSE_RANK = 0.95  # among the mean pulses of a year's runs
FEWEST_PULSES = 10

# These are conventions.
HELD_BACK_IN_A_WORKOUT = 0.05  # a tempo is run at the pace of a race over twice as long
JOGGED_FROM = 0.1  # in level, under the best of a year
TEMPO_LENGTHS_M = (SHORTEST_M, 3950, 4950, 5950, 7900, 9900, 14_800)
LATELY = 6 * WEEK
FEWEST_RUNS = 6
SHORTEST_HISTORY = 2 * WEEK
LONGEST_ROAD_M = 1.05 * MARATHON_M
TESTED_FOR = SEASON_WEEKS * WEEK


@dataclass(frozen=True, slots=True)
class Training:
    """This is how the running stood on one day."""

    best: float  # the level of the best three efforts
    everyday: float  # the level of the median run
    recent_km: float  # a week, over eight weeks
    season_km: float  # a week, over half a year


@dataclass(frozen=True, slots=True)
class PastRace:
    result: Performance
    training: Training  # before it
    was_all_out: bool


@dataclass(frozen=True, slots=True)
class Ability:
    day: date
    training: Training
    races: tuple[PastRace, ...]  # by day
    best_effort: Performance
    lately: tuple[Performance, ...]  # of six weeks, each better than any longer one
    runs: int  # that could be used
    longest_m: float  # of half a year
    last_run: date
    is_tested: bool  # by a race or a long hard effort, in half a year


def merit(performance: Performance) -> float:
    """This is what a fresh performance counts for among the best efforts."""
    return performance.level + CREDIT_FOR_LENGTH * log(performance.distance_m / TEN_K_M)


@dataclass(frozen=True, slots=True)
class _RoadRun:
    judged: Judged
    whole: Performance
    level: float
    best_part: Performance  # the tempo inside a workout, or else the whole
    held_back: float  # in that part
    fresh_merit: float

    @classmethod
    def of(cls, judged: Judged, whole: Performance) -> Self:
        part = _best_part(judged, whole)
        held_back = 0 if part is whole else HELD_BACK_IN_A_WORKOUT
        return cls(judged, whole, whole.level, part, held_back, merit(part) + held_back)

    def merit(self, day: date) -> float:
        return self.fresh_merit - LEVEL_LOST_A_YEAR * (day - self.whole.day).days / YEAR.days


@dataclass(frozen=True)
class Logbook:
    """It holds the athlete's runs by their start, and gives their ability on any day from the runs before it."""

    runs: Sequence[Judged]
    unread: Sequence[date] = ()  # the day of each activity that may be a run, in order

    @cached_property
    def _days(self) -> list[date]:
        return [one.run.day for one in self.runs]

    @cached_property
    def _road_runs(self) -> list[_RoadRun]:
        performances = ((one, one.performance) for one in self.runs)
        return [_RoadRun.of(one, whole) for one, whole in performances if whole and whole.steepness < STEEPEST]

    @cached_property
    def _road_days(self) -> list[date]:
        return [run.whole.day for run in self._road_runs]

    @cached_property
    def _past_races(self) -> list[PastRace]:
        races = []
        for run in filter(_is_a_road_race, self._road_runs):
            course_m = standard_distance_m(run.whole.distance_m) or run.whole.distance_m
            day = run.whole.day
            if training := self._training(day) or self._training(day + DAY):
                races.append(PastRace(replace(run.whole, distance_m=course_m), training, self._was_all_out(run)))
        return races

    def during(self, days: Days) -> Sequence[Judged]:
        return days.of(self.runs, self._days)

    @cached_property
    def bests(self) -> dict[str, Best]:
        """Gives the best that each run set when it was run, by the run's ref."""
        return dict(bests(self.runs))

    @cached_property
    def _abilities(self) -> dict[date, Ability | None]:
        return {}

    def ability(self, day: date) -> Ability | None:
        """A history that is too thin or too old gives none."""
        if day not in self._abilities:
            self._abilities[day] = self._ability(day)
        return self._abilities[day]

    def _ability(self, day: date) -> Ability | None:
        two_years = Days.before(day, TWO_YEARS.days)
        runs = self._road(two_years)
        races = tuple(race for race in self._past_races if race.result.day in two_years)
        training = self._training(day)
        if training is None:
            return None
        is_thin = len(runs) < FEWEST_RUNS or runs[-1].whole.day - runs[0].whole.day < SHORTEST_HISTORY
        if is_thin and not any(race.was_all_out for race in races):
            return None
        season = Days.before(day, TESTED_FOR.days)
        return Ability(
            day=day,
            training=training,
            races=races,
            best_effort=max(runs, key=lambda run: run.merit(day)).best_part,
            lately=_unbeaten(self._road(Days.before(day, LATELY.days))),
            runs=len(runs),
            longest_m=max(one.run.distance_m or 0 for one in self.during(season)),
            last_run=self.during(season)[-1].run.day,
            is_tested=any(_is_a_test(run) for run in self._road(season)),
        )

    def _road(self, days: Days) -> Sequence[_RoadRun]:
        return days.of(self._road_runs, self._road_days)

    def _training(self, day: date) -> Training | None:
        lately = self._road(Days.before(day, EVERYDAY_WITHIN.days))
        if not lately:
            return None
        lately = [run for run in lately if run.judged.effort is not Effort.RACE] or lately
        merits = (run.merit(day) for run in self._road(Days.before(day, TWO_YEARS.days)))
        weighted = [
            (run.level, run.whole.distance_m * exp((run.whole.day - day) / EVERYDAY_FADES_IN)) for run in lately
        ]
        return Training(
            best=fmean(nlargest(BEST_OF, merits)),
            everyday=_weighted_median(weighted),
            recent_km=self._weekly_km(day, RECENT_WEEKS),
            season_km=self._weekly_km(day, SEASON_WEEKS),
        )

    def _weekly_km(self, day: date, weeks: int) -> float:
        """The weeks before the history began are unknown, and a run of unknown length counts as a median one."""
        days = Days(max(day - weeks * WEEK, self._days[0]), day - DAY)
        runs = self.during(days)
        known_m = [one.run.distance_m for one in runs if one.run.distance_m]
        if not known_m:
            return 0
        unknown = len(runs) - len(known_m) + len(days.of(self.unread, self.unread))
        return (sum(known_m) + unknown * median(known_m)) / 1000 / (max(len(days), SHORTEST_HISTORY.days) / 7)

    def _was_all_out(self, run: _RoadRun) -> bool:
        """It was not if the pulse stayed low, or if a short race was far slower than the runner can go."""
        year = self._road(Days.before(run.whole.day, YEAR.days))
        best_level = max((other.level for other in year), default=run.level)
        if run.whole.distance_m < HALF_MARATHON_M * MEASURED_SHARES[0] and run.level < best_level - JOGGED_FROM:
            return False
        is_the_whole_run = run.whole.distance_m == run.judged.run.distance_m
        beats = pulse(run.judged.run) if is_the_whole_run else None
        pulses = sorted(filter(None, (pulse(other.judged.run) for other in year)))
        if beats is None or len(pulses) < FEWEST_PULSES:
            return True
        return beats >= ALL_OUT_PULSE * pulses[int(HARD_PULSE_RANK * (len(pulses) - 1))]


def _is_a_road_race(run: _RoadRun) -> bool:
    """A marathon counts whether it looked like a race or not, since one that went badly does not."""
    is_a_race = run.judged.effort is Effort.RACE or standard_distance_m(run.whole.distance_m) == MARATHON_M
    return is_a_race and run.judged.run.sport != "TrailRun" and run.whole.distance_m <= LONGEST_ROAD_M


def _best_part(one: Judged, whole: Performance) -> Performance:
    if one.effort is not Effort.WORKOUT:
        return whole
    parts = filter(None, (fastest_stretch(one.run, least_m) for least_m in TEMPO_LENGTHS_M))
    best = max(parts, key=merit, default=whole)
    is_a_part = best.distance_m < MEASURED_SHARES[0] * whole.distance_m
    return best if is_a_part and merit(best) + HELD_BACK_IN_A_WORKOUT > merit(whole) else whole


def _unbeaten(runs: Sequence[_RoadRun]) -> tuple[Performance, ...]:
    """Each is given as it could have been raced."""
    raced = (replace(run.best_part, time_s=run.best_part.time_s / exp(run.held_back), climb_m=0) for run in runs)
    kept: list[Performance] = []
    for part in sorted(raced, key=lambda part: -part.distance_m):
        if not kept or part.level > kept[-1].level:
            kept.append(part)
    return tuple(kept)


def _is_a_test(run: _RoadRun) -> bool:
    """Repeats with rests between them test nothing that a prediction can use."""
    effort, usual_m_s = run.judged.effort, run.judged.usual.m_s
    if effort is Effort.WORKOUT and usual_m_s:
        return run.best_part.distance_m / run.best_part.time_s >= FAST_SPEED * usual_m_s
    return effort is Effort.RACE


def _weighted_median(weighted: Sequence[tuple[float, float]]) -> float:
    left = sum(weight for _, weight in weighted) / 2
    for value, weight in sorted(weighted):
        left -= weight
        if left <= 0:
            return value
    raise AssertionError("the weights add up to twice their half")

"""Lays out one week of a new plan on the runner's days. The figures are coaching conventions."""

from collections.abc import Sequence
from dataclasses import replace

from stridewatch.domain.plan.build.brief import Brief
from stridewatch.domain.plan.build.progression import Volume
from stridewatch.domain.plan.repair.resize import (
    new_goal_race,
    new_run,
    resized,
    round_down,
    with_runs,
)
from stridewatch.domain.plan.rules.limits import SHARE_FROM_M
from stridewatch.domain.plan.week import Run, Week
from stridewatch.domain.training.athlete import Level
from stridewatch.domain.workout.kind import Kind

SHORTEST_RUN_M = 2000  # for a beginner, this is a real run
LEAST_PER_DAY_M = 1.3 * SHORTEST_RUN_M  # a week with less than this for each day uses fewer days
SHORTEST_HARD_RUN_M = 4000
BEGINNER_EASY_WEEKS = 2  # a beginner's plan opens with so many weeks without a hard run
TWO_HARD_RUNS_FROM_DAYS = 4  # besides the long run's day, and only at advanced level

# Every second week, an ultra runner learns to run on tired legs with two long days in a row.
TWO_LONG_DAYS_ABOVE_M = 20_000  # of the long run
FIRST_LONG_DAY_WEIGHT = 1.6  # against 1 for an ordinary day

LONGEST_IN_RACE_WEEK_M = 10_000
LONGEST_ON_RACE_EVE_M = 4000
RACE_EVE_WEIGHT = 0.4  # against 1 for an ordinary day
LIGHT_DAYS_BEFORE_A_RACE = 3
SHARPENER_DAYS_BEFORE = 3  # race week's hard run is at least so long before the race


def training_week(brief: Brief, number: int, volume: Volume, long_m: float) -> Week:
    week = Week(number=number, runs=())
    step_m = _step_m(brief)
    days = _days_for(brief, volume.distance_m)
    *other_days, long_day = days
    average_m = volume.distance_m / len(days)
    long_m = max(step_m, round_down(max(long_m, average_m), step_m))

    kinds = dict.fromkeys(other_days, Kind.EASY)
    weights = dict.fromkeys(other_days, 1.0)
    hard_days = [] if _is_all_easy(brief, number, volume) else _hard_days(brief, other_days, long_day)
    for day in hard_days:
        kinds[day] = Kind.HARD
    eve = long_day - 1
    eve_is_usable = eve in other_days and eve - 1 not in hard_days
    if eve_is_usable and _wants_two_long_days(brief, number, volume, long_m):
        kinds[eve] = Kind.LONG
        weights[eve] = FIRST_LONG_DAY_WEIGHT

    distances_m = _spread(volume.distance_m - long_m, weights, longest_m=long_m, step_m=step_m)
    runs = [_run(week, day, kinds[day], distance_m) for day, distance_m in distances_m.items()]
    runs.append(new_run(week, long_day, Kind.LONG, round(long_m)))
    return replace(week, runs=tuple(runs))


def race_week(brief: Brief, volume_m: float, has_run_hard: bool) -> Week:
    week = Week(number=brief.weeks, runs=(), is_race_week=True)
    step_m = _step_m(brief)
    race_day = brief.day_of_the_race
    eve = race_day - 1
    most_days = max(1, int(volume_m // SHORTEST_RUN_M))
    days = [day for day in brief.run_days if day < race_day][:most_days]

    weights = {day: RACE_EVE_WEIGHT if day == eve else 1 for day in days}
    distances_m = _spread(volume_m, weights, longest_m=LONGEST_IN_RACE_WEEK_M, step_m=step_m)
    if eve in distances_m:
        distances_m[eve] = min(distances_m[eve], round_down(LONGEST_ON_RACE_EVE_M, step_m))

    sharpener_day = _sharpener_day(brief, days) if has_run_hard else None
    runs = []
    for day, distance_m in distances_m.items():
        kind = Kind.HARD if day == sharpener_day else Kind.EASY
        runs.append(_run(week, day, kind, distance_m))
    runs.append(new_goal_race(week, race_day, brief.race_m))
    return replace(week, runs=tuple(runs))


def eased_for_the_race(brief: Brief, week: Week) -> Week:
    """Lightens the end of the week before race week, which holds the last days before a race early in the week."""

    def eased(run: Run) -> Run:
        days_left = 7 + brief.day_of_the_race - run.day
        if days_left > LIGHT_DAYS_BEFORE_A_RACE:
            return run
        longest_m = LONGEST_ON_RACE_EVE_M if days_left == 1 else LONGEST_IN_RACE_WEEK_M
        distance_m = min(run.distance_m, round_down(longest_m, _step_m(brief)))
        return replace(resized(run, distance_m), kind=Kind.EASY)

    return with_runs(week, map(eased, week.runs))


def _step_m(brief: Brief) -> float:
    """A new plan is written in half kilometres or half miles."""
    return brief.units.metres / 2


def _run(week: Week, day: int, kind: Kind, distance_m: int) -> Run:
    if kind is Kind.HARD and distance_m < SHORTEST_HARD_RUN_M:
        kind = Kind.EASY
    return new_run(week, day, kind, distance_m)


def _days_for(brief: Brief, volume_m: float) -> list[int]:
    """Picks as many days as the volume can fill, evenly spaced, and counting back from the long run's day."""
    latest_first = brief.run_days[::-1]
    available = len(latest_first)
    count = max(1, min(available, int(volume_m // LEAST_PER_DAY_M)))
    return sorted(latest_first[round(index * available / count)] for index in range(count))


def _is_all_easy(brief: Brief, number: int, volume: Volume) -> bool:
    is_just_starting = brief.level is Level.BEGINNER and number <= BEGINNER_EASY_WEEKS
    return volume.is_cutback or is_just_starting or volume.distance_m < SHARE_FROM_M


def _hard_days(brief: Brief, days: Sequence[int], long_day: int) -> list[int]:
    wanted = 2 if brief.level is Level.ADVANCED and len(days) >= TWO_HARD_RUNS_FROM_DAYS else 1
    chosen: list[int] = []
    for day in days:
        is_crowded = any(_are_neighbours(day, key_day) for key_day in (long_day, *chosen))
        if len(chosen) < wanted and not is_crowded:
            chosen.append(day)
    return chosen


def _are_neighbours(day: int, other: int) -> bool:
    """Sunday and Monday are neighbours too."""
    return (day + 1) % 7 == other or (other + 1) % 7 == day


def _wants_two_long_days(brief: Brief, number: int, volume: Volume, long_m: float) -> bool:
    if not brief.is_for_an_ultra or brief.level is Level.BEGINNER:
        return False
    return volume.is_building and number % 2 == 1 and long_m > TWO_LONG_DAYS_ABOVE_M


def _sharpener_day(brief: Brief, days: Sequence[int]) -> int | None:
    """Picks the day for race week's one hard run. It is never Monday, which may follow a long run."""
    if brief.level is Level.BEGINNER or brief.is_for_an_ultra:
        return None
    latest = brief.day_of_the_race - SHARPENER_DAYS_BEFORE
    return next((day for day in days if 0 < day <= latest), None)


def _spread(total_m: float, weights: dict[int, float], longest_m: float, step_m: float) -> dict[int, int]:
    """Deals the total out to the days by their weights, one step at a time. No day gets more than `longest_m`."""
    steps = dict.fromkeys(weights, 0)
    total_steps = int(total_m / step_m + 1e-6)  # the nudge keeps 2.9999999 from becoming 2
    most_m = longest_m + 1  # it was rounded to whole metres
    for _ in range(total_steps):
        roomy = [day for day in steps if (steps[day] + 1) * step_m <= most_m]
        if not roomy:
            break
        furthest_behind = min(roomy, key=lambda day: (steps[day] + 1) / weights[day])
        steps[furthest_behind] += 1
    return {day: round(count * step_m) for day, count in steps.items() if count}

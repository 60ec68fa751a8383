"""A plan from a race, a starting volume and the days that the runner has. The figures are coaching conventions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from stridewatch.domain.core.days import Blocked
from stridewatch.domain.core.units import Units
from stridewatch.domain.plan.repair.ladder import MOST_POINTS_OVER
from stridewatch.domain.plan.repair.resize import (
    SHORTEST_RUN_M,
    capped,
    down,
    new_run,
    resized,
    room_m,
    trimmed,
    with_runs,
)
from stridewatch.domain.plan.repair.search import repair
from stridewatch.domain.plan.rules.load import FREE_RISE_M, LIMITS, SHARE_FROM_M, long_run_allowed_after, share_limit
from stridewatch.domain.plan.rules.race import race_class
from stridewatch.domain.plan.week import LONGEST_ROAD_RACE_M, Plan, Run, Week
from stridewatch.domain.training.athlete import Level
from stridewatch.domain.workout.kind import Kind

RUN_WALK_START_M = 8000
CUTBACK_EVERY, CUTBACK_SHARE = 4, 0.75
LONG_RUN_STEP_M = 2000
LONGEST_BEFORE_A_RACE_M = {1: 4000, 2: 10_000, 3: 10_000}  # by the days that are left
LEVEL_VOLUME = {Level.BEGINNER: 0.85, Level.INTERMEDIATE: 1.0, Level.ADVANCED: 1.3}


@dataclass(frozen=True, slots=True)
class Recipe:
    up_to_m: float  # of race
    taper: tuple[float, ...]  # shares of the peak, race week last
    long_run_m: int
    peak_m: int  # for an intermediate runner


RECIPES = (
    Recipe(7100, (0.5,), 10_000, 32_000),
    Recipe(14_500, (0.5,), 14_000, 42_000),
    Recipe(29_800, (0.7, 0.45), 20_000, 54_000),
    Recipe(LONGEST_ROAD_RACE_M, (0.8, 0.65, 0.4), 32_000, 76_000),
    Recipe(60_000, (0.8, 0.6, 0.3), 34_000, 80_000),
    Recipe(90_000, (0.8, 0.6, 0.3), 42_000, 92_000),
    Recipe(float("inf"), (0.8, 0.6, 0.25), 50_000, 110_000),
)


@dataclass(frozen=True, slots=True)
class Brief:
    race_m: float
    weeks: int
    current_m: float
    level: Level
    days: Sequence[int]  # with Monday as 0
    longest_m: float | None = None  # the longest recent run
    race_day: int | None = None  # None: the last of the days
    units: Units = Units.KM

    @property
    def recipe(self) -> Recipe:
        return next(recipe for recipe in RECIPES if self.race_m <= recipe.up_to_m)

    @property
    def day_of_the_race(self) -> int:
        return self.run_days[-1] if self.race_day is None else self.race_day

    @property
    def taper(self) -> tuple[float, ...]:
        """Before a race on Monday or Tuesday, the week before is race week to the legs."""
        shares = self.recipe.taper + self.recipe.taper[-1:] * (self.day_of_the_race < 2)
        return shares[-max(1, self.weeks - 1) :]

    @property
    def run_days(self) -> list[int]:
        days = sorted(set(self.days))
        return days[1:] if len(days) == 7 and self.level is not Level.ADVANCED else days


def build(brief: Brief) -> Plan:
    blocked = Blocked(frozenset(range(7)).difference(brief.days))
    empty = Plan((), brief.level, brief.units, brief.race_m, current_m=brief.current_m, blocked=blocked)
    volumes = list(_volumes(brief))
    long_runs = _long_runs(brief, volumes, empty, reach=True)
    if max(long_runs, default=0) < race_class(brief.race_m).long_run_m:
        long_runs = _long_runs(brief, volumes, empty, reach=False)  # the time is too short, so nothing is stretched
    weeks = [
        _week(brief, number, volume, long_m)
        for number, (volume, long_m) in enumerate(zip(volumes, long_runs, strict=False), 1)
    ]
    has_run_hard = any(week.hard_days for week in weeks)
    plan = replace(empty, weeks=[*weeks, _race_week(brief, volumes[-1].distance_m, has_run_hard)])
    return _fresh_for_the_race(repair(_without_jumps(plan)).plan, brief)


def _fresh_for_the_race(plan: Plan, brief: Brief) -> Plan:
    """The last days before a race early in the week lie in the week before."""

    def eased(run: Run) -> Run:
        if (most_m := LONGEST_BEFORE_A_RACE_M.get(7 + brief.day_of_the_race - run.day)) is None:
            return run
        return replace(resized(run, min(run.distance_m, down(most_m, brief.units.metres / 2))), kind=Kind.EASY)

    return plan.with_weeks(with_runs(week, map(eased, week.runs)) for week in plan.weeks[-2:-1])


def _without_jumps(plan: Plan) -> Plan:
    """Rounding can put a week just over a limit."""
    for number in range(1, len(plan.weeks) + 1):
        week, best_m = plan.week(number), plan.best_long_run_m(number - 1)
        week = capped(plan, week, long_run_allowed_after(best_m)) if best_m else week
        plan = plan.with_weeks([trimmed(plan, week, room_m(plan, week), keep_long=True)])
    return plan


@dataclass(frozen=True, slots=True)
class _Volume:
    distance_m: float
    is_building: bool = False
    is_cutback: bool = False


def _volumes(brief: Brief) -> Iterator[_Volume]:
    recipe, runs, taper = brief.recipe, len(brief.run_days), brief.taper
    building = brief.weeks - len(taper)
    capacity_m = recipe.long_run_m * (1 + (runs - 1) * (1 if runs == 2 else 0.75))
    capacity_m = min(capacity_m, SHARE_FROM_M - 1000) if runs == 1 else capacity_m
    ceiling_m = min(capacity_m, max(brief.current_m, recipe.peak_m * LEVEL_VOLUME[brief.level]))
    highest_m = min(ceiling_m, brief.current_m or RUN_WALK_START_M)
    if brief.longest_m:
        # On fewer days than the runner is used to, their volume would need runs that they have never done.
        highest_m = min(highest_m, runs * long_run_allowed_after(round(brief.longest_m)))
    for number in range(1, building + 1):
        if number % CUTBACK_EVERY == 0 and number < building:
            yield _Volume(CUTBACK_SHARE * highest_m, is_cutback=True)
            continue
        if number > 1:
            rise_m = max(2000, highest_m * (LIMITS[brief.level].warn_rise_pct - 2) / 100)
            highest_m = min(ceiling_m, highest_m + rise_m)
        yield _Volume(highest_m, is_building=True)
    yield from (_Volume(share * highest_m) for share in taper)


def _long_runs(brief: Brief, volumes: Sequence[_Volume], plan: Plan, reach: bool) -> list[float]:
    """With `reach`, the last few go over the share limit if the race's minimum needs that."""
    runs, needed_m = len(brief.run_days), race_class(brief.race_m).long_run_m
    best_m = brief.longest_m or max(0.35, 1 / runs) * volumes[0].distance_m - LONG_RUN_STEP_M
    long_runs = []
    for index, volume in enumerate(volumes[:-1]):
        week_m = volume.distance_m
        limit = share_limit(week_m, plan)
        long_m = min(best_m + LONG_RUN_STEP_M, week_m * (limit - 2) / 100, brief.recipe.long_run_m)
        if not volume.is_building:
            long_m = min(long_m, best_m * week_m / max(v.distance_m for v in volumes[: index + 1]) * 0.95)
        elif reach:
            on_course_m = (
                needed_m + 400 - (FREE_RISE_M - 500) * sum(later.is_building for later in volumes[index + 1 :])
            )
            long_m = max(
                long_m, min(on_course_m, best_m + FREE_RISE_M - 500, week_m * (limit + MOST_POINTS_OVER - 1) / 100)
            )
        long_runs.append(max(long_m, week_m / runs))
        best_m = max(best_m, long_runs[-1])
    return long_runs


def _week(brief: Brief, number: int, volume: _Volume, long_m: float) -> Week:
    step, week = brief.units.metres / 2, Week(number, ())
    days = _days_for(brief, volume.distance_m)
    long_day, others = days[-1], days[:-1]
    long_m = max(step, down(max(long_m, volume.distance_m / len(days)), step))
    starts_gently = (brief.level is Level.BEGINNER and number <= 2) or volume.distance_m < SHARE_FROM_M
    quality = [] if volume.is_cutback or starts_gently else _quality_days(brief, others, long_day)
    # Every second week an ultra runner learns to run on tired legs.
    doubles = (
        brief.race_m > LONGEST_ROAD_RACE_M and brief.level is not Level.BEGINNER and volume.is_building and number % 2
    )
    eve = (
        long_day - 1 if doubles and long_day - 1 in others and long_day - 2 not in quality and long_m > 20_000 else None
    )
    sizes = _spread(volume.distance_m - long_m, {day: 1.6 if day == eve else 1 for day in others}, long_m, step)
    runs = [
        new_run(
            week, day, Kind.LONG if day == eve else Kind.HARD if day in quality and size >= 4000 else Kind.EASY, size
        )
        for day, size in sizes.items()
    ]
    return replace(week, runs=(*runs, new_run(week, long_day, Kind.LONG, round(long_m))))


def _race_week(brief: Brief, volume_m: float, has_run_hard: bool) -> Week:
    week, step = Week(brief.weeks, (), is_race_week=True), brief.units.metres / 2
    race_day = brief.day_of_the_race
    before = [day for day in brief.run_days if day < race_day][: max(1, int(volume_m // SHORTEST_RUN_M))]
    sizes = _spread(volume_m, {day: 0.4 if day == race_day - 1 else 1 for day in before}, 10_000, step)
    sizes = {
        day: min(size, down(LONGEST_BEFORE_A_RACE_M[1], step)) if day == race_day - 1 else size
        for day, size in sizes.items()
    }
    sharpener = next((day for day in before if 1 <= day <= race_day - 3 and brief.level is not Level.BEGINNER), None)
    is_road = brief.race_m <= LONGEST_ROAD_RACE_M
    runs: list[Run] = [
        new_run(
            week, day, Kind.HARD if day == sharpener and is_road and has_run_hard and size >= 4000 else Kind.EASY, size
        )
        for day, size in sizes.items()
    ]
    race = replace(new_run(week, race_day, Kind.RACE, round(brief.race_m)), is_goal_race=True)
    return replace(week, runs=(*runs, race))


def _days_for(brief: Brief, volume_m: float) -> list[int]:
    """As many as the volume can fill, spread out, and ending with the long run's."""
    days = brief.run_days
    count = max(1, min(len(days), int(volume_m // (1.3 * SHORTEST_RUN_M))))
    return sorted(days[-1 - round(index * len(days) / count)] for index in range(count))


def _quality_days(brief: Brief, days: Sequence[int], long_day: int) -> list[int]:
    chosen: list[int] = []
    wanted = 2 if brief.level is Level.ADVANCED and len(days) >= 4 else 1
    for day in days:
        if len(chosen) < wanted and all((day - key) % 7 not in (1, 6) for key in (long_day, *chosen)):
            chosen.append(day)
    return chosen


def _spread(total_m: float, weights: dict[int, float], longest_m: float, step: float) -> dict[int, int]:
    """In whole steps, none above `longest_m`, and never more than the total."""
    steps = dict.fromkeys(weights, 0)
    for _ in range(int(total_m / step + 1e-6)):
        if roomy := [day for day in steps if (steps[day] + 1) * step <= longest_m + 1]:
            steps[min(roomy, key=lambda day: (steps[day] + 1) / weights[day])] += 1
    return {day: round(count * step) for day, count in steps.items() if count}

"""A plan from a race, a starting volume and the days that the runner has. The figures are coaching conventions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from stridewatch.domain.athlete import Level
from stridewatch.domain.days import Blocked
from stridewatch.domain.plan.kind import Kind
from stridewatch.domain.plan.load_rules import FREE_RISE_M, LIMITS, SHARE_FROM_M, long_run_allowed_after, share_limit
from stridewatch.domain.plan.race_rules import race_class
from stridewatch.domain.plan.week import LONGEST_ROAD_RACE_M, Plan, Run, Week
from stridewatch.domain.repair import repair
from stridewatch.domain.repair.ladder import MOST_POINTS_OVER
from stridewatch.domain.repair.resize import SHORTEST_RUN_M, capped, down, new_run, room_m, trimmed
from stridewatch.domain.units import Units

RUN_WALK_START_M = 8000
CUTBACK_EVERY, CUTBACK_SHARE = 4, 0.75
LONG_RUN_STEP_M = 2000
LEVEL_VOLUME = {Level.BEGINNER: 0.85, Level.INTERMEDIATE: 1.0, Level.ADVANCED: 1.3}


@dataclass(frozen=True, slots=True)
class Shape:
    up_to_m: float  # of race
    taper: tuple[float, ...]  # shares of the peak, race week last
    long_run_m: int
    peak_m: int  # for an intermediate runner


SHAPES = (
    Shape(7100, (0.5,), 10_000, 32_000),
    Shape(14_500, (0.5,), 14_000, 42_000),
    Shape(29_800, (0.7, 0.45), 20_000, 54_000),
    Shape(LONGEST_ROAD_RACE_M, (0.8, 0.65, 0.4), 32_000, 76_000),
    Shape(60_000, (0.8, 0.6, 0.3), 34_000, 80_000),
    Shape(90_000, (0.8, 0.6, 0.3), 42_000, 92_000),
    Shape(float("inf"), (0.8, 0.6, 0.25), 50_000, 110_000),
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
    def shape(self) -> Shape:
        return next(shape for shape in SHAPES if self.race_m <= shape.up_to_m)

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
    # Rounding can put a week just over a limit.
    plan = replace(empty, weeks=[*weeks, _race_week(brief, volumes[-1].distance_m)])
    return repair(_without_jumps(plan)).plan


def _without_jumps(plan: Plan) -> Plan:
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
    shape, runs = brief.shape, len(brief.run_days)
    taper = shape.taper[-max(1, min(len(shape.taper), brief.weeks - 1)) :]
    building = brief.weeks - len(taper)
    capacity_m = shape.long_run_m * (1 + (runs - 1) * (1 if runs == 2 else 0.75))
    capacity_m = min(capacity_m, SHARE_FROM_M - 1000) if runs == 1 else capacity_m
    ceiling_m = min(capacity_m, max(brief.current_m, shape.peak_m * LEVEL_VOLUME[brief.level]))
    highest_m = min(ceiling_m, brief.current_m or RUN_WALK_START_M)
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
        long_m = min(best_m + LONG_RUN_STEP_M, week_m * (limit - 2) / 100, brief.shape.long_run_m)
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


def _race_week(brief: Brief, volume_m: float) -> Week:
    week, step = Week(brief.weeks, (), is_race_week=True), brief.units.metres / 2
    race_day = brief.run_days[-1] if brief.race_day is None else brief.race_day
    before = [day for day in brief.run_days if day < race_day][: max(1, int(volume_m // SHORTEST_RUN_M))]
    sizes = _spread(volume_m, {day: 0.4 if day == race_day - 1 else 1 for day in before}, 10_000, step)
    sizes = {day: min(size, down(4000, step)) if day == race_day - 1 else size for day, size in sizes.items()}
    sharpener = next((day for day in before if 1 <= day <= race_day - 3 and brief.level is not Level.BEGINNER), None)
    is_road = brief.race_m <= LONGEST_ROAD_RACE_M
    runs: list[Run] = [
        new_run(week, day, Kind.HARD if day == sharpener and is_road and size >= 4000 else Kind.EASY, size)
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

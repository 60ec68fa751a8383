"""Making one week smaller, or its runs more even, by changing as few runs as possible."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import ceil, floor

from stridewatch.domain.core.units import NOMINAL_PACE_S_PER_KM, ByTime
from stridewatch.domain.plan.rules.load import SHARE_FROM_M, SHARE_HIGH_MARGIN, allowed_after, share_limit
from stridewatch.domain.plan.week import Plan, Run, Week
from stridewatch.domain.workout.amount import Amount
from stridewatch.domain.workout.kind import Kind

SHORTEST_RUN_M = 2000
FINE_STEPS_BELOW_M = 30_000
# How much of itself each kind of run keeps in each round of trimming: easy runs give first.
_ROUNDS = (
    {Kind.EASY: 0.6},
    {Kind.EASY: 0.5, Kind.HARD: 0.7},
    {Kind.EASY: 0.35, Kind.HARD: 0.5, Kind.LONG: 0.7},
    {Kind.EASY: 0, Kind.HARD: 0, Kind.LONG: 0},
)


def step_m(plan: Plan, week: Week) -> float:
    """New figures are multiples of this, so that they read like a plan."""
    is_fine = week.training_m < FINE_STEPS_BELOW_M and not isinstance(plan.units, ByTime)
    return plan.units.metres / 2 if is_fine else plan.units.metres


def down(distance_m: float, step: float) -> int:
    return floor(floor(distance_m / step + 1e-3) * step + 0.5)


def up(distance_m: float, step: float) -> int:
    return floor(ceil(distance_m / step - 1e-3) * step + 0.5)


def with_runs(week: Week, runs: Iterable[Run]) -> Week:
    return replace(week, runs=tuple(sorted(runs, key=lambda run: run.day)))


def swapped(week: Week, old: Run, new: Run | None) -> Week:
    return with_runs(week, filter(None, (new if run is old else run for run in week.runs)))


def resized(run: Run, distance_m: int) -> Run:
    factor = distance_m / run.distance_m
    climb_m = run.climb_m and round(run.climb_m * min(1, factor))
    stated = Amount(run.amount.distance_m * factor, 60 * int(run.amount.timed_s * factor / 60 + 0.02))
    return replace(run, distance_m=distance_m, time_s=round(run.time_s * factor), climb_m=climb_m, stated=stated)


def is_resizable(run: Run) -> bool:
    return run.can_change and run.distance_m > 0 and not run.at_least


def free_days(plan: Plan, week: Week) -> list[int]:
    return [day for day in range(week.first_open_day, 7) if day not in week.run_days and not plan.is_blocked(week, day)]


def room_m(plan: Plan, week: Week) -> float:
    """The most that this week may hold without becoming a jump."""
    index = plan.index_of(week)
    limits = [allowed_after(plan.current_m, plan.level)] if plan.current_m is not None and index == plan.opening else []
    if before := plan.before(index, 3):
        limits.append(allowed_after(max(earlier.training_m for earlier in before), plan.level))
    return min(limits, default=week.training_m)


def capped(plan: Plan, week: Week, longest_m: float) -> Week:
    cap_m = down(longest_m, step_m(plan, week))
    longest_m = max(longest_m, cap_m)
    return with_runs(
        week,
        (
            resized(run, cap_m) if is_resizable(run) and run.distance_m > longest_m >= cap_m > 0 else run
            for run in week.runs
        ),
    )


def trimmed(plan: Plan, week: Week, target_m: float, keep_long: bool = False) -> Week:
    """The long run comes down with the week, so that its share gets no worse. With `keep_long` it stays if it can."""
    if week.training_m <= target_m:
        return week
    step, share_before = step_m(plan, week), week.long_share
    result = _cut(week, target_m, step)
    for _ in range(4):
        limit = share_limit(result.distance_m, plan)
        share = limit + SHARE_HIGH_MARGIN if keep_long else min(max(limit, share_before), limit + SHARE_HIGH_MARGIN)
        if week.is_race_week or result.distance_m < SHARE_FROM_M or result.long_share <= share:
            break
        result = _cut(capped(plan, week, min(result.longest_m - 1, target_m * share / 100)), target_m, step)
    return result


def _cut(week: Week, target_m: float, step: float) -> Week:
    runs, excess_m = list(week.runs), week.training_m - target_m
    for index, floor_m in _floors(week, step):
        if excess_m <= 0:
            break
        if (new_m := max(floor_m, down(runs[index].distance_m - excess_m, step))) < runs[index].distance_m:
            excess_m -= runs[index].distance_m - new_m
            runs[index] = resized(runs[index], new_m)
    for run in sorted((run for run in runs if run.can_change), key=lambda run: (run.kind.is_key, run.distance_m)):
        if excess_m > 0 and run.distance_m:
            runs.remove(run)
            excess_m -= run.distance_m
    return with_runs(week, runs)


def _floors(week: Week, step: float) -> Iterator[tuple[int, int]]:
    by_size = sorted(enumerate(week.runs), key=lambda pair: (pair[1].kind.is_key, -pair[1].distance_m))
    for keeps in _ROUNDS:
        for index, run in by_size:
            # The longest run is the long run, whatever it is called.
            stands_out = run.kind is Kind.EASY and run.distance_m == week.longest_m >= 0.33 * week.distance_m
            if is_resizable(run) and (kind := Kind.LONG if stands_out else run.kind) in keeps:
                yield index, up(max(SHORTEST_RUN_M, keeps[kind] * run.distance_m), step)


def filled(plan: Plan, week: Week, target_m: float, longest_m: float) -> Week:
    """With easy running added up to the target, on a free day where its runs have no room. One day stays free."""
    step, added = step_m(plan, week), 0
    while (lacking_m := down(target_m - week.training_m, step)) > 0 and (added := added + 1) < 20:
        roomy = [r for r in week.runs if is_resizable(r) and r.kind is Kind.EASY and r.distance_m + step <= longest_m]
        if roomy:
            run = min(roomy, key=lambda run: run.distance_m)
            share_m = up(lacking_m / len(roomy), step)
            week = swapped(week, run, resized(run, down(min(run.distance_m + share_m, longest_m), step)))
        elif len(week.run_days) < 6 and (days := free_days(plan, week)) and min(lacking_m, longest_m) >= SHORTEST_RUN_M:
            day = max(days, key=lambda day: min((abs(day - other) for other in week.run_days), default=0))
            run = new_run(week, day, Kind.EASY, min(lacking_m, down(longest_m, step)))
            run = replace(run, stated=Amount(timed_s=run.time_s)) if isinstance(plan.units, ByTime) else run
            week = with_runs(week, (*week.runs, run))
        else:
            break
    return week


def new_run(week: Week, day: int, kind: Kind, distance_m: int) -> Run:
    time_s = round(distance_m * NOMINAL_PACE_S_PER_KM / 1000)
    return Run(day, kind, distance_m, time_s=time_s, ref=f"new:{week.number}:{day}:{kind}")

"""Makes one week smaller or bigger by changing as few of its runs as possible."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from math import ceil, floor
from statistics import median

from stridewatch.domain.core.units import NOMINAL_PACE_S_PER_KM, ByTime
from stridewatch.domain.plan.rules.limits import (
    COMPARED_WEEKS,
    SHARE_FROM_M,
    SHARE_HIGH_POINTS,
    allowed_after,
    base_for_m,
    share_limit_pct,
)
from stridewatch.domain.plan.week import Plan, Run, Week
from stridewatch.domain.workout.amount import Amount
from stridewatch.domain.workout.kind import Kind

# A run is never cut below these, or added below them. It would be a token, and a day off does more good.
TOKEN_BELOW_M = 4000
TOKEN_BELOW_S = 25 * 60
FEWEST_RUNS = 3  # easy runs are dropped down to so many, before a key run is cut to the bone
FINE_STEPS_BELOW_M = 30_000  # a smaller week is written in half kilometres or half miles
STANDS_OUT_FROM_SHARE = 0.33  # a longest run with this share of its week is the long run, whatever it is called
MOST_RUN_DAYS = 6  # filling a week leaves one day free
MOST_SHARE_CORRECTIONS = 4  # in trimming one week
MOST_ADDITIONS = 19  # in filling one week
MOST_OVER_A_USUAL_RUN = 1.3  # for an easy run that fills a week, where the usual run is known

# Distances are whole metres, so a whole number of miles is slightly off. These keep it from losing a step or a minute.
_SLACK_IN_STEPS = 1e-3
_SLACK_IN_MINUTES = 0.02

# Each round of trimming leaves each kind of run this share of its length, so that easy runs give first.
_SHARES_KEPT_BY_ROUND: Sequence[Mapping[Kind, float]] = (
    {Kind.EASY: 0.6},
    {Kind.EASY: 0.5, Kind.HARD: 0.7},
    {Kind.EASY: 0.35, Kind.HARD: 0.5, Kind.LONG: 0.7},
    {Kind.EASY: 0, Kind.HARD: 0, Kind.LONG: 0},
)


def step_for(plan: Plan, week: Week) -> float:
    """New figures are multiples of so many metres, so that they read like a plan."""
    is_fine = week.training_m < FINE_STEPS_BELOW_M and not isinstance(plan.units, ByTime)
    return plan.units.metres / 2 if is_fine else plan.units.metres


def round_down(distance_m: float, step_m: float) -> int:
    steps = floor(distance_m / step_m + _SLACK_IN_STEPS)
    return floor(steps * step_m + 0.5)


def round_up(distance_m: float, step_m: float) -> int:
    steps = ceil(distance_m / step_m - _SLACK_IN_STEPS)
    return floor(steps * step_m + 0.5)


def new_run(week: Week, day: int, kind: Kind, distance_m: int) -> Run:
    time_s = round(distance_m * NOMINAL_PACE_S_PER_KM / 1000)
    return Run(day, kind, distance_m, time_s=time_s, ref=f"new:{week.number}:{day}:{kind}")


def new_goal_race(week: Week, day: int, distance_m: float) -> Run:
    return replace(new_run(week, day, Kind.RACE, round(distance_m)), is_goal_race=True)


def with_runs(week: Week, runs: Iterable[Run]) -> Week:
    return replace(week, runs=tuple(sorted(runs, key=lambda run: run.day)))


def swapped(week: Week, old: Run, new: Run) -> Week:
    return with_runs(week, (new if run is old else run for run in week.runs))


def resized(run: Run, distance_m: int) -> Run:
    """The run's time follows its distance. Its climb shrinks with it, but never grows."""
    factor = distance_m / run.distance_m
    climb_m = round(run.climb_m * min(1, factor)) if run.climb_m else run.climb_m
    minutes = int(run.amount.timed_s * factor / 60 + _SLACK_IN_MINUTES)
    stated = Amount(distance_m=run.amount.distance_m * factor, timed_s=60 * minutes)
    return replace(run, distance_m=distance_m, time_s=round(run.time_s * factor), climb_m=climb_m, stated=stated)


def shortened(run: Run, wanted_m: int, step_m: float) -> Run:
    """Brings the run down to that length, or as near as it can without becoming a token."""
    shorter_m = max(wanted_m, round_up(least_length_m(run), step_m))
    return resized(run, shorter_m) if shorter_m < run.distance_m else run


def is_resizable(run: Run) -> bool:
    return run.can_change and run.distance_m > 0 and not run.at_least


def free_days(plan: Plan, week: Week) -> list[int]:
    return [day for day in range(week.first_open_day, 7) if day not in week.run_days and not plan.is_blocked(week, day)]


def is_open_to(plan: Plan, week: Week, run: Run, day: int) -> bool:
    return day >= week.first_open_day and not plan.is_blocked(week, day) and plan.has_time_for(week, run, day)


def room_m(plan: Plan, week: Week) -> float:
    """Returns the most that this week may hold without becoming a jump."""
    index = plan.index_of(week)
    limits_m = []
    if plan.current_m is not None and index == plan.opening:
        limits_m.append(allowed_after(plan.current_m, plan.level))
    if before := plan.before(index, COMPARED_WEEKS):
        limits_m.append(allowed_after(base_for_m(plan.weeks[index], before), plan.level))
    return min(limits_m, default=week.training_m)


def capped(plan: Plan, week: Week, longest_m: float) -> Week:
    """Shortens each run that is longer than `longest_m` to the round figure below that."""
    step_m = step_for(plan, week)
    cap_m = round_down(longest_m, step_m)
    too_long_above_m = max(longest_m, cap_m)  # the slack in rounding can put the cap a little higher

    def within_cap(run: Run) -> Run:
        if run.distance_m <= too_long_above_m or not is_resizable(run):
            return run
        return shortened(run, cap_m, step_m)

    return with_runs(week, map(within_cap, week.runs))


def trimmed(plan: Plan, week: Week, target_m: float, keep_long: bool = False) -> Week:
    """The long run comes down with the week, so that its share gets no worse. With `keep_long` it stays if it can."""
    if week.training_m <= target_m:
        return week
    step_m = step_for(plan, week)
    result = _cut(week, target_m, step_m)
    for _ in range(MOST_SHARE_CORRECTIONS):
        if week.is_race_week or result.distance_m < SHARE_FROM_M:
            break
        limit_pct = share_limit_pct(result.distance_m, plan.is_for_an_ultra)
        allowed_pct = limit_pct + SHARE_HIGH_POINTS
        if not keep_long:
            allowed_pct = min(allowed_pct, max(limit_pct, week.long_share_pct))
        if result.long_share_pct <= allowed_pct:
            break
        longest_m = min(result.longest_m - 1, target_m * allowed_pct / 100)
        result = _cut(capped(plan, week, longest_m), target_m, step_m)
    return result


def least_length_m(run: Run) -> float:
    """Returns how far the run may be cut without becoming a token."""
    if run.amount.timed_s and run.time_s and not run.amount.distance_m:
        return run.distance_m * TOKEN_BELOW_S / run.time_s
    return TOKEN_BELOW_M


def _cut(week: Week, target_m: float, step_m: float) -> Week:
    """Shortens runs until the week fits the target. Where that goes too far, it drops one and starts again."""
    while True:
        droppable = [run for run in week.runs if run.can_change and run.distance_m]
        least_needed = min(droppable, key=lambda run: (run.kind.is_key, run.distance_m), default=None)
        can_spare_it = least_needed and not least_needed.kind.is_key and len(week.runs) > FEWEST_RUNS
        rounds = _SHARES_KEPT_BY_ROUND[:-1] if can_spare_it else _SHARES_KEPT_BY_ROUND
        shorter = _shortened(week, target_m, step_m, rounds)
        if shorter.training_m <= target_m or least_needed is None:
            return shorter
        week = with_runs(week, (run for run in week.runs if run is not least_needed))


def _shortened(week: Week, target_m: float, step_m: float, rounds: Sequence[Mapping[Kind, float]]) -> Week:
    runs = list(week.runs)
    excess_m = week.training_m - target_m
    for index, floor_m in _floors(week, step_m, rounds):
        if excess_m <= 0:
            break
        run = runs[index]
        shorter_m = max(floor_m, _not_above(run.distance_m - excess_m, step_m))
        if shorter_m < run.distance_m:
            excess_m -= run.distance_m - shorter_m
            runs[index] = resized(run, shorter_m)
    return with_runs(week, runs)


def _not_above(most_m: float, step_m: float) -> int:
    """The slack in rounding could leave a week one metre over its target, and cost it a whole run."""
    rounded_m = round_down(most_m, step_m)
    return rounded_m if rounded_m <= most_m else round_down(most_m - step_m / 2, step_m)


def _floors(week: Week, step_m: float, rounds: Sequence[Mapping[Kind, float]]) -> Iterator[tuple[int, int]]:
    """Yields the index of each run in the order of shortening, with the least that it keeps in that round."""

    def worth(pair: tuple[int, Run]) -> tuple[bool, bool, int]:
        _, run = pair
        return run.kind.is_key, run.kind is Kind.LONG, -run.distance_m

    easy_and_big_first = sorted(enumerate(week.runs), key=worth)
    for shares_kept in rounds:
        for index, run in easy_and_big_first:
            kind = Kind.LONG if _is_an_unnamed_long_run(run, week) else run.kind
            if is_resizable(run) and kind in shares_kept:
                least_m = max(least_length_m(run), shares_kept[kind] * run.distance_m)
                yield index, round_up(least_m, step_m)


def _is_an_unnamed_long_run(run: Run, week: Week) -> bool:
    is_longest = run.kind is Kind.EASY and run.distance_m == week.longest_m
    return is_longest and run.distance_m >= STANDS_OUT_FROM_SHARE * week.distance_m


def filled(plan: Plan, week: Week, target_m: float, longest_m: float) -> Week:
    """Adds easy running up to the target. The easy runs grow as far as `longest_m`, and then a free day gets one."""
    step_m = step_for(plan, week)
    if done_m := [run.distance_m for run in plan.past_runs if run.distance_m]:
        longest_m = min(longest_m, MOST_OVER_A_USUAL_RUN * median(done_m))
    for _ in range(MOST_ADDITIONS):
        lacking_m = round_down(target_m - week.training_m, step_m)
        if lacking_m <= 0:
            break
        easy_runs = [run for run in week.runs if run.kind is Kind.EASY and is_resizable(run)]
        roomy = [run for run in easy_runs if run.distance_m + step_m <= longest_m]
        if roomy:
            shortest = min(roomy, key=lambda run: run.distance_m)
            its_part_m = round_up(lacking_m / len(roomy), step_m)
            longer_m = round_down(min(shortest.distance_m + its_part_m, longest_m), step_m)
            week = swapped(week, shortest, resized(shortest, longer_m))
            continue
        day = _day_for_another_run(plan, week)
        added_m = min(lacking_m, round_down(longest_m, step_m))
        if day is None or added_m < TOKEN_BELOW_M:
            break
        week = _with_easy_run(plan, week, day, added_m)
    return week


def _day_for_another_run(plan: Plan, week: Week) -> int | None:
    def days_to_nearest_run(day: int) -> int:
        return min((abs(day - other) for other in week.run_days), default=0)

    if len(week.run_days) >= MOST_RUN_DAYS:
        return None
    return max(free_days(plan, week), key=days_to_nearest_run, default=None)


def _with_easy_run(plan: Plan, week: Week, day: int, distance_m: int) -> Week:
    run = new_run(week, day, Kind.EASY, distance_m)
    if isinstance(plan.units, ByTime):
        run = replace(run, stated=Amount(timed_s=run.time_s))
    return with_runs(week, (*week.runs, run))

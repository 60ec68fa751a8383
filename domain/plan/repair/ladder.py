"""Lengthening the long runs up to what the race asks, without any week becoming a jump."""

from collections.abc import Iterator
from dataclasses import replace

from stridewatch.domain.plan.repair.resize import (
    down,
    filled,
    is_resizable,
    resized,
    room_m,
    step_m,
    swapped,
    trimmed,
    up,
)
from stridewatch.domain.plan.rules.load import FREE_RISE_M, long_run_allowed_after, share_limit
from stridewatch.domain.plan.rules.race import long_run_needed_m, race_class
from stridewatch.domain.plan.week import Plan, Week
from stridewatch.domain.workout.kind import Kind

MOST_POINTS_OVER = 10  # beyond the share limit, for the few longest runs


def longer_ladders(plan: Plan) -> Iterator[list[Week]]:
    """Those that reach the minimum, the gentlest first."""
    assert plan.race_m
    taper_weeks = 2 if race_class(plan.race_m).is_long else 1
    weeks, needed_m = plan.build_up[:-taper_weeks], long_run_needed_m(plan)
    for points_over in (0, MOST_POINTS_OVER):
        for rungs in range(1, len(weeks) + 1):
            changed = _ladder(plan, list(weeks[-rungs:]), needed_m, points_over)
            if any(week.longest_m >= needed_m for week in changed):
                yield changed
                break


def _ladder(plan: Plan, weeks: list[Week], needed_m: int, points_over: int) -> list[Week]:
    building = [week for week in weeks if not _is_cutback(plan, week) or week is weeks[-1]]
    changed = []
    for still_to_go, week in zip(range(len(building) - 1, -1, -1), building, strict=True):
        wanted_m = needed_m - still_to_go * FREE_RISE_M * (0.9 if points_over else 0.6)
        changed.append(_with_long_run(plan, week, wanted_m, points_over))
        plan = plan.with_weeks(changed[-1:])
    return changed


def _with_long_run(plan: Plan, week: Week, wanted_m: float, points_over: int) -> Week:
    run = max(filter(is_resizable, week.runs), key=lambda run: (run.kind is Kind.LONG, run.distance_m), default=None)
    best_m = plan.best_long_run_m(plan.index_of(week))
    if run is None or best_m is None or week.partial or run.distance_m >= wanted_m:
        return week
    step, most_m = step_m(plan, week), max(week.training_m, room_m(plan, week))
    share = (share_limit(most_m, plan) + points_over) / 100
    fits_m = min(long_run_allowed_after(best_m), share * most_m)
    long_m = min(up(wanted_m, step), down(fits_m, step))
    if long_m <= run.distance_m:
        return week
    longer = swapped(week, run, replace(resized(run, long_m), kind=Kind.LONG))
    # The easy runs pay for it first, so that the week grows only as far as the long run's share demands.
    longer = trimmed(plan, longer, min(most_m, max(week.training_m, long_m / share + step)), keep_long=True)
    return filled(plan, longer, min(most_m, 100 * long_m / share_limit(most_m, plan) + step), 0.6 * long_m)


def _is_cutback(plan: Plan, week: Week) -> bool:
    index = plan.index_of(week)
    return index > 0 and week.distance_m <= 0.85 * plan.weeks[index - 1].distance_m

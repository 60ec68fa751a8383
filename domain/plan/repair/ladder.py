"""Lengthens the long runs up to what the race asks, without any week becoming a jump.

A ladder is the last few weeks before the taper, each with a longer long run than the one before.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from stridewatch.domain.plan.repair.resize import (
    filled,
    is_resizable,
    resized,
    room_m,
    round_down,
    round_up,
    step_for,
    swapped,
    trimmed,
)
from stridewatch.domain.plan.rules.limits import CUTBACK_PCT, FREE_RISE_M, long_run_allowed_after, share_limit_pct
from stridewatch.domain.plan.rules.race import long_run_needed_m, race_class
from stridewatch.domain.plan.week import Plan, Week
from stridewatch.domain.workout.kind import Kind

LONG_RACE_TAPER_WEEKS = 2
SHORT_RACE_TAPER_WEEKS = 1
MOST_POINTS_OVER = 10  # beyond the share limit, for the few longest runs
EASY_SHARE_OF_LONG_RUN = 0.6  # no easy run grows beyond this share of the new long run


@dataclass(frozen=True, slots=True)
class _Slope:
    share_of_free_rise: float  # what the long run gains each week
    points_over: int  # how far it may exceed its share of the week


_GENTLE = _Slope(share_of_free_rise=0.6, points_over=0)
_STEEP = _Slope(share_of_free_rise=0.9, points_over=MOST_POINTS_OVER)


def longer_ladders(plan: Plan) -> Iterator[list[Week]]:
    """Yields the shortest gentle ladder that reaches the race's minimum, and then the shortest steep one."""
    assert plan.race_m
    taper_weeks = LONG_RACE_TAPER_WEEKS if race_class(plan.race_m).is_long else SHORT_RACE_TAPER_WEEKS
    weeks = plan.build_up[:-taper_weeks]
    needed_m = long_run_needed_m(plan)
    for slope in (_GENTLE, _STEEP):
        for rungs in range(1, len(weeks) + 1):
            ladder = _ladder(plan, weeks[-rungs:], needed_m, slope)
            if any(week.longest_m >= needed_m for week in ladder):
                yield ladder
                break


def _ladder(plan: Plan, weeks: Sequence[Week], needed_m: int, slope: _Slope) -> list[Week]:
    building = [week for week in weeks if not _is_cutback(plan, week) or week is weeks[-1]]
    ladder = []
    for rung, week in enumerate(building, 1):
        rungs_to_go = len(building) - rung
        wanted_m = needed_m - rungs_to_go * FREE_RISE_M * slope.share_of_free_rise
        longer = _with_long_run(plan, week, wanted_m, slope.points_over)
        ladder.append(longer)
        plan = plan.with_weeks([longer])
    return ladder


def _with_long_run(plan: Plan, week: Week, wanted_m: float, points_over: int) -> Week:
    """Brings the week's long run as near to `wanted_m` as the limits allow."""
    resizable = [run for run in week.runs if is_resizable(run)]
    run = max(resizable, key=lambda run: (run.kind is Kind.LONG, run.distance_m), default=None)
    best_m = plan.best_long_run_m(plan.index_of(week))
    if run is None or best_m is None or week.partial or run.distance_m >= wanted_m:
        return week

    step_m = step_for(plan, week)
    biggest_week_m = max(week.training_m, room_m(plan, week))
    limit_pct = share_limit_pct(biggest_week_m, plan.is_for_an_ultra)
    allowed_share = (limit_pct + points_over) / 100
    allowed_m = min(long_run_allowed_after(best_m), allowed_share * biggest_week_m)
    long_m = min(round_up(wanted_m, step_m), round_down(allowed_m, step_m))
    if long_m <= run.distance_m:
        return week
    longer = swapped(week, run, replace(resized(run, long_m), kind=Kind.LONG))

    # The easy runs pay for it first, so that the week grows only as far as the long run's share demands.
    needed_week_m = max(week.training_m, long_m / allowed_share + step_m)
    longer = trimmed(plan, longer, min(biggest_week_m, needed_week_m), keep_long=True)
    # Where there is room, easy running then brings that share back within the usual limit.
    balanced_week_m = 100 * long_m / limit_pct + step_m
    return filled(plan, longer, min(biggest_week_m, balanced_week_m), longest_m=EASY_SHARE_OF_LONG_RUN * long_m)


def _is_cutback(plan: Plan, week: Week) -> bool:
    index = plan.index_of(week)
    return index > 0 and week.distance_m <= CUTBACK_PCT / 100 * plan.weeks[index - 1].distance_m

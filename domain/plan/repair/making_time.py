"""These remedies fit a week to the days and the time that the runner has. The long run chooses first."""

from collections.abc import Iterator
from dataclasses import replace

from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.repair.layout import key_days_outside
from stridewatch.domain.plan.repair.resize import (
    MOST_RUN_DAYS,
    is_resizable,
    least_length_m,
    resized,
    round_down,
    step_for,
    with_runs,
)
from stridewatch.domain.plan.week import LAST_DAY, Plan, Run, Week
from stridewatch.domain.workout.kind import Kind

WORTH_MOVING_FOR = 1.25  # a key run changes its day only to keep so much more of itself
LEAST_OF_A_KEY_RUN = 0.5  # with less of it left, it is only an easy run
EASY_RUN_MOVES_BY_DAYS = 2
# For each kind of key run, the kinds whose day it may take, in the order in which that is tried.
_GIVING_WAY_TO = {Kind.HARD: [{Kind.EASY}], Kind.LONG: [{Kind.EASY}, {Kind.EASY, Kind.HARD}]}
_PRECEDENCE = {Kind.LONG: 0, Kind.HARD: 1}


def make_time(plan: Plan, week: Week, _: Breach) -> Iterator[list[Week]]:
    def is_misplaced(run: Run) -> bool:
        return run.can_change and (plan.is_blocked(week, run.day) or not plan.has_time_for(week, run))

    while misplaced := [run for run in week.runs if is_misplaced(run)]:
        run = min(misplaced, key=lambda run: (_PRECEDENCE.get(run.kind, len(_PRECEDENCE)), -run.distance_m))
        rest = with_runs(week, (other for other in week.runs if other is not run))
        week = _with_key_run(plan, rest, run) if run.kind.is_key else _with_easy_run(plan, rest, run)
    yield [week]


def _with_key_run(plan: Plan, week: Week, run: Run) -> Week:
    """It takes a free day or that of an easy run, and the long run takes a session's day if it must."""
    for giving_way in _GIVING_WAY_TO[run.kind]:
        # An easy run that is longer than this one is the long run in all but name.
        movable = [other for other in week.runs if other.can_change and other.distance_m <= run.distance_m]
        staying = [other for other in week.runs if not (other in movable and other.kind in giving_way)]
        days = _days_apart(plan, week, staying, run)
        fitted = [one for day in days if (one := _fitted(plan, week, run, day)) and one.kind is run.kind]
        if fitted:
            weeks = {one: _making_way(plan, week, one, vacated=run.day) for one in fitted}
            return weeks[max(weeks, key=lambda one: _merit(one, run, weeks[one]))]
    return _with_easy_run(plan, week, replace(run, kind=Kind.EASY)) if not plan.is_blocked(week, run.day) else week


def _merit(new: Run, old: Run, result: Week) -> tuple[float, int, int]:
    """First it should keep its own length, and then cost the week little."""
    kept_m = new.distance_m * (WORTH_MOVING_FOR if new.day == old.day else 1)
    return kept_m, result.distance_m, -abs(new.day - old.day)


def _days_apart(plan: Plan, week: Week, staying: list[Run], run: Run) -> list[int]:
    """Lists the days with no key run on them or beside them. A run is not put off into the days before a race."""
    key_days = {other.day for other in staying if other.kind.is_key} | key_days_outside(plan, week)
    last_day = run.day if week.goal_race else LAST_DAY
    taken = {other.day for other in staying}
    apart = [day for day in range(last_day + 1) if day not in taken and all(abs(day - key) > 1 for key in key_days)]
    return sorted({*apart, run.day})


def _making_way(plan: Plan, week: Week, run: Run, vacated: int) -> Week:
    """An easy run whose day is taken gets the vacated one. A session beside the long run becomes easy."""
    runs = [run]
    for other in week.runs:
        if run.day == vacated or not other.can_change:
            runs.append(other)
        elif other.day == run.day:
            runs += filter(None, [_fitted(plan, week, replace(other, kind=Kind.EASY), vacated)])
        else:
            runs.append(
                replace(other, kind=Kind.EASY) if other.kind.is_hard and abs(other.day - run.day) == 1 else other
            )
    return with_runs(week, runs)


def _with_easy_run(plan: Plan, week: Week, run: Run) -> Week:
    """It is shortened, or else goes to a free day nearby. What a trip takes is given up, and not crammed in."""
    days = [run.day]
    if week.weekday_number(run.day) in plan.blocked.weekdays and len(week.run_days) < MOST_RUN_DAYS:
        last_day = week.goal_race.day if week.goal_race else LAST_DAY
        free = [day for day in range(last_day + 1) if day not in week.run_days]
        days += sorted(
            (day for day in free if abs(day - run.day) <= EASY_RUN_MOVES_BY_DAYS), key=lambda day: abs(day - run.day)
        )
    fitted = next((one for day in days if (one := _fitted(plan, week, run, day))), None)
    return with_runs(week, [*week.runs, fitted]) if fitted else week


def _fitted(plan: Plan, week: Week, run: Run, day: int) -> Run | None:
    """Returns the run as that day can hold it, unless it would be a token."""
    if day < week.first_open_day or plan.is_blocked(week, day):
        return None
    if plan.has_time_for(week, run, day):
        return replace(run, day=day)
    share = plan.most_s(week, day) / run.time_s
    distance_m = round_down(share * run.distance_m, step_for(plan, week))
    if not is_resizable(run) or distance_m < least_length_m(run):
        return None
    return replace(resized(run, distance_m), day=day, kind=run.kind if share >= LEAST_OF_A_KEY_RUN else Kind.EASY)

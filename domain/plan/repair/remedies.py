"""For each finding, the ways to repair it, best first. Each gives the weeks that it would change."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from stridewatch.domain.core.units import FOOT_M
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.repair.ladder import longer_ladders
from stridewatch.domain.plan.repair.resize import (
    capped,
    filled,
    free_days,
    new_run,
    room_m,
    swapped,
    trimmed,
    with_runs,
)
from stridewatch.domain.plan.rules.load import LIMITS, SHARE_FROM_M, SHARE_HIGH_MARGIN, share_limit
from stridewatch.domain.plan.week import Plan, Run, Week
from stridewatch.domain.workout.kind import Kind

CUTBACK_SHARE = 0.78  # just light enough to count, since a repair changes as little as it can
TAPER_SHARES = (0.8, 0.55)  # of the peak: the week before race week, and race week

Ways = Iterator[Sequence[Week]]
Remedy = Callable[[Plan, Week, Breach], Ways]


def trim(plan: Plan, week: Week, breach: Breach) -> Ways:
    assert breach.allowed_m is not None
    yield [trimmed(plan, week, breach.allowed_m)]
    yield [trimmed(plan, week, breach.allowed_m, keep_long=True)]
    # A race alone may exceed the limit. Then the week before it has to lead up to it.
    if trimmed(plan, week, 0).training_m > breach.allowed_m and (before := plan.before(plan.index_of(week), 1)):
        yield [trimmed(plan, week, 0), filled(plan, before[-1], room_m(plan, before[-1]), before[-1].longest_m)]


def cap_long_run(plan: Plan, week: Week, breach: Breach) -> Ways:
    assert breach.allowed_m is not None
    shorter = capped(plan, week, breach.allowed_m)
    yield [shorter]
    yield [filled(plan, shorter, week.training_m, 0.8 * shorter.longest_m)]


def even_out(plan: Plan, week: Week, _: Breach) -> Ways:
    limit = share_limit(week.distance_m, plan)
    for share in (limit, limit + SHARE_HIGH_MARGIN):
        cap_m = week.distance_m * share / 100
        yield [filled(plan, capped(plan, week, cap_m), week.training_m, cap_m)]
        yield [filled(plan, week, min(room_m(plan, week), 100 * week.longest_m / share + 1000), 0.8 * week.longest_m)]
    yield [trimmed(plan, week, SHARE_FROM_M - 1)]


def ease_the_surplus(plan: Plan, week: Week, _: Breach) -> Ways:
    def crowding(day: int) -> tuple[int, int]:
        return len({day - 1, day + 1} & week.key_days), day

    while len(week.hard_days) > LIMITS[plan.level].hard_days:
        fixed = {run.day for run in week.runs if run.kind.is_hard and not run.can_change}
        if (day := max(week.hard_days - fixed, key=crowding, default=None)) is None:
            return
        week = with_runs(week, (_easy(run) if run.day == day and run.kind.is_hard else run for run in week.runs))
    yield [week]


def space_out(plan: Plan, week: Week, _: Breach) -> Ways:
    index = plan.index_of(week)
    previous, following = plan.weeks[index - 1] if index else None, next(iter(plan.weeks[index + 1 :]), None)
    beyond = {day for day, near, edge in ((-1, previous, 6), (7, following, 0)) if near and edge in near.key_days}

    def clashes(run: Run, within: Week) -> bool:
        return run.kind.is_key and not {run.day - 1, run.day + 1}.isdisjoint(within.key_days | beyond - {7})

    for may_move in (True, False):
        result = week
        while crowded := [run for run in result.runs if run.can_change and clashes(run, result)]:
            run = min(crowded, key=lambda run: (not run.kind.is_hard, run.distance_m))
            key_days = {other.day for other in result.runs if other.kind.is_key and other is not run} | beyond
            apart = [day for day in range(7) if key_days.isdisjoint((day - 1, day, day + 1))] if may_move else []
            result = _moved(plan, result, run, apart) or swapped(result, run, _easy(run))
        if previous and -1 in beyond and 0 in result.key_days:
            yield [result, with_runs(previous, (_easy(r) if r.day == 6 and r.can_change else r for r in previous.runs))]
        else:
            yield [result]


def rest_a_day(plan: Plan, week: Week, breach: Breach) -> Ways:
    first_rest = min(set(range(8)) - week.run_days)
    fixed = {run.day for run in week.runs if not run.can_change}

    def worth(day: int) -> tuple[bool, int]:
        return day in week.key_days, sum(run.distance_m for run in week.runs if run.day == day)

    for day in sorted(set(range(first_rest)) - fixed, key=worth)[:2]:
        lighter = with_runs(week, (run for run in week.runs if run.day != day))
        yield [lighter]
        yield [filled(plan, lighter, week.training_m, 0.8 * week.longest_m)]


def ease_the_second(plan: Plan, week: Week, _: Breach) -> Ways:
    first = {run.day: run for run in reversed(week.runs) if run.kind.is_hard}
    yield [
        with_runs(
            week, (_easy(r) if r.kind.is_hard and r.can_change and r is not first[r.day] else r for r in week.runs)
        )
    ]


def clear_blocked_days(plan: Plan, week: Week, _: Breach) -> Ways:
    for keeps_apart in (True, False):
        result = week
        for run in (run for run in week.runs if run.can_change and plan.is_blocked(week, run.day)):
            key_days = result.key_days - {run.day} if keeps_apart and run.kind.is_key else set()
            days = [day for day in free_days(plan, result) if key_days.isdisjoint((day - 1, day + 1))]
            run = next(other for other in result.runs if other.ref == run.ref)
            result = _moved(plan, result, run, days) or swapped(result, run, None)
        yield [result]


def cut_back(plan: Plan, week: Week, breach: Breach) -> Ways:
    for index in (3, 4, 2):
        previous, lighter = (plan.week(built.number) for built in breach.basis[index - 1 : index + 1])
        target_m = CUTBACK_SHARE * previous.distance_m
        shorter = capped(plan, lighter, max(CUTBACK_SHARE * previous.longest_m, 0.25 * target_m))
        yield [trimmed(plan, shorter, target_m)]


def flatten(plan: Plan, week: Week, breach: Breach) -> Ways:
    assert breach.allowed_m is not None and week.climb_m
    open_runs = [run for run in week.runs if run.can_change and run.climb_m]
    open_m = sum(run.climb_m or 0 for run in open_runs)
    share = max(0.0, 1 - (week.climb_m - breach.allowed_m) / open_m) if open_m else 0
    step_m = 100 * FOOT_M if plan.units.climb(0).endswith("ft") else 25
    for run in open_runs:
        week = swapped(week, run, replace(run, climb_m=(run.climb_m or 0) * share // step_m * step_m))
    yield [week]


def taper(plan: Plan, week: Week, _: Breach) -> Ways:
    *earlier, last, race_week = plan.build_up
    peak_m = max(built.training_m for built in earlier)
    for shares, keep_long in ((TAPER_SHARES, False), (TAPER_SHARES, True), ((0.97, TAPER_SHARES[1]), True)):
        yield [
            trimmed(plan, late, share * peak_m, keep_long)
            for late, share in zip((last, race_week), shares, strict=True)
        ]


def extend_the_ladder(plan: Plan, week: Week, _: Breach) -> Ways:
    yield from longer_ladders(plan)


def add_the_race(plan: Plan, week: Week, _: Breach) -> Ways:
    if plan.race_m is None or any(run.is_goal_race for run in week.runs):
        return
    alike = [run for run in week.runs[-1:] if abs(run.distance_m - plan.race_m) <= 0.1 * plan.race_m]
    open_days = [day for day in range(7) if not plan.is_blocked(week, day)] or [6]
    day = alike[0].day if alike else open_days[-1]
    race = replace(new_run(week, day, Kind.RACE, round(plan.race_m)), is_goal_race=True)
    others = [_easy(run) if run.day == day - 1 else run for run in week.runs if run.day != day]
    yield [with_runs(week, (*others, race))]


def _easy(run: Run) -> Run:
    return replace(run, kind=Kind.EASY) if run.can_change else run


def _moved(plan: Plan, week: Week, run: Run, days: Sequence[int]) -> Week | None:
    """To the nearest of those days, changing places with any easy run there."""
    fixed = {other.day for other in week.runs if not other.can_change or other.kind.is_key}
    usable = [day for day in days if day >= week.first_open_day and day not in fixed and not plan.is_blocked(week, day)]
    if not usable:
        return None
    # A day that the runner already runs on is one that they have.
    day = min(usable, key=lambda day: (day not in week.run_days, abs(day - run.day)))
    places = (day if other is run else run.day if other.day == day else other.day for other in week.runs)
    return with_runs(week, (replace(other, day=place) for other, place in zip(week.runs, places, strict=True)))


# In the order of work, each with the reason that a review gives.
REMEDIES: dict[str, tuple[Remedy, str]] = {
    "no_race_session": (add_the_race, "the race belongs in the plan"),
    "blocked_day": (clear_blocked_days, "you cannot run on that day"),
    "missed_week": (trim, "missed training is not caught up"),
    "start_too_high": (trim, "a plan should open near what you run now"),
    "volume_jump": (trim, "the body adapts to small steps"),
    "creeping_rise": (trim, "small steps add up"),
    "no_recovery_week": (trim, "a race needs an easy week after it"),
    "long_run_jump": (cap_long_run, "the long run grows by a few kilometres at a time"),
    "long_run_too_late": (cap_long_run, "the longest run needs two weeks to wear off"),
    "climb_jump": (flatten, "climb loads the legs as distance does"),
    "long_run_share": (even_out, "one run should not carry the week"),
    "too_many_hard_days": (ease_the_surplus, "most running should be easy"),
    "double_hard": (ease_the_second, "one hard run a day is enough"),
    "back_to_back": (space_out, "a hard or long day needs an easy one after it"),
    "no_rest_day": (rest_a_day, "a day off lets the training take"),
    "run_streak": (rest_a_day, "a day off lets the training take"),
    "no_cutback": (cut_back, "a lighter week lets fatigue clear"),
    "long_run_too_short": (extend_the_ladder, "the race asks for a longer long run"),
    "peak_too_late": (taper, "the last two weeks are for getting fresh"),
    "taper_too_heavy": (trim, "race week is for getting fresh"),
}

"""These remedies change the days on which a week's runs fall, and which of the runs are hard."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.repair.resize import capped, filled, is_open_to, new_goal_race, swapped, trimmed, with_runs
from stridewatch.domain.plan.repair.volume import EASY_SHARE_OF_LONGEST
from stridewatch.domain.plan.rules.limits import LIMITS
from stridewatch.domain.plan.week import LAST_DAY, Plan, Run, Week
from stridewatch.domain.plan.written import GOAL_RACE_MARGIN_SHARE
from stridewatch.domain.workout.kind import Kind

REST_DAYS_TRIED = 2
MARATHON_FROM_M = 40_000
AFTER_A_MARATHON_SHARE = 0.5
LONGEST_RECOVERY_RUN_SHARE = 0.35  # of its week

# These are the days on either side of a week, counted as its own days are.
_DAY_BEFORE = -1
_DAY_AFTER = LAST_DAY + 1


def ease_the_surplus(plan: Plan, week: Week, _: Breach) -> Iterator[list[Week]]:
    while len(week.hard_days) > LIMITS[plan.level].hard_days:
        day = _most_crowded_hard_day(week)
        if day is None:
            return
        week = with_runs(week, (_easy(run) if run.day == day and run.kind.is_hard else run for run in week.runs))
    yield [week]


def _most_crowded_hard_day(week: Week) -> int | None:
    """Of the hard days that can change, pick the one with most key days beside it, and the latest on a tie."""

    def key_days_beside(day: int) -> int:
        return len({day - 1, day + 1} & week.key_days)

    fixed = {run.day for run in week.runs if run.kind.is_hard and not run.can_change}
    return max(week.hard_days - fixed, key=lambda day: (key_days_beside(day), day), default=None)


def ease_the_second(plan: Plan, week: Week, _: Breach) -> Iterator[list[Week]]:
    runs = []
    hard_days = set()
    for run in week.runs:
        if run.kind.is_hard:
            runs.append(_easy(run) if run.day in hard_days else run)
            hard_days.add(run.day)
        else:
            runs.append(run)
    yield [with_runs(week, runs)]


def space_out(plan: Plan, week: Week, _: Breach) -> Iterator[list[Week]]:
    outside = key_days_outside(plan, week)
    for may_move in (True, False):
        spaced = _spaced(plan, week, outside, may_move)
        if _DAY_BEFORE in outside and 0 in spaced.key_days:
            # The week's first run cannot change, so the last one of the week before has to.
            previous = plan.week(week.number - 1)
            yield [spaced, with_runs(previous, _easy_on(LAST_DAY, previous.runs))]
        else:
            yield [spaced]


def key_days_outside(plan: Plan, week: Week) -> set[int]:
    index = plan.index_of(week)
    days = set()
    if index > 0 and LAST_DAY in plan.weeks[index - 1].key_days:
        days.add(_DAY_BEFORE)
    if index + 1 < len(plan.weeks) and 0 in plan.weeks[index + 1].key_days:
        days.add(_DAY_AFTER)
    return days


def _spaced(plan: Plan, week: Week, outside: set[int], may_move: bool) -> Week:
    """Moves each crowded key run, or else make it easy. Hard runs give way before long ones, and short before long."""
    while crowded := _crowded_runs(week, outside):
        run = min(crowded, key=lambda run: (not run.kind.is_hard, run.distance_m))
        moved = None
        if may_move:
            taken = outside | {other.day for other in week.runs if other.kind.is_key and other is not run}
            apart = [day for day in range(7) if day not in taken and not _is_beside(day, taken)]
            moved = _moved(plan, week, run, apart)
        week = moved or swapped(week, run, _easy(run))
    return week


def _crowded_runs(week: Week, outside: set[int]) -> list[Run]:
    # A pair across the end of the week is a finding of the next week, and is repaired there.
    key_days = (week.key_days | outside) - {_DAY_AFTER}
    return [run for run in week.runs if run.can_change and run.kind.is_key and _is_beside(run.day, key_days)]


def rest_a_day(plan: Plan, week: Week, _: Breach) -> Iterator[list[Week]]:
    def importance(day: int) -> tuple[bool, int]:
        distance_m = sum(run.distance_m for run in week.runs if run.day == day)
        return day in week.key_days, distance_m

    # Only a day before the week's first rest can break a streak that began in the week before.
    first_rest_day = min(set(range(7)) - week.run_days, default=_DAY_AFTER)
    fixed = {run.day for run in week.runs if not run.can_change}
    days = [day for day in range(first_rest_day) if day not in fixed]
    for day in sorted(days, key=importance)[:REST_DAYS_TRIED]:
        lighter = with_runs(week, (run for run in week.runs if run.day != day))
        yield [lighter]
        yield [filled(plan, lighter, week.training_m, longest_m=EASY_SHARE_OF_LONGEST * week.longest_m)]


def recover(plan: Plan, week: Week, breach: Breach) -> Iterator[list[Week]]:
    """The rule's limit suits a half marathon. A longer race needs more rest."""
    assert breach.allowed_m is not None
    race = plan.week(week.number - 1).goal_race
    share = AFTER_A_MARATHON_SHARE if race and race.distance_m > MARATHON_FROM_M else 1
    easy = capped(plan, with_runs(week, map(_easy, week.runs)), LONGEST_RECOVERY_RUN_SHARE * share * breach.allowed_m)
    yield [trimmed(plan, easy, share * breach.allowed_m)]


def add_the_race(plan: Plan, week: Week, _: Breach) -> Iterator[list[Week]]:
    if plan.race_m is None or week.goal_race:
        return
    day = _race_day(plan, week, plan.race_m)
    others = [run for run in _easy_on(day - 1, week.runs) if run.day != day]
    yield [with_runs(week, (*others, new_goal_race(week, day, plan.race_m)))]


def _race_day(plan: Plan, week: Week, race_m: float) -> int:
    """A closing run of about the race's distance is taken for the race. Otherwise it goes on the last open day."""
    if week.runs and abs(week.runs[-1].distance_m - race_m) <= GOAL_RACE_MARGIN_SHARE * race_m:
        return week.runs[-1].day
    return max((day for day in range(7) if not plan.is_blocked(week, day)), default=LAST_DAY)


def _is_beside(day: int, days: set[int]) -> bool:
    return day - 1 in days or day + 1 in days


def _easy(run: Run) -> Run:
    return replace(run, kind=Kind.EASY) if run.can_change else run


def _easy_on(day: int, runs: Sequence[Run]) -> list[Run]:
    return [_easy(run) if run.day == day else run for run in runs]


def _moved(plan: Plan, week: Week, run: Run, days: Sequence[int]) -> Week | None:
    """Moves the run to the nearest of those days, changing places with any easy run there. None: no day will do."""
    fixed = {other.day for other in week.runs if not other.can_change or other.kind.is_key}
    usable = [day for day in days if day not in fixed and is_open_to(plan, week, run, day)]
    if not usable:
        return None
    # A day that already has a run comes first, because the runner evidently has time on it.
    new_day = min(usable, key=lambda day: (day not in week.run_days, abs(day - run.day)))

    def day_of(other: Run) -> int:
        if other is run:
            return new_day
        return run.day if other.day == new_day else other.day

    return with_runs(week, (replace(other, day=day_of(other)) for other in week.runs))

"""These rules judge on which days the hard runs and the rest fall. The limits are coaching conventions."""

from collections.abc import Iterator
from itertools import pairwise

from stridewatch.domain.core.finding import Severity
from stridewatch.domain.core.wording import capitalised, duration, listed
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.rules.limits import LIMITS
from stridewatch.domain.plan.week import LAST_DAY, Plan, Week
from stridewatch.domain.training.athlete import Level

STREAK_DAYS = 7


def blocked_day(plan: Plan) -> Iterator[Breach]:
    if not (plan.blocked.weekdays or plan.blocked.dates):
        return
    for week in plan.weeks:
        days = {run.day for run in week.runs if run.can_change and plan.is_blocked(week, run.day)}
        if days:
            yield Breach(
                code="blocked_day",
                severity=Severity.WARN,
                week=week,
                headline="a run on a blocked day",
                detail=f"{capitalised(week.name)} has a run on {week.weekdays(days)}, which you have blocked.",
                advice="Move it or drop it.",
            )


def over_time_limit(plan: Plan) -> Iterator[Breach]:
    if not plan.blocked.limits_s:
        return
    for week in plan.weeks:
        if runs := [run for run in week.runs if run.can_change and not plan.has_time_for(week, run)]:
            told = (
                f"{week.weekday(run.day)} (about {duration(run.time_s)}, and you have {duration(plan.most_s(week, run.day))})"
                for run in runs
            )
            yield Breach(
                code="over_time_limit",
                severity=Severity.WARN,
                week=week,
                headline="more than you have time for",
                detail=f"{capitalised(week.name)} has too long a run on {listed(told)}.",
                advice="Shorten it, or move it to a day with more time.",
            )


def run_streak(plan: Plan) -> Iterator[Breach]:
    if plan.level is Level.ADVANCED:
        return
    for previous, week in pairwise(plan.weeks):
        rest_days_before = set(range(7)) - previous.run_days
        rest_days = set(range(7)) - week.run_days
        if not rest_days_before or not rest_days:
            continue  # `no_rest_day` reports such a week
        first_rest_day = min(rest_days)
        streak = LAST_DAY - max(rest_days_before) + first_rest_day
        if streak >= STREAK_DAYS:
            last_weekday = week.weekday(first_rest_day - 1)
            yield Breach(
                code="run_streak",
                severity=Severity.WARN,
                week=week,
                headline="a week without a day off",
                detail=f"{capitalised(week.name)} brings {streak} running days in a row, to {last_weekday}.",
                advice="Rest on one of them.",
            )


def double_hard(plan: Plan) -> Iterator[Breach]:
    for week in plan.weeks:
        days = [run.day for run in week.runs if run.kind.is_hard and run.can_change]
        doubled = {day for day in days if days.count(day) > 1}
        if doubled:
            yield Breach(
                code="double_hard",
                severity=Severity.WARN,
                week=week,
                headline="two hard runs in a day",
                detail=f"{capitalised(week.name)} has two hard runs on {week.weekdays(doubled)}.",
                advice="Make one of them easy.",
            )


def too_many_hard_days(plan: Plan) -> Iterator[Breach]:
    allowed = LIMITS[plan.level].hard_days
    for week in plan.weeks:
        hard_days = len(week.hard_days)
        if hard_days > allowed:
            yield Breach(
                code="too_many_hard_days",
                severity=Severity.WARN,
                week=week,
                headline=f"{hard_days} hard days in a week",
                detail=f"{capitalised(week.name)} has {hard_days} hard days ({week.weekdays(week.hard_days)}); "
                f"the limit at {plan.level} level is {allowed}.",
                advice=f"Make {hard_days - allowed} of them easy.",
            )


def back_to_back(plan: Plan) -> Iterator[Breach]:
    """Before an ultra, one pair of long days in every second week is a method and no fault."""
    allows_method = plan.is_for_an_ultra and plan.level is not Level.BEGINNER
    previous = Week(number=0, runs=())
    was_method = False
    for week in plan.weeks:
        key_days = _with_the_eve(week.key_days, previous.key_days)
        pairs = [(day - 1, day) for day in sorted(key_days) if day - 1 in key_days]
        is_method = allows_method and not was_method and _is_one_pair_of_long_days(pairs, week, previous)
        if pairs:
            yield _back_to_back_breach(week, pairs, is_method)
        previous = week
        was_method = is_method


def _with_the_eve(days: set[int], days_of_week_before: set[int]) -> set[int]:
    """The last day of the week before counts as day -1 of this one."""
    return days | {-1} if LAST_DAY in days_of_week_before else days


def _is_one_pair_of_long_days(pairs: list[tuple[int, int]], week: Week, previous: Week) -> bool:
    hard_days = _with_the_eve(week.hard_days, previous.hard_days)
    return len(pairs) == 1 and hard_days.isdisjoint(pairs[0])


def _back_to_back_breach(week: Week, pairs: list[tuple[int, int]], is_method: bool) -> Breach:
    weekdays = listed(f"{week.weekday(first)}-{week.weekday(second)}" for first, second in pairs)
    if is_method:
        severity = Severity.INFO
        advice = "For an ultra this is a method, every second week at most."
    else:
        severity = Severity.WARN
        advice = "Put an easy day between the hard or long ones."
    return Breach(
        code="back_to_back",
        severity=severity,
        week=week,
        headline="hard or long days in a row",
        detail=f"{capitalised(week.name)} has hard or long days in a row ({weekdays}).",
        advice=advice,
    )


def no_rest_day(plan: Plan) -> Iterator[Breach]:
    if plan.level is Level.ADVANCED:
        return
    for week in plan.weeks:
        if len(week.run_days) == 7:
            yield Breach(
                code="no_rest_day",
                severity=Severity.WARN,
                week=week,
                headline="no rest day",
                detail=f"{capitalised(week.name)} has a run on all 7 days.",
                advice="Drop the shortest easy run.",
            )

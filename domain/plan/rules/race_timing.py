"""These rules judge when the long runs and the recovery fall around a race. The limits are coaching conventions."""

from collections.abc import Iterator
from itertools import pairwise

from stridewatch.domain.core.finding import Severity
from stridewatch.domain.core.units import nominal_m
from stridewatch.domain.core.wording import capitalised
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.rules.race import long_effort_m, long_run_needed_m, race_class
from stridewatch.domain.plan.week import Plan
from stridewatch.domain.workout.race_name import HALF_MARATHON_M, MARATHON_M

RECOVERY_AFTER_RACE_M = 0.95 * HALF_MARATHON_M  # a half marathon counts even if it is measured a little short
RECOVERY_PCT = 70  # of the recent peak
RECENT_PEAK_WEEKS = 5  # before race week
STALE_AFTER_WEEKS = 6
LAST_LONG_RUN_DAYS = 14  # before a marathon or an ultra


def no_recovery_week(plan: Plan) -> Iterator[Breach]:
    for race_index, (race_week, week) in enumerate(pairwise(plan.weeks)):
        race = race_week.goal_race
        if race is None or max(race.distance_m, nominal_m(race.time_s)) < RECOVERY_AFTER_RACE_M:
            continue
        before = plan.before(race_index, RECENT_PEAK_WEEKS)
        peak_m = max((earlier.training_m for earlier in before), default=0)
        allowed_m = peak_m * RECOVERY_PCT / 100
        if allowed_m and week.training_m > allowed_m:
            yield Breach(
                code="no_recovery_week",
                severity=Severity.WARN,
                week=week,
                headline="no easy week after the race",
                detail=f"{capitalised(week.name)} follows your race and has {week.volume(plan.units)}; an easy week "
                f"would have {plan.units.rounded(allowed_m)} at most, {RECOVERY_PCT}% of your recent peak.",
                advice="Shorten it, and keep it all easy.",
                basis=tuple(before),
                allowed_m=allowed_m,
            )


def long_run_stale(plan: Plan) -> Iterator[Breach]:
    if plan.race_m is None:
        return
    qualifying = [week for week in plan.build_up[:-1] if long_effort_m(week, plan) >= long_run_needed_m(plan)]
    if not qualifying:
        return
    latest = qualifying[-1]
    weeks_out = plan.build_up[-1].number - latest.number
    if weeks_out > STALE_AFTER_WEEKS:
        needed = plan.units.distance(long_run_needed_m(plan))
        yield Breach(
            code="long_run_stale",
            severity=Severity.WARN,
            week=None,
            headline="the long run is too early",
            detail=f"The last run of {needed} or more is {weeks_out} weeks before the race, in {latest.name}.",
            advice="Plan another, 3 to 5 weeks out.",
            basis=tuple(plan.build_up[-weeks_out:-1]),
        )


def long_run_too_late(plan: Plan) -> Iterator[Breach]:
    race = plan.goal_race
    if not (race and plan.race_m) or race_class(plan.race_m).distance_m < MARATHON_M:
        return
    runs = [(week, run) for week in plan.build_up for run in week.runs if run is not race]
    if not runs:
        return
    week, longest = max(runs, key=lambda pair: pair[1].distance_m)  # the earliest on a tie
    weeks_out = plan.build_up[-1].number - week.number
    days_out = 7 * weeks_out + race.day - longest.day
    if 0 < days_out < LAST_LONG_RUN_DAYS and longest.can_change:
        yield Breach(
            code="long_run_too_late",
            severity=Severity.WARN,
            week=week,
            headline="the longest run is too late",
            detail=f"The longest run, {plan.units.distance(longest.distance_m)}, is {days_out} days before the race.",
            advice="Shorten it by a third, and put the longest one 3 weeks out.",
            allowed_m=longest.distance_m * 2 / 3,
        )

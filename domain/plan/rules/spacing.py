"""These rules judge where workouts fall. All but `blocked_day` are for the calendar alone.

The limits are coaching conventions.
"""

from collections.abc import Iterator
from itertools import pairwise

from stridewatch.domain.core.finding import Severity
from stridewatch.domain.core.units import nominal_m
from stridewatch.domain.core.wording import capitalised, percent
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.rules.limits import FREE_RISE_M, LIMITS
from stridewatch.domain.plan.rules.race import long_effort_m, long_run_needed_m, race_class
from stridewatch.domain.plan.week import LAST_DAY, Plan, Week
from stridewatch.domain.training.athlete import Level
from stridewatch.domain.workout.title import HALF_MARATHON_M, MARATHON_M

STREAK_DAYS = 7
CREEPING_RISES = 3  # in a row
EASY_SHARE = 0.7  # the aim is 80%; the margin allows for the guess below
HARD_PART = 0.5  # of a hard workout, the rest being warm-up, recoveries and cool-down
RECOVERY_AFTER_RACE_M = 0.95 * HALF_MARATHON_M  # a half marathon counts even if it is measured a little short
RECOVERY_PCT = 70  # of the recent peak
RECENT_PEAK_WEEKS = 5  # before race week
STALE_AFTER_WEEKS = 6
LAST_LONG_RUN_DAYS = 14  # before a marathon or an ultra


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


def creeping_rise(plan: Plan) -> Iterator[Breach]:
    limit_pct = LIMITS[plan.level].warn_rise_pct
    risen_from: list[Week] = []
    for previous, week in pairwise(plan.weeks):
        if not _is_a_hidden_rise(previous, week, limit_pct):
            risen_from = []
            continue
        risen_from.append(previous)
        if len(risen_from) == CREEPING_RISES:
            figures = plan.units.series(built.training_m for built in (*risen_from, week))
            yield Breach(
                code="creeping_rise",
                severity=Severity.WARN,
                week=week,
                headline="three rises in a row",
                detail=f"{capitalised(week.name)} is the third small rise of over {limit_pct}% in a row ({figures}).",
                advice="Hold it level with the week before.",
                basis=tuple(risen_from),
                allowed_m=previous.training_m,
            )
            risen_from = []


def _is_a_hidden_rise(previous: Week, week: Week, limit_pct: int) -> bool:
    """Such a rise is over the limit as a share, but too few metres for `volume_jump` to report it."""
    if previous.partial or not previous.training_m:
        return False
    rise_m = week.training_m - previous.training_m
    return previous.training_m * limit_pct / 100 < rise_m <= FREE_RISE_M


def easy_share(plan: Plan) -> Iterator[Breach]:
    for week in plan.weeks:
        if week.partial or week.is_race_week or week.at_least or not week.time_s:
            continue
        hard_s = HARD_PART * sum(run.time_s for run in week.runs if run.kind.is_hard)
        share = 1 - hard_s / week.time_s
        if share < EASY_SHARE:
            yield Breach(
                code="easy_share",
                severity=Severity.INFO,
                week=week,
                headline="little easy running",
                detail=f"About {percent(share)} of {week.name} is easy running (an estimate); the usual aim is 80%.",
                advice="Make one hard run easy.",
            )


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

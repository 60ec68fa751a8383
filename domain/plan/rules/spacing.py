"""The rules on where workouts fall. All but `blocked_day` are for the calendar alone. The limits are conventions."""

from collections.abc import Iterator
from itertools import pairwise

from stridewatch.domain.core.finding import Severity
from stridewatch.domain.core.units import nominal_m
from stridewatch.domain.core.wording import capital, listed, percent
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.rules.load import FREE_RISE_M, LIMITS
from stridewatch.domain.plan.rules.race import long_effort_m, long_run_needed_m, race_class
from stridewatch.domain.plan.week import Plan
from stridewatch.domain.training.athlete import Level
from stridewatch.domain.workout.title import HALF_MARATHON_M, MARATHON_M

RECOVERY_PCT = 70
EASY_SHARE = 0.7  # the aim is 80%; the margin allows for the guess below
HARD_PART = 0.5  # of a hard workout, the rest being warm-up, recoveries and cool-down
STALE_AFTER_WEEKS = 6
LAST_LONG_RUN_DAYS = 14


def blocked_day(plan: Plan) -> Iterator[Breach]:
    if not (plan.blocked.weekdays or plan.blocked.dates):
        return
    for week in plan.weeks:
        if days := sorted({run.day for run in week.runs if run.can_change and plan.is_blocked(week, run.day)}):
            detail = f"{capital(week.name)} has a run on {listed(map(week.weekday, days))}, which you have blocked."
            yield Breach("blocked_day", Severity.WARN, week, "a run on a blocked day", detail, "Move it or drop it.")


def run_streak(plan: Plan) -> Iterator[Breach]:
    for previous, week in pairwise(plan.weeks):
        if plan.level is Level.ADVANCED or 7 in (len(previous.run_days), len(week.run_days)):
            continue
        ending = 6 - max(set(range(7)) - previous.run_days)
        opening = min(set(range(7)) - week.run_days)
        if ending + opening >= 7:
            detail = (
                f"{capital(week.name)} brings {ending + opening} running days in a row, to {week.weekday(opening - 1)}."
            )
            yield Breach("run_streak", Severity.WARN, week, "a week without a day off", detail, "Rest on one of them.")


def double_hard(plan: Plan) -> Iterator[Breach]:
    for week in plan.weeks:
        days = [run.day for run in week.runs if run.kind.is_hard and run.can_change]
        if doubled := sorted({day for day in days if days.count(day) > 1}):
            detail = f"{capital(week.name)} has two hard runs on {listed(map(week.weekday, doubled))}."
            yield Breach("double_hard", Severity.WARN, week, "two hard runs in a day", detail, "Make one of them easy.")


def creeping_rise(plan: Plan) -> Iterator[Breach]:
    limit_pct, stretch = LIMITS[plan.level].warn_rise_pct, 0
    for index, (previous, week) in enumerate(pairwise(plan.weeks), 1):
        rise_m = week.training_m - previous.training_m
        hidden = not previous.partial and 0 < previous.training_m * limit_pct / 100 < rise_m <= FREE_RISE_M
        if (stretch := stretch + 1 if hidden else 0) == 3:
            figures, stretch = plan.units.series(w.training_m for w in plan.weeks[index - 3 : index + 1]), 0
            detail = f"{capital(week.name)} is the third small rise of over {limit_pct}% in a row ({figures})."
            advice, basis = "Hold it level with the week before.", tuple(plan.weeks[index - 3 : index])
            yield Breach(
                "creeping_rise", Severity.WARN, week, "three rises in a row", detail, advice, basis, previous.training_m
            )


def easy_share(plan: Plan) -> Iterator[Breach]:
    for week in plan.weeks:
        if week.partial or week.is_race_week or week.at_least or not week.time_s:
            continue
        hard_s = HARD_PART * sum(run.time_s for run in week.runs if run.kind.is_hard)
        if (share := 1 - hard_s / week.time_s) < EASY_SHARE:
            detail = f"About {percent(share)} of {week.name} is easy running (an estimate); the usual aim is 80%."
            yield Breach("easy_share", Severity.INFO, week, "little easy running", detail, "Make one hard run easy.")


def no_recovery_week(plan: Plan) -> Iterator[Breach]:
    for index, (previous, week) in enumerate(pairwise(plan.weeks), 1):
        race = next((run for run in previous.runs if run.is_goal_race), None)
        if race is None or max(race.distance_m, nominal_m(race.time_s)) < 0.95 * HALF_MARATHON_M:
            continue
        before = plan.before(index - 1, 5)
        allowed_m = max((earlier.training_m for earlier in before), default=0) * RECOVERY_PCT / 100
        if allowed_m and week.training_m > allowed_m:
            yield Breach(
                "no_recovery_week",
                Severity.WARN,
                week,
                "no easy week after the race",
                f"{capital(week.name)} follows your race and has {week.volume(plan.units)}; an easy week would have "
                f"{plan.units.rounded(allowed_m)} at most, {RECOVERY_PCT}% of your recent peak.",
                "Shorten it, and keep it all easy.",
                tuple(before),
                allowed_m,
            )


def long_run_stale(plan: Plan) -> Iterator[Breach]:
    if plan.race_m is None:
        return
    qualifying = [week for week in plan.build_up[:-1] if long_effort_m(week, plan) >= long_run_needed_m(plan)]
    if qualifying and (weeks_out := plan.build_up[-1].number - qualifying[-1].number) > STALE_AFTER_WEEKS:
        needed = plan.units.distance(long_run_needed_m(plan))
        detail = f"The last run of {needed} or more is {weeks_out} weeks before the race, in {qualifying[-1].name}."
        advice, basis = "Plan another, 3 to 5 weeks out.", tuple(plan.build_up[-weeks_out:-1])
        yield Breach("long_run_stale", Severity.WARN, None, "the long run is too early", detail, advice, basis)


def long_run_too_late(plan: Plan) -> Iterator[Breach]:
    race = next((run for week in plan.build_up[-1:] for run in week.runs if run.is_goal_race), None)
    if not (race and plan.race_m) or race_class(plan.race_m).distance_m < MARATHON_M:
        return
    runs = [(week, run) for week in plan.build_up for run in week.runs if run is not race]
    if not runs:
        return
    week, longest = max(runs, key=lambda pair: pair[1].distance_m)  # the earliest on a tie
    days_out = 7 * (plan.build_up[-1].number - week.number) + race.day - longest.day
    if 0 < days_out < LAST_LONG_RUN_DAYS and longest.can_change:
        detail = f"The longest run, {plan.units.distance(longest.distance_m)}, is {days_out} days before the race."
        advice = "Shorten it by a third, and put the longest one 3 weeks out."
        yield Breach(
            "long_run_too_late",
            Severity.WARN,
            week,
            "the longest run is too late",
            detail,
            advice,
            (),
            longest.distance_m * 2 / 3,
        )


CALENDAR_LOAD_RULES = (run_streak, double_hard, creeping_rise, easy_share, no_recovery_week)
CALENDAR_RACE_RULES = (long_run_stale, long_run_too_late)

"""Gives a race that has moved nearer the taper that a new plan would have."""

from dataclasses import replace

from stridewatch.domain.plan.build.brief import recipe_for
from stridewatch.domain.plan.build.days import LAST_DAYS_MIN, NO_HARD_RUN_WITHIN_DAYS
from stridewatch.domain.plan.build.outline import TAPER_LONG_RUN_SHARE
from stridewatch.domain.plan.repair.resize import (
    capped,
    is_resizable,
    round_down,
    shortened,
    step_for,
    trimmed,
    with_runs,
)
from stridewatch.domain.plan.week import Plan, Run, Week
from stridewatch.domain.workout.kind import Kind

NO_TAPER = frozenset({"peak_too_late", "taper_too_heavy", "long_run_too_late"})  # the findings that show the lack


def tapered(plan: Plan) -> Plan:
    """The plan ends with its race week."""
    if not (plan.race_m and plan.goal_race):
        return plan
    shares = recipe_for(plan.race_m).taper
    earlier, weeks = plan.weeks[: -len(shares)], plan.weeks[-len(shares) :]
    peak_m = max((week.training_m for week in earlier), default=0)
    longest_m = max((week.longest_m for week in earlier), default=0)
    if not longest_m:
        return plan
    lighter = []
    for week, share in zip(weeks, shares, strict=True):
        week = with_runs(week, filter(None, (_before_the_race(plan, week, run) for run in week.runs)))
        week = week if week.is_race_week else capped(plan, week, TAPER_LONG_RUN_SHARE * share * longest_m)
        lighter.append(trimmed(plan, week, share * peak_m, keep_long=True))
    return plan.with_weeks(lighter)


def _before_the_race(plan: Plan, week: Week, run: Run) -> Run | None:
    assert plan.goal_race
    days_left = 7 * (plan.weeks[-1].number - week.number) + plan.goal_race.day - run.day
    if not run.can_change or not 0 <= days_left <= max(LAST_DAYS_MIN):
        return run
    if days_left == 0:
        return None
    if run.kind is Kind.LONG or days_left <= NO_HARD_RUN_WITHIN_DAYS:
        run = replace(run, kind=Kind.EASY)
    if not (is_resizable(run) and run.time_s):
        return run
    step_m = step_for(plan, week)
    return shortened(run, round_down(run.distance_m * 60 * LAST_DAYS_MIN[days_left] / run.time_s, step_m), step_m)

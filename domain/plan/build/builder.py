"""Builds a plan from a race, a starting volume and the days that the runner has."""

from dataclasses import replace

from stridewatch.domain.core.days import Blocked
from stridewatch.domain.plan.build.brief import Brief
from stridewatch.domain.plan.build.progression import long_runs_m, weekly_volumes
from stridewatch.domain.plan.build.weeks import eased_for_the_race, race_week, training_week
from stridewatch.domain.plan.repair.resize import capped, room_m, trimmed
from stridewatch.domain.plan.repair.search import repair
from stridewatch.domain.plan.rules.limits import long_run_allowed_after
from stridewatch.domain.plan.week import Plan


def build(brief: Brief) -> Plan:
    plan = _without_jumps(_first_draft(brief))
    plan = repair(plan).plan
    if len(plan.weeks) > 1:
        plan = plan.with_weeks([eased_for_the_race(brief, plan.weeks[-2])])
    return plan


def _first_draft(brief: Brief) -> Plan:
    empty = Plan(
        weeks=(),
        level=brief.level,
        units=brief.units,
        race_m=brief.race_m,
        current_m=brief.current_m,
        blocked=Blocked(weekdays=frozenset(range(7)).difference(brief.days)),
    )
    volumes = weekly_volumes(brief)
    weeks = []
    for index, long_m in enumerate(long_runs_m(brief, volumes, empty)):
        weeks.append(training_week(brief, number=index + 1, volume=volumes[index], long_m=long_m))
    has_run_hard = any(week.hard_days for week in weeks)
    weeks.append(race_week(brief, volumes[-1].distance_m, has_run_hard))
    return replace(empty, weeks=weeks)


def _without_jumps(plan: Plan) -> Plan:
    """Rounding can put a week just over a limit."""
    for index in range(len(plan.weeks)):
        week = plan.weeks[index]
        if best_m := plan.best_long_run_m(index):
            week = capped(plan, week, long_run_allowed_after(best_m))
        plan = plan.with_weeks([trimmed(plan, week, room_m(plan, week), keep_long=True)])
    return plan

"""Carries a change forward, because a smaller week lowers what the next ones may hold."""

from stridewatch.domain.plan.repair.resize import capped, room_m, trimmed
from stridewatch.domain.plan.rules.limits import long_run_allowed_after
from stridewatch.domain.plan.rules.race import needs_its_long_runs
from stridewatch.domain.plan.week import Plan, Week


def carried_forward(original: Plan, changed: Plan) -> list[Plan]:
    """Lists the ways to fit the later weeks to the change. There are none if nothing has changed."""
    differing = [index for index, week in enumerate(changed.weeks) if week.runs != original.weeks[index].runs]
    if not differing:
        return []
    keep_long = needs_its_long_runs(original)
    best = _refitted_after(differing[0], original, changed, keep_long)
    if best is changed:
        return [changed]  # every later week still fits
    return [best, _refitted_after(differing[0], original, changed, not keep_long)]


def _refitted_after(first_change: int, original: Plan, plan: Plan, keep_long: bool) -> Plan:
    """Only the limits that the change has lowered are enforced. Older faults are left to their own remedies."""
    for index in range(first_change + 1, len(plan.weeks)):
        week = plan.weeks[index]
        fitted = _with_long_run_refitted(index, original, plan)
        most_m = room_m(plan, week)
        if fitted.training_m > most_m and most_m < room_m(original, week):
            fitted = trimmed(plan, fitted, most_m, keep_long)
        if fitted is not week:
            plan = plan.with_weeks([fitted])
    return plan


def _with_long_run_refitted(index: int, original: Plan, plan: Plan) -> Week:
    week = plan.weeks[index]
    best_m = plan.best_long_run_m(index)
    if week.is_race_week or best_m is None:
        return week
    is_lowered = best_m < (original.best_long_run_m(index) or 0)
    if is_lowered and week.longest_m > long_run_allowed_after(best_m):
        return capped(plan, week, long_run_allowed_after(best_m))
    return week

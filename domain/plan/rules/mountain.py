"""The rules on climb and on ultras. They are silent on a plain plan for a road race."""

from collections.abc import Iterator

from stridewatch.domain.core.finding import Severity
from stridewatch.domain.core.wording import capital, percent
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.rules.load import LIMITS, rise_severity
from stridewatch.domain.plan.week import Plan

FREE_CLIMB_M = 300
MOUNTAINOUS_M_PER_KM = 15


def climb_jump(plan: Plan) -> Iterator[Breach]:
    climb, limit_pct = plan.units.climb, LIMITS[plan.level].warn_rise_pct
    for index, week in enumerate(plan.weeks):
        if not (week.climb_m and any(run.climb_m for run in week.runs if not run.done)):
            continue
        before = plan.before(index, 3)
        known = [earlier.climb_m for earlier in before if earlier.climb_m is not None]
        # Where most of those weeks state no climb, it is unknown and not zero.
        if len(known) <= len(before) / 2:
            continue
        best_m = max(1, *known)
        if severity := rise_severity(week.climb_m, best_m, plan.level, free_m=FREE_CLIMB_M):
            rise = f"{percent(week.climb_m / best_m - 1)} above" if best_m >= FREE_CLIMB_M else "against"
            allowed_m = best_m + max(FREE_CLIMB_M, best_m * limit_pct / 100)
            yield Breach(
                "climb_jump",
                severity,
                week,
                f"climb jumps to {climb(week.climb_m)}",
                f"{capital(week.name)} has {climb(week.climb_m)} of climb, {rise} the best of the weeks before "
                f"({climb(max(known))}); the limit is {climb(allowed_m)}.",
                "Take one of its runs on flatter ground.",
                tuple(before),
                allowed_m,
            )


def ultra_hours_low(plan: Plan) -> Iterator[Breach]:
    """Jason Koop's minimums, from Training Essentials for Ultrarunning."""
    if not (plan.race_m and plan.is_for_an_ultra):
        return
    hours, needed, within = (9, 6, 9) if plan.race_m > 90_000 else (6, 3, 6)
    weeks = plan.build_up[-within - 1 : -1]
    if (reached := sum(week.time_s >= hours * 3600 for week in weeks)) < needed:
        yield Breach(
            "ultra_hours_low",
            Severity.WARN,
            None,
            f"too few weeks of {hours} h",
            f"{reached} of the last {within} weeks before race week reach an estimated {hours} h; "
            f"this distance asks for {needed}.",
            "Add easy time on your feet step by step, or choose a later or shorter race.",
            tuple(weeks),
        )


def climb_too_low(plan: Plan) -> Iterator[Breach]:
    race = next((run for week in plan.build_up[-1:] for run in week.runs if run.is_goal_race), None)
    if (
        not (race and race.climb_m and plan.race_m)
        or (race_rate := 1000 * race.climb_m / plan.race_m) < MOUNTAINOUS_M_PER_KM
    ):
        return
    weeks = [week for week in plan.build_up[:-1] if week.training_m and week.climb_m is not None]
    if weeks and (best := max(1000 * (week.climb_m or 0) / week.training_m for week in weeks)) < race_rate / 2:
        yield Breach(
            "climb_too_low",
            Severity.INFO,
            None,
            "little climb for this course",
            f"The race climbs {race_rate / 10:.1f}% of its length, and the hilliest week {best / 10:.1f}%.",
            "Take some long runs onto hills, a little more each week.",
            tuple(weeks),
        )

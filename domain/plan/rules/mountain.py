"""These rules judge climb and ultras. They are silent on a plain plan for a road race."""

from collections.abc import Iterator
from dataclasses import dataclass

from stridewatch.domain.core.days import HOUR_S
from stridewatch.domain.core.finding import Severity
from stridewatch.domain.core.wording import capitalised, percent
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.rules.limits import COMPARED_WEEKS, allowed_after, rise_severity
from stridewatch.domain.plan.week import Plan

# These three figures are coaching conventions.
FREE_CLIMB_M = 300  # a week's climb may always grow by this much
MOUNTAINOUS_M_PER_KM = 15  # a flatter race asks for no hills
LEAST_SHARE_OF_RACE_CLIMB = 0.5  # some week should have this share of the race's climb per km


@dataclass(frozen=True, slots=True)
class HoursMinimum:
    hours: int  # in one week
    weeks: int  # how many weeks have to reach them
    within_weeks: int  # before race week


# These are Jason Koop's minimums, from Training Essentials for Ultrarunning.
ULTRA_HOURS = HoursMinimum(hours=6, weeks=3, within_weeks=6)
LONG_ULTRA_HOURS = HoursMinimum(hours=9, weeks=6, within_weeks=9)
LONG_ULTRA_ABOVE_M = 90_000


def hours_minimum(race_m: float) -> HoursMinimum:
    return LONG_ULTRA_HOURS if race_m > LONG_ULTRA_ABOVE_M else ULTRA_HOURS


def climb_jump(plan: Plan) -> Iterator[Breach]:
    climb = plan.units.climb
    for index, week in enumerate(plan.weeks):
        if not week.climb_m:
            continue
        if not any(run.climb_m for run in week.runs if not run.done):
            continue
        before = plan.before(index, COMPARED_WEEKS)
        known_m = [earlier.meant_climb_m or earlier.climb_m for earlier in before if earlier.climb_m is not None]
        # Where most of those weeks state no climb, it is unknown and not zero.
        if len(known_m) <= len(before) / 2:
            continue
        best_m = max(known_m)
        from_m = max(1, best_m)  # a rise from zero would be judged by the limit for distance
        if severity := rise_severity(week.climb_m, from_m, plan.level, free_m=FREE_CLIMB_M):
            rise = f"{percent(week.climb_m / from_m - 1)} above" if from_m >= FREE_CLIMB_M else "against"
            allowed_m = allowed_after(from_m, plan.level, free_m=FREE_CLIMB_M)
            yield Breach(
                code="climb_jump",
                severity=severity,
                week=week,
                headline=f"climb jumps to {climb(week.climb_m)}",
                detail=f"{capitalised(week.name)} has {climb(week.climb_m)} of climb, {rise} the best of the weeks before "
                f"({climb(best_m)}); the limit is {climb(allowed_m)}.",
                advice=f"Bring it down to {climb(allowed_m)}, by taking runs on flatter ground.",
                basis=tuple(before),
                allowed_m=allowed_m,
            )


def ultra_hours_low(plan: Plan) -> Iterator[Breach]:
    if not (plan.race_m and plan.is_for_an_ultra):
        return
    minimum = hours_minimum(plan.race_m)
    race_week = plan.build_up[-1]
    before_race = [*plan.earlier, *plan.weeks[: plan.index_of(race_week)]]
    weeks = before_race[-minimum.within_weeks :]
    short = [week for week in weeks if week.time_s < minimum.hours * HOUR_S]
    reached = len(weeks) - len(short)
    if reached >= minimum.weeks:
        return
    unread = sum(1 for week in short if week in plan.earlier and (week.partial or week.at_least))
    is_unsure = reached + unread >= minimum.weeks
    detail = (
        f"{reached} of the last {minimum.within_weeks} weeks before race week reach an estimated "
        f"{minimum.hours} h; this distance asks for {minimum.weeks}."
    )
    yield Breach(
        code="ultra_hours_low",
        severity=Severity.INFO if is_unsure else Severity.WARN,
        week=None,
        headline=f"too few weeks of {minimum.hours} h",
        detail=f"{detail} {unread} more could not be read." if is_unsure else detail,
        advice="Add easy time on your feet step by step, or choose a later or shorter race.",
        basis=tuple(weeks),
        is_unsure=is_unsure,
    )


def climb_too_low(plan: Plan) -> Iterator[Breach]:
    race = plan.goal_race
    if not (race and race.climb_m and plan.race_m):
        return
    race_m_per_km = 1000 * race.climb_m / plan.race_m
    weeks = [week for week in plan.build_up[:-1] if week.training_m and week.climb_m is not None]
    if race_m_per_km < MOUNTAINOUS_M_PER_KM or not weeks:
        return
    best_m_per_km = max(1000 * (week.climb_m or 0) / week.training_m for week in weeks)
    if best_m_per_km < LEAST_SHARE_OF_RACE_CLIMB * race_m_per_km:
        race_pct = race_m_per_km / 10
        best_pct = best_m_per_km / 10
        yield Breach(
            code="climb_too_low",
            severity=Severity.INFO,
            week=None,
            headline="little climb for this course",
            detail=f"The race climbs {race_pct:.1f}% of its length, and the hilliest week {best_pct:.1f}%.",
            advice="Take some long runs onto hills, a little more each week.",
            basis=tuple(weeks),
        )

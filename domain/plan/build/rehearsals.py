"""Adds what the race asks for besides fitness: climb, fuel, kit and darkness. The figures are coaching conventions."""

from collections.abc import Sequence
from dataclasses import replace

from stridewatch.domain.core.days import HOUR_S
from stridewatch.domain.core.units import EFFORT_M_PER_CLIMB_M, FOOT_M, Units
from stridewatch.domain.plan.build.brief import Brief
from stridewatch.domain.plan.build.library import Phase
from stridewatch.domain.plan.build.outline import Aim
from stridewatch.domain.plan.build.workouts import Planned
from stridewatch.domain.plan.repair.resize import TOKEN_BELOW_M
from stridewatch.domain.plan.rules.limits import COMPARED_WEEKS
from stridewatch.domain.plan.rules.mountain import FREE_CLIMB_M
from stridewatch.domain.workout.kind import Kind

FUEL_FROM_S = 85 * 60
FUEL_G_PER_H = {Phase.BASE: 30, Phase.BUILD: 45, Phase.SPECIFIC: 60, Phase.TAPER: 60}
FUELLED_RACE_FROM_M = 15_000
DARK_RACE_FROM_M = 90_000

SHARE_OF_THE_RACES_CLIMB = {Phase.BASE: 0.5, Phase.BUILD: 0.8, Phase.SPECIFIC: 1.0, Phase.TAPER: 0.7}  # for each km
EASY_RUN_CLIMB_SHARE = 0.5  # of that of a key run
FIRST_WEEK_CLIMB_M_PER_KM = 15  # where nothing is known: rolling ground
CLIMB_GROWS = 1.08
CLIMB_STEP = {Units.KM: 50, Units.MI: 100 * FOOT_M}
FLAT_FAMILIES = ("timed_tempo", "timed_fartlek", "strides")
FLAT_DAYS_BEFORE = 4


def with_fuel(planned: Planned, aim: Aim, brief: Brief) -> Planned:
    if planned.kind is not Kind.LONG or planned.time_s < FUEL_FROM_S:
        return planned
    if brief.race_m < FUELLED_RACE_FROM_M and not brief.is_by_time:
        return replace(planned, effort=f"{planned.effort} Take a drink.")
    advice = [f"Rehearse fuel: about {FUEL_G_PER_H[aim.phase]} g of carbohydrate an hour, and drink to thirst."]
    if brief.menu == "trail":
        advice.insert(0, "Hike the steep climbs.")
    if aim.phase is Phase.SPECIFIC and not aim.is_cutback:
        advice.append("Use the food and the kit of race day.")
        if brief.race_m > DARK_RACE_FROM_M and aim.is_between and planned.time_s >= 3 * HOUR_S:
            advice.append("Start before dawn, with your headlamp, on ground that you know.")
    return replace(planned, effort=" ".join([planned.effort, *advice]))


def with_climb(week: Sequence[Planned], aim: Aim, brief: Brief, climbs_before_m: Sequence[float]) -> list[Planned]:
    """The key runs come to climb as the race does, as fast as the weeks before allow."""
    if brief.menu != "trail":
        return list(week)
    per_effort_m = brief.climb_m / (brief.race_m + EFFORT_M_PER_CLIMB_M * brief.climb_m)
    wanted_m = [
        SHARE_OF_THE_RACES_CLIMB[aim.phase] * per_effort_m * one.distance_m * _share(one, aim, brief) for one in week
    ]
    if recent_m := climbs_before_m[-COMPARED_WEEKS:]:
        allowed_m = max(CLIMB_GROWS * max(recent_m), max(recent_m) + FREE_CLIMB_M - 1)
    else:
        allowed_m = FIRST_WEEK_CLIMB_M_PER_KM * sum(one.distance_m for one in week) / 1000
    scale = min(1, allowed_m / (sum(wanted_m) or 1))
    step_m = CLIMB_STEP[brief.units]

    def climbing(one: Planned, climb_m: float) -> Planned:
        most_m = max(0, one.distance_m - TOKEN_BELOW_M) / EFFORT_M_PER_CLIMB_M
        return one.with_climb(min(scale * climb_m, most_m) // step_m * step_m, brief.units)

    return [
        one if one.kind is Kind.RACE else climbing(one, climb_m) for one, climb_m in zip(week, wanted_m, strict=True)
    ]


def _share(planned: Planned, aim: Aim, brief: Brief) -> float:
    is_flat = planned.family in FLAT_FAMILIES or brief.days_to_the_race(aim.number, planned.day) <= FLAT_DAYS_BEFORE
    if is_flat or planned.kind is Kind.RACE:
        return 0
    return 1 if planned.kind.is_key else EASY_RUN_CLIMB_SHARE

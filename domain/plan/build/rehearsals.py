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
from stridewatch.domain.workout.tree import Role, steps_of

FUEL_FROM_S = 85 * 60
FUEL_G_PER_H = {Phase.BASE: 30, Phase.BUILD: 45, Phase.SPECIFIC: 60, Phase.TAPER: 60}
FUELLED_RACE_FROM_M = 15_000
DARK_RACE_FROM_M = 90_000

SHARE_OF_THE_RACES_CLIMB = {Phase.BASE: 0.5, Phase.BUILD: 0.8, Phase.SPECIFIC: 1.0, Phase.TAPER: 0.7}  # for each km
EASY_RUN_CLIMB_SHARE = 0.5  # of that of a key run
FIRST_WEEK_CLIMB_M_PER_KM = 15  # where nothing is known: rolling ground
REPEATS_CLIMB_M_PER_H = 650
ROLLING_FROM_M_PER_KM = 3.5  # of a road race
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
    """The key runs come to climb as the race does, as fast as the weeks before allow. `week` holds no race."""
    if brief.menu != "trail":
        is_rolling = 1000 * brief.climb_m / brief.race_m >= ROLLING_FROM_M_PER_KM and aim.phase is not Phase.BASE
        return [_on_rolling_ground(one) if is_rolling and one.kind is Kind.LONG else one for one in week]
    per_effort_m = brief.climb_m / (brief.race_m + EFFORT_M_PER_CLIMB_M * brief.climb_m)
    repeats_m = [_climb_of_its_repeats_m(one) for one in week]
    wanted_m = [
        0 if own_m else SHARE_OF_THE_RACES_CLIMB[aim.phase] * per_effort_m * one.distance_m * _share(one, aim, brief)
        for one, own_m in zip(week, repeats_m, strict=True)
    ]
    if recent_m := climbs_before_m[-COMPARED_WEEKS:]:
        allowed_m = max(CLIMB_GROWS * max(recent_m), max(recent_m) + FREE_CLIMB_M - 1)
    else:
        allowed_m = FIRST_WEEK_CLIMB_M_PER_KM * sum(one.distance_m for one in week) / 1000
    repeats_scale = min(1, allowed_m / (sum(repeats_m) or 1))
    scale = min(1, max(0, allowed_m - sum(repeats_m)) / (sum(wanted_m) or 1))
    climbs_m = [repeats_scale * own_m + scale * other_m for own_m, other_m in zip(repeats_m, wanted_m, strict=True)]
    step_m = CLIMB_STEP[brief.units]

    def climbing(one: Planned, climb_m: float) -> Planned:
        most_m = max(0, one.distance_m - TOKEN_BELOW_M) / EFFORT_M_PER_CLIMB_M
        return one.with_climb(min(climb_m, most_m) // step_m * step_m, brief.units)

    return [climbing(one, climb_m) for one, climb_m in zip(week, climbs_m, strict=True)]


def _on_rolling_ground(planned: Planned) -> Planned:
    advice = "Choose a route as hilly as the race, with some hills late, and run the descents with purpose."
    return replace(planned, effort=f"{planned.effort} {advice}")


def _climb_of_its_repeats_m(planned: Planned) -> float:
    """Downhill repeats climb in their recoveries."""
    steps = list(steps_of(planned.steps))
    cues = {step.cue.partition(" ")[0] for step, _ in steps}
    uphill = [
        times * step.length.timed_s
        for step, times in steps
        if step.cue.startswith("Uphill") or ("Downhill" in cues and step.role is Role.RECOVERY)
    ]
    return REPEATS_CLIMB_M_PER_H * sum(uphill) / HOUR_S


def _share(planned: Planned, aim: Aim, brief: Brief) -> float:
    is_flat = planned.family in FLAT_FAMILIES or brief.days_to_the_race(aim.number, planned.day) <= FLAT_DAYS_BEFORE
    if is_flat:
        return 0
    return 1 if planned.kind.is_key else EASY_RUN_CLIMB_SHARE

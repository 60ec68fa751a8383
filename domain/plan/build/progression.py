"""Decides how far each week and each long run of a new plan go. The figures are coaching conventions."""

from collections.abc import Sequence
from dataclasses import dataclass

from stridewatch.domain.plan.build.brief import Brief
from stridewatch.domain.plan.repair.ladder import MOST_POINTS_OVER
from stridewatch.domain.plan.rules.limits import (
    FREE_RISE_M,
    LIMITS,
    SHARE_FROM_M,
    long_run_allowed_after,
    share_limit_pct,
)
from stridewatch.domain.plan.rules.race import race_class
from stridewatch.domain.plan.week import Plan
from stridewatch.domain.training.athlete import Level

RUN_WALK_START_M = 8000  # the first week of someone who does not run yet
LEAST_RISE_M = 2000  # from one building week to the next
CUTBACK_EVERY_WEEKS = 4
CUTBACK_SHARE = 0.75  # of the biggest week so far
PEAK_FACTOR = {Level.BEGINNER: 0.85, Level.INTERMEDIATE: 1.0, Level.ADVANCED: 1.3}
OTHER_RUN_SHARE = 0.75  # of the long run, in a week of three runs or more
BIGGEST_WEEK_OF_ONE_RUN_M = SHARE_FROM_M - 1000  # in a bigger week, that run would break the share limit

LONG_RUN_STEP_M = 2000  # from one week to the next
FIRST_LONG_RUN_SHARE = 0.35  # of the first week, where the longest recent run is not known
LIGHT_WEEK_LONG_RUN_FACTOR = 0.95  # in a cutback or the taper, the long run shrinks a little more than the week

# The figures are rounded later, so they keep these margins from the limits of the rules.
RISE_MARGIN_POINTS = 2
SHARE_MARGIN_POINTS = 2
STRETCHED_SHARE_MARGIN_POINTS = 1
STRETCHED_STEP_MARGIN_M = 500
RACE_MINIMUM_MARGIN_M = 400


@dataclass(frozen=True, slots=True)
class Volume:
    """A week that is neither building nor a cutback belongs to the taper."""

    distance_m: float
    is_building: bool = False
    is_cutback: bool = False


def weekly_volumes(brief: Brief) -> list[Volume]:
    ceiling_m = _ceiling_m(brief)
    highest_m = min(ceiling_m, _opening_m(brief))
    rise_pct = LIMITS[brief.level].warn_rise_pct - RISE_MARGIN_POINTS
    weeks_before_taper = brief.weeks - len(brief.taper)
    volumes = []
    for number in range(1, weeks_before_taper + 1):
        if number % CUTBACK_EVERY_WEEKS == 0 and number < weeks_before_taper:
            volumes.append(Volume(CUTBACK_SHARE * highest_m, is_cutback=True))
            continue
        if number > 1:
            rise_m = max(LEAST_RISE_M, highest_m * rise_pct / 100)
            highest_m = min(ceiling_m, highest_m + rise_m)
        volumes.append(Volume(highest_m, is_building=True))
    return volumes + [Volume(share * highest_m) for share in brief.taper]


def _opening_m(brief: Brief) -> float:
    usual_m = brief.current_m or RUN_WALK_START_M
    if not brief.longest_m:
        return usual_m
    # On fewer days than the runner is used to, their volume would need runs that they have never done.
    return min(usual_m, len(brief.run_days) * long_run_allowed_after(round(brief.longest_m)))


def _ceiling_m(brief: Brief) -> float:
    wanted_m = max(brief.current_m, brief.recipe.peak_m * PEAK_FACTOR[brief.level])
    return min(_capacity_m(brief), wanted_m)


def _capacity_m(brief: Brief) -> float:
    """Returns the most that the runner's days can hold in a week."""
    runs = len(brief.run_days)
    long_run_m = brief.recipe.long_run_m
    if runs == 1:
        return min(long_run_m, BIGGEST_WEEK_OF_ONE_RUN_M)
    if runs == 2:
        return 2 * long_run_m  # two runs keep to the share limit only if they are equal
    return long_run_m * (1 + (runs - 1) * OTHER_RUN_SHARE)


def long_runs_m(brief: Brief, volumes: Sequence[Volume], plan: Plan) -> list[float]:
    """Gives each week before race week its long run. The runs are stretched only if that reaches the race's minimum."""
    stretched = _long_runs_m(brief, volumes, plan, stretch=True)
    if max(stretched, default=0) >= race_class(brief.race_m).long_run_m:
        return stretched
    return _long_runs_m(brief, volumes, plan, stretch=False)


def _long_runs_m(brief: Brief, volumes: Sequence[Volume], plan: Plan, stretch: bool) -> list[float]:
    runs = len(brief.run_days)
    best_m = brief.longest_m or _assumed_longest_m(volumes[0].distance_m, runs)
    long_runs = []
    for index, volume in enumerate(volumes[:-1]):
        week_m = volume.distance_m
        limit_pct = share_limit_pct(week_m, plan)
        within_share_m = week_m * (limit_pct - SHARE_MARGIN_POINTS) / 100
        long_m = min(best_m + LONG_RUN_STEP_M, within_share_m, brief.recipe.long_run_m)
        if not volume.is_building:
            biggest_week_m = max(earlier.distance_m for earlier in volumes[: index + 1])
            long_m = min(long_m, best_m * week_m / biggest_week_m * LIGHT_WEEK_LONG_RUN_FACTOR)
        elif stretch:
            on_course_m = _on_course_m(brief, later=volumes[index + 1 :])
            long_m = max(long_m, min(on_course_m, _stretched_limit_m(best_m, week_m, limit_pct)))
        long_m = max(long_m, week_m / runs)  # the longest run cannot be below the average one
        long_runs.append(long_m)
        best_m = max(best_m, long_m)
    return long_runs


def _assumed_longest_m(first_week_m: float, runs: int) -> float:
    """Assumes that the runner is one step short of the first week's long run."""
    return max(FIRST_LONG_RUN_SHARE, 1 / runs) * first_week_m - LONG_RUN_STEP_M


def _on_course_m(brief: Brief, later: Sequence[Volume]) -> float:
    """Returns the shortest long run from which the later weeks can still reach the race's minimum."""
    goal_m = race_class(brief.race_m).long_run_m + RACE_MINIMUM_MARGIN_M
    step_m = FREE_RISE_M - STRETCHED_STEP_MARGIN_M
    steps_left = sum(1 for volume in later if volume.is_building)
    return goal_m - step_m * steps_left


def _stretched_limit_m(best_m: float, week_m: float, limit_pct: int) -> float:
    """A stretched long run may go over its share of the week, but it is never a jump."""
    without_a_jump_m = best_m + FREE_RISE_M - STRETCHED_STEP_MARGIN_M
    stretched_pct = limit_pct + MOST_POINTS_OVER - STRETCHED_SHARE_MARGIN_POINTS
    return min(without_a_jump_m, week_m * stretched_pct / 100)

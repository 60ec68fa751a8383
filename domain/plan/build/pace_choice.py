"""Chooses the paces of a new plan: from the runner's ability, or else from a goal that is believable."""

from dataclasses import dataclass, replace
from datetime import date

from stridewatch.domain.ability.paces import RACE_PACES, Paces, vdot
from stridewatch.domain.ability.performance import Performance, time_at
from stridewatch.domain.ability.prediction import Prediction
from stridewatch.domain.ability.prediction_words import likely
from stridewatch.domain.core.wording import clock_time
from stridewatch.domain.plan.build.brief import Brief
from stridewatch.domain.plan.build.guide import Zones
from stridewatch.domain.plan.build.pacer import EASY_S_PER_KM, Pacer
from stridewatch.domain.training.target import Pace

# These are conventions.
FASTEST_OVER_EASY = {Pace.FIVE_K: 1.43, Pace.TEN_K: 1.37, Pace.HALF: 1.3, Pace.MARATHON: 1.25}
CAPACITY_ON_NO_RUNNING = 38  # with the next, it bounds the aerobic capacity (VDOT) that a weekly distance can carry
CAPACITY_A_KM = 0.36
RUN_WALK_S_PER_KM = 480
GROWS = 1.5  # over the plan
MARATHON_COSTS = 0.02  # in level: a runner who can hold a pace so far is faster at 10 km than Riegel says


@dataclass(frozen=True, slots=True)
class PaceChoice:
    pacer: Pacer
    source: str  # one sentence
    gave_way: str | None = None


def choose_paces(
    brief: Brief, goal_s: int | None, zones: Zones, own: Paces | None, prediction: Prediction | None
) -> PaceChoice:
    """`own` are the paces of the runner's tested ability."""
    goal_s = None if brief.is_by_time else goal_s
    doubt = _against_the_goal(brief, goal_s, zones, prediction if own else None) if goal_s else None
    paces: Paces | None
    if own and goal_s and not doubt:
        paces = _with_the_goal(own, brief, goal_s)
        source = "Paces come from your own running, and race pace from your goal."
    elif own:
        paces = own
        source = "Paces come from your own running."
    elif goal_s and not doubt:
        paces = _from_the_goal(brief, goal_s)
        source = "Paces come from your goal, which nothing has tested. If they feel too hard, go by the effort."
    else:
        paces = None
        has_zones = zones.threshold_m_s or zones.heart_zones
        source = "Steps go by the zones of your profile." if has_zones else "Steps go by effort."
        if not (goal_s or brief.is_by_time):
            source += " For paces, give --goal."
    return PaceChoice(Pacer(_easy_m_s(brief, zones, paces), zones, paces), source, doubt)


def _with_the_goal(paces: Paces, brief: Brief, goal_s: int) -> Paces:
    return replace(paces, goal=(brief.recipe.race_pace, brief.race_m / goal_s))


def _against_the_goal(brief: Brief, goal_s: int, zones: Zones, prediction: Prediction | None) -> str | None:
    goal = f"The goal of {clock_time(goal_s)}"
    if prediction:
        if goal_s >= prediction.fast_s:
            return None
        return (
            f"{goal} is far beyond your running so far, which points to {likely(prediction)}. The paces are for that."
        )
    easy = zones.usual_s_per_km
    if easy and brief.race_m / goal_s > FASTEST_OVER_EASY[brief.recipe.race_pace] * 1000 / easy:
        return f"{goal} is far beyond an easy pace of {brief.units.pace(easy)}, so the steps go by effort."
    capacity = CAPACITY_ON_NO_RUNNING + CAPACITY_A_KM * brief.current_m / 1000 * GROWS
    if not easy and vdot(brief.race_m, goal_s) > capacity:
        return f"{goal} is far beyond what {brief.units.rounded(brief.current_m)} a week suggests, so the steps go by effort."
    return None


def _from_the_goal(brief: Brief, goal_s: int) -> Paces:
    level = Performance(brief.race_date or date.min, brief.race_m, goal_s).level
    is_a_marathon = brief.recipe.race_pace is Pace.MARATHON
    shorter_level = level + MARATHON_COSTS if is_a_marathon else level
    marathon_level = level if is_a_marathon else level - MARATHON_COSTS
    levels = {pace: marathon_level if pace is Pace.MARATHON else shorter_level for pace in RACE_PACES}
    paces = Paces({pace: distance_m / time_at(levels[pace], distance_m) for pace, distance_m in RACE_PACES.items()})
    return _with_the_goal(paces, brief, goal_s)


def _easy_m_s(brief: Brief, zones: Zones, paces: Paces | None) -> float:
    if easy := paces.of(Pace.EASY) if paces else None:
        return easy.middle_m_s
    if zones.usual_s_per_km or zones.threshold_m_s:
        return 1000 / zones.easy_s_per_km
    return 1000 / (EASY_S_PER_KM[brief.level] if brief.current_m else RUN_WALK_S_PER_KM)

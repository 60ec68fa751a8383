"""Sorts a plan's findings by whether they should change a decision.

The rules are cautious, and nearly every published plan breaks some. Told in one voice, those would drown the others.
"""

from enum import IntEnum

from stridewatch.domain.core.finding import Severity
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.rules.limits import HIGH_VOLUME_M
from stridewatch.domain.plan.week import Plan
from stridewatch.domain.training.athlete import Level
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.race_name import HALF_MARATHON_M, MARATHON_M

# How far respected marathon plans commonly go. These are judgements from reading such plans.
COMMON_RISE_PCT = 22  # of a week, on the best of the three before
COMMON_LONG_RUN_GAIN_M = 5000  # three miles
COMMON_LONGEST_AT_HIGH_VOLUME_M = 25_000
SAME_WITHIN_M = 100
WHOLE_PLAN_FROM_WEEKS = 10

_COMMON_AT_ANY_LEVEL = frozenset({"long_run_share", "no_cutback"})
_COMMON_BEYOND_BEGINNERS = frozenset({"back_to_back", "no_rest_day"})


class Weight(IntEnum):
    CHANGE = 0
    CONSIDER = 1
    COMMON = 2


def weight_of(breach: Breach, plan: Plan) -> Weight:
    if breach.code == "long_run_too_short" and _trades_length_for_volume(plan):
        return Weight.COMMON
    if breach.severity is Severity.HIGH:
        return Weight.CHANGE
    return Weight.COMMON if _is_common(breach, plan) else Weight.CONSIDER


def is_a_choice_of_method(breach: Breach, plan: Plan) -> bool:
    """In a whole plan, what respected plans commonly do is its author's choice, and no fault to repair."""
    return len(plan.weeks) >= WHOLE_PLAN_FROM_WEEKS and weight_of(breach, plan) is Weight.COMMON


def _is_common(breach: Breach, plan: Plan) -> bool:
    week = breach.week
    if week and breach.code == "volume_jump":
        return 100 * week.training_m <= (100 + COMMON_RISE_PCT) * max(before.training_m for before in breach.basis)
    if week and breach.code == "long_run_jump":
        return week.longest_m - (plan.best_long_run_m(plan.index_of(week)) or 0) <= COMMON_LONG_RUN_GAIN_M
    if breach.code in _COMMON_BEYOND_BEGINNERS:
        return plan.level is not Level.BEGINNER
    return breach.code in _COMMON_AT_ANY_LEVEL


def _trades_length_for_volume(plan: Plan) -> bool:
    if plan.is_for_an_ultra or plan.peak is None or plan.peak.training_m <= HIGH_VOLUME_M:
        return False
    return any(week.longest_m >= COMMON_LONGEST_AT_HIGH_VOLUME_M for week in plan.build_up[:-1])


def closing_race_m(plan: Plan) -> int | None:
    """Finds the race that ends a plan which was given no goal. Judged as training, it would break several rules."""
    if plan.race_m or not plan.weeks or not plan.weeks[-1].runs:
        return None
    last = plan.weeks[-1].runs[-1]
    if last.lumped:
        return None
    is_a_named_distance = any(
        abs(last.distance_m - named_m) < SAME_WITHIN_M for named_m in (HALF_MARATHON_M, MARATHON_M)
    )
    return last.distance_m if last.kind is Kind.RACE or is_a_named_distance else None

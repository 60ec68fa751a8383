"""What this athlete has shown they can do. Applied blindly, the rules object to every published marathon plan."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import mean

from stridewatch.domain.core.finding import Severity
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.sizing import UNNAMED_LONG_RUN_M
from stridewatch.domain.plan.week import Plan, Week
from stridewatch.domain.training.athlete import Level

# All conventions.
INTERMEDIATE_FROM_M = 20_000
ADVANCED_FROM_M = 70_000
HIGH_VOLUME_M = 70_000  # above this, respected marathon plans stop at 26 km
RISING_PCT = 110
SHARE_SLACK = 5

HABITS = frozenset({"no_rest_day", "run_streak", "double_hard", "back_to_back", "too_many_hard_days", "long_run_share"})


def inferred_level(past: Sequence[Week]) -> Level:
    """From the three biggest recent weeks, so that a taper or a cold does not demote anyone."""
    biggest = sorted((week.training_m for week in past if week.runs), reverse=True)[:3]
    if not biggest:
        return Level.INTERMEDIATE if any(week.partial for week in past) else Level.BEGINNER
    usual_m = mean(biggest)
    if usual_m >= ADVANCED_FROM_M:
        return Level.ADVANCED
    return Level.INTERMEDIATE if usual_m >= INTERMEDIATE_FROM_M else Level.BEGINNER


def with_allowances(breach: Breach, breaches: Sequence[Breach], plan: Plan) -> Breach:
    if breach.code in HABITS and _is_routine(breach, breaches, plan):
        return _as_info(breach, "You have been doing this routinely.")
    if breach.code == "no_cutback" and not _is_rising(breach.basis):
        return _as_info(breach, "The volume is not rising.")
    if breach.code in ("long_run_too_short", "long_run_stale") and plan.peak and plan.peak.training_m > HIGH_VOLUME_M:
        return _as_info(breach, "At your weekly volume, shorter long runs are a known method.")
    if breach.code == "start_too_high" and not any(b.code == "volume_jump" and b.week is breach.week for b in breaches):
        milder = Severity.WARN if breach.severity is Severity.HIGH else Severity.INFO
        return replace(breach, severity=milder, detail=f"{breach.detail} You have run a week near it lately.")
    return breach


def _is_routine(breach: Breach, breaches: Sequence[Breach], plan: Plan) -> bool:
    """Done in half of the recent weeks with any running, and at least twice."""
    done_in = [b.week for b in breaches if b.code == breach.code and b.week and b.week.number < 0]
    if breach.code == "back_to_back" and breach.week and not breach.week.hard_days:
        # Of runs with no title only the longest counts as long, so past pairs are known by their size.
        done_in = [week for week in plan.weeks if week.number < 0 and (week in done_in or _has_a_long_pair(week))]
    trained = sum(1 for week in plan.weeks if week.number < 0 and week.runs)
    if len(done_in) < max(2, trained / 2) or breach.week is None:
        return False
    if breach.code == "long_run_share":
        return breach.week.long_share <= max(week.long_share for week in done_in) + SHARE_SLACK
    if breach.code == "too_many_hard_days":
        return len(breach.week.hard_days) <= max(len(week.hard_days) for week in done_in)
    return True


def _has_a_long_pair(week: Week) -> bool:
    days = {run.day for run in week.runs if run.distance_m >= UNNAMED_LONG_RUN_M}
    return any(day + 1 in days for day in days)


def _is_rising(stretch: Sequence[Week]) -> bool:
    return 100 * stretch[-1].distance_m > RISING_PCT * stretch[0].distance_m


def _as_info(breach: Breach, why: str) -> Breach:
    return replace(breach, severity=Severity.INFO, detail=f"{breach.detail} {why}")

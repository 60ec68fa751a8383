"""Allows for what the athlete has shown they can do.

Applied blindly, the rules object to every published marathon plan.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import inf
from statistics import mean

from stridewatch.domain.core.days import HOUR_S
from stridewatch.domain.core.finding import PATTERN_FROM_WEEKS, Severity
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.rules.limits import (
    COMPARED_WEEKS,
    FREE_RISE_M,
    HIGH_VOLUME_M,
    SHARE_HIGH_POINTS,
    SMALL_WEEK_SHARE_PCT,
    base_for_m,
    long_run_allowed_after,
    share_limit_pct,
)
from stridewatch.domain.plan.rules.mountain import hours_minimum
from stridewatch.domain.plan.sizing import UNNAMED_LONG_RUN_M
from stridewatch.domain.plan.week import Plan, Week
from stridewatch.domain.training.athlete import Level
from stridewatch.domain.workout.race_name import MARATHON_M

# All of these are conventions.
WEEKS_THAT_SET_THE_LEVEL = 3
INTERMEDIATE_FROM_M = 20_000
ADVANCED_FROM_M = 70_000
RISING_PCT = 110  # of the first week of a stretch without a cutback
FEWEST_WEEKS_OF_A_HABIT = 2
ROUNDING_M = 100
BARELY_OVER_M = 500  # for a long run
RUN_LONG_BY = 0.03  # as a share of what a week has run so far
DIP_PCT = 92  # of the week before
TAPER_WEEKS = 3
FEWEST_DAYS_AROUND_IT = 3
SHARE_SLACK_PCT = 5  # points above the largest long-run share of the past weeks

KNOWN_METHOD = "At your weekly volume, shorter long runs are a known method."
HABITS = frozenset({"no_rest_day", "run_streak", "double_hard", "back_to_back", "too_many_hard_days", "long_run_share"})
_LIFTED_BY_A_HELD_VOLUME = frozenset({"start_too_high", "no_cutback", "creeping_rise"})
_WAIVED_AT_HIGH_VOLUME = frozenset({"long_run_too_short", "long_run_stale"})


def inferred_level(past: Sequence[Week]) -> Level:
    """Goes by the biggest recent weeks, so that a taper or a cold does not demote anyone."""
    biggest = sorted((week.training_m for week in past if week.runs), reverse=True)[:WEEKS_THAT_SET_THE_LEVEL]
    if not biggest:
        return Level.INTERMEDIATE if any(week.partial for week in past) else Level.BEGINNER
    usual_m = mean(biggest)
    if usual_m >= ADVANCED_FROM_M:
        return Level.ADVANCED
    return Level.INTERMEDIATE if usual_m >= INTERMEDIATE_FROM_M else Level.BEGINNER


def with_allowances(breach: Breach, breaches: Sequence[Breach], plan: Plan) -> Breach:
    """Softens the breach where the athlete's own history warrants it. `breaches` includes those of past weeks."""
    if breach.code in HABITS and _is_routine(breach, breaches, plan):
        return _as_info(breach, "You have been doing this routinely.")
    if breach.code == "no_cutback" and not _is_rising(breach.basis):
        return _as_info(breach, "The volume is not rising.")
    if breach.code == "no_cutback" and _follows_a_break(breach.basis, plan):
        return _as_info(breach, "They lead back from a break.")
    if breach.code == "no_cutback" and _has_relief(breach.basis, plan):
        return _as_info(breach, "One of them is a little lighter, or the taper is about to begin.")
    if breach.code in _LIFTED_BY_A_HELD_VOLUME and breach.week and _was_held(breach.week, plan):
        return _as_info(breach, "You held this volume within the last eight weeks.")
    if breach.code == "long_run_share" and breach.week and _is_short_through_rest(breach.week):
        return _as_info(breach, "That is because runs were left out.")
    if breach.code == "long_run_share" and breach.week and _is_short_of_time(breach, breach.week, plan):
        return _as_info(breach, "That is because your time is short.")
    if breach.code == "long_run_share" and breach.week and breach.week.longest_is_a_race:
        return _as_info(breach, "That run is a race, and the week around it should be light.")
    if breach.code == "long_run_share" and breach.week and _is_asked_for(breach.week, plan):
        return _as_info(breach, "The race asks for a long run of this size.")
    if breach.code == "long_run_jump" and breach.week and _is_barely_over(breach.week, plan):
        return _as_info(breach, "The difference is no more than rounding.")
    if breach.code == "volume_jump" and breach.week and _is_small_beside_what_was_run(breach, breach.week):
        return _as_info(breach, "With so much of the week run, the difference is too small to matter.")
    if breach.code == "volume_jump" and breach.week and _is_small_beside_its_race(breach, breach.week):
        return _as_info(breach, "That is little beside the race.")
    if breach.code == "ultra_hours_low" and _has_the_hours_in_all(breach.basis, plan):
        return _as_info(breach, "Their hours in all are enough.", advice="Keep to the plan.")
    if breach.code in _WAIVED_AT_HIGH_VOLUME and plan.peak and plan.peak.training_m > HIGH_VOLUME_M:
        return replace(breach, severity=Severity.INFO, advice=KNOWN_METHOD)
    if breach.code == "start_too_high" and not _is_a_jump_too(breach, breaches):
        if breach.week and breach.week.follows_a_race:
            return _as_info(breach, "That is through the rest after your race.", advice="Build back gently.")
        milder = Severity.WARN if breach.severity is Severity.HIGH else Severity.INFO
        return replace(breach, severity=milder, detail=f"{breach.detail} You have run a week near it lately.")
    return breach


def _was_held(week: Week, plan: Plan) -> bool:
    before = plan.before(plan.index_of(week), COMPARED_WEEKS)
    return bool(before) and week.training_m <= min(week.held_m, base_for_m(week, before))


def _is_asked_for(week: Week, plan: Plan) -> bool:
    """On a moderate volume, a marathon's long runs cannot keep to their usual share, in any published plan."""
    is_for_a_marathon = (plan.race_m or 0) >= MARATHON_M - ROUNDING_M
    limit_pct = share_limit_pct(week.distance_m, plan.is_for_an_ultra) + SHARE_HIGH_POINTS
    is_a_step_to_it = week.longest_m >= UNNAMED_LONG_RUN_M and week.long_share_pct <= limit_pct
    return is_for_a_marathon and is_a_step_to_it and len(week.run_days) >= FEWEST_DAYS_AROUND_IT


def _is_short_of_time(breach: Breach, week: Week, plan: Plan) -> bool:
    """Where time is short, the long run is the last thing to give up."""
    has_lost_days = any(week.date_of(day) in plan.blocked.dates for day in range(7))
    is_limited = any(plan.most_s(week, day) < inf for day in range(7))
    return has_lost_days or (is_limited and breach.severity is Severity.WARN)


def _has_relief(stretch: Sequence[Week], plan: Plan) -> bool:
    has_a_dip = any(100 * week.distance_m <= DIP_PCT * before.distance_m for before, week in pairwise(stretch))
    weeks_to_the_race = inf if plan.race_index is None else plan.race_index - plan.index_of(stretch[-1])
    return has_a_dip or weeks_to_the_race <= TAPER_WEEKS


def _follows_a_break(stretch: Sequence[Week], plan: Plan) -> bool:
    among = plan.weeks[plan.index_of(stretch[0]) : plan.index_of(stretch[-1])]
    was_cut_short = any(
        week.partial and week.number == 0 for week in among
    )  # the running week, with its runs taken out
    return was_cut_short or any(week.interruption for week in (*plan.before(plan.index_of(stretch[0]), 1), *among))


def _is_barely_over(week: Week, plan: Plan) -> bool:
    return week.longest_m - long_run_allowed_after(plan.best_long_run_m(plan.index_of(week)) or 0) < BARELY_OVER_M


def _is_small_beside_what_was_run(breach: Breach, week: Week) -> bool:
    done_m = sum(run.distance_m for run in week.runs if run.done)
    return week.training_m - (breach.allowed_m or 0) <= RUN_LONG_BY * done_m


def _is_small_beside_its_race(breach: Breach, week: Week) -> bool:
    is_less_than_the_race = week.goal_race is not None and week.training_m < week.goal_race.distance_m
    return is_less_than_the_race and week.training_m - (breach.allowed_m or 0) <= FREE_RISE_M


def _has_the_hours_in_all(weeks: Sequence[Week], plan: Plan) -> bool:
    """One week too few is no lack where the others were well over the minimum."""
    minimum = hours_minimum(plan.race_m or 0)
    needed_s = minimum.hours * HOUR_S
    reached = sum(week.time_s >= needed_s for week in weeks)
    return reached >= minimum.weeks - 1 and sum(week.time_s for week in weeks) >= minimum.within_weeks * needed_s


def _is_short_through_rest(week: Week) -> bool:
    """The long run's share was within bounds as planned, and nobody should add distance to mend it."""
    return week.left_out_m > 0 and 100 * week.longest_m <= SMALL_WEEK_SHARE_PCT * (week.distance_m + week.left_out_m)


def _is_a_jump_too(breach: Breach, breaches: Sequence[Breach]) -> bool:
    return any(other.code == "volume_jump" and other.week is breach.week for other in breaches)


def _is_routine(breach: Breach, breaches: Sequence[Breach], plan: Plan) -> bool:
    """Something is routine if it was done in half of the recent weeks with any running, and at least twice."""
    if breach.week is None:
        return False
    past = [week for week in plan.weeks if week.number < 0]
    of_this_rule = [other for other in breaches if other.code == breach.code]
    done_in = [other.week for other in of_this_rule if other.week and other.week.number < 0]
    if breach.code == "back_to_back" and not breach.week.hard_days:
        # Of runs with no title only the longest counts as long, so past pairs are known by their size.
        done_in = [week for week in past if week in done_in or _has_a_long_pair(week)]
    if breach.code == "back_to_back" and done_in and len(of_this_rule) >= PATTERN_FROM_WEEKS:
        return True  # it is how the plan is built, and the athlete has gone along with it
    trained = [week for week in past if week.runs]
    if len(done_in) < max(FEWEST_WEEKS_OF_A_HABIT, len(trained) / 2):
        return False
    if breach.code == "long_run_share":
        return breach.week.long_share_pct <= max(week.long_share_pct for week in done_in) + SHARE_SLACK_PCT
    if breach.code == "too_many_hard_days":
        return len(breach.week.hard_days) <= max(len(week.hard_days) for week in done_in)
    return True


def _has_a_long_pair(week: Week) -> bool:
    days = {run.day for run in week.runs if run.distance_m >= UNNAMED_LONG_RUN_M}
    return any(day + 1 in days for day in days)


def _is_rising(stretch: Sequence[Week]) -> bool:
    return 100 * stretch[-1].distance_m > RISING_PCT * stretch[0].distance_m


def _as_info(breach: Breach, why: str, advice: str | None = None) -> Breach:
    return replace(breach, severity=Severity.INFO, detail=f"{breach.detail} {why}", advice=advice or breach.advice)

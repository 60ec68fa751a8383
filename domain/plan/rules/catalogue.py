"""Lists every plan rule."""

from math import inf

from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.rules import load, missed, mountain, race, race_timing, spacing
from stridewatch.domain.plan.week import Plan

# These hold for every plan, in a file or on the calendar. The second list needs a goal race.
LOAD_RULES = (
    load.volume_jump,
    load.long_run_share,
    load.long_run_jump,
    spacing.too_many_hard_days,
    spacing.back_to_back,
    spacing.no_rest_day,
    load.no_cutback,
    load.start_too_high,
    mountain.climb_jump,
    spacing.blocked_day,
    spacing.over_time_limit,
)
RACE_RULES = (
    race.long_run_too_short,
    race.peak_too_late,
    race.taper_too_heavy,
    race.no_race_session,
    mountain.ultra_hours_low,
    mountain.climb_too_low,
)

# These hold only on the calendar.
CALENDAR_LOAD_RULES = (
    spacing.run_streak,
    spacing.double_hard,
    load.creeping_rise,
    load.easy_share,
    race_timing.no_recovery_week,
    missed.missed_week,
)
CALENDAR_RACE_RULES = (race_timing.long_run_stale, race_timing.long_run_too_late)


def check(plan: Plan) -> list[Breach]:
    """The worst breaches come first. Among equals, those of the whole plan lead and the rest follow by week."""
    breaches = [breach for rule in (*LOAD_RULES, *RACE_RULES) for breach in rule(plan)]
    return sorted(breaches, key=_place_in_report)


def _place_in_report(breach: Breach) -> tuple[int, float]:
    week_number = breach.week.number if breach.week else -inf
    return -breach.severity.rank, week_number

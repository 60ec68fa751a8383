"""The plan rules, for a plan in a file and a plan on the calendar alike."""

from stridewatch.domain.plan import load_rules, mountain_rules, race_rules, spacing_rules
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.week import Plan

LOAD_RULES = (
    load_rules.volume_jump,
    load_rules.long_run_share,
    load_rules.long_run_jump,
    load_rules.too_many_hard_days,
    load_rules.back_to_back,
    load_rules.no_rest_day,
    load_rules.no_cutback,
    load_rules.start_too_high,
    mountain_rules.climb_jump,
    spacing_rules.blocked_day,
)
RACE_RULES = (
    race_rules.long_run_too_short,
    race_rules.peak_too_late,
    race_rules.taper_too_heavy,
    race_rules.no_race_session,
    mountain_rules.ultra_hours_low,
    mountain_rules.climb_too_low,
)


def check(plan: Plan) -> list[Breach]:
    """Worst first; then by week, with whole-plan breaches ahead."""
    breaches = [breach for rule in (*LOAD_RULES, *RACE_RULES) for breach in rule(plan)]
    return sorted(breaches, key=lambda b: (-b.severity.rank, b.week is not None, b.week.number if b.week else 0))

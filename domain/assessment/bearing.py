"""Says which runs of a week a warning is about, so that the others need not be eased for it."""

from stridewatch.domain.core.finding import Finding
from stridewatch.domain.plan.week import Run, Week

ABOUT_THE_LONGEST_RUN = frozenset(
    {"long_run_jump", "long_run_share", "long_run_too_late", "session_spike", "missed_long_runs"}
)
_ABOUT_HARD_RUNS = frozenset({"too_many_hard_days", "double_hard"})
_ABOUT_VOLUME = frozenset(
    {
        "volume_jump",
        "start_too_high",
        "creeping_rise",
        "missed_week",
        "no_recovery_week",
        "fitness_ramp",
        "taper_too_heavy",
        "peak_too_late",
    }
)


def bears_on(finding: Finding, run: Run, week: Week) -> bool:
    """Any other rule is about the shape of several weeks, or about an entry, and no single run answers for it."""
    if finding.code in ABOUT_THE_LONGEST_RUN:
        return run.distance_m == week.longest_m or finding.day == finding.last_day
    if finding.code in _ABOUT_HARD_RUNS:
        return run.kind.is_hard
    if finding.code == "easy_too_hard":
        return not run.kind.is_key
    if finding.code == "struggling":
        return run.kind.is_key
    if finding.code == "climb_jump":
        return bool(run.climb_m)
    return finding.code in _ABOUT_VOLUME

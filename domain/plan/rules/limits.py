"""Says how fast a plan may grow, and how much of a week one run may be.

The rules, the repairs and the builder share these limits. They are cautious coaching conventions.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from stridewatch.domain.core.finding import Severity
from stridewatch.domain.plan.week import Week
from stridewatch.domain.training.athlete import Level


@dataclass(frozen=True, slots=True)
class Limits:
    warn_rise_pct: int
    high_rise_pct: int
    hard_days: int


LIMITS = {
    Level.BEGINNER: Limits(warn_rise_pct=10, high_rise_pct=25, hard_days=1),
    Level.INTERMEDIATE: Limits(warn_rise_pct=12, high_rise_pct=30, hard_days=2),
    Level.ADVANCED: Limits(warn_rise_pct=15, high_rise_pct=35, hard_days=3),
}
COMPARED_WEEKS = 3  # a week is held against the best of so many, so that the return from a cutback is free
KEPT_UP_SHARE = 0.5  # a volume that was held lately still counts while the weeks since reach this share of it
FREE_RISE_M = 3000  # a week or a long run may always grow by this much
FROM_NOTHING_M = 10_000  # the most that a week may hold after no running at all
LONG_RUN_RISE_PCT = 20
# How far one run may go beyond the longest of the 30 days before it, as shares of that run.
SPIKE_INFO_SHARE = 0.1
SPIKE_WARN_SHARE = 0.3
SPIKE_HIGH_SHARE = 1.0
RACED_M_PER_DAY = 3000  # each so much that was raced takes a day, before the next hard run
MOST_RECOVERY_DAYS = 14
HIGH_VOLUME_M = 70_000  # above this, respected marathon plans stop at 26 km
CUTBACK_PCT = 85  # a cutback is at most this much of the week before

# The bigger a week is, the smaller the share of it that one run may be.
SHARE_FROM_M = 15_000  # a smaller week is not judged
MEDIUM_WEEK_FROM_M = 30_000
BIG_WEEK_FROM_M = 60_000
SMALL_WEEK_SHARE_PCT = 50
MEDIUM_WEEK_SHARE_PCT = 45
BIG_WEEK_SHARE_PCT = 40
ULTRA_SHARE_POINTS = 10  # the limits are this much higher before an ultra
SHARE_HIGH_POINTS = 15  # further above its limit, a share is high and no longer a warning


def base_for_m(week: Week, before: Sequence[Week]) -> int:
    """Returns what a week's rise is measured from: the best of the weeks before, or more if that was held lately."""
    best_m = 0
    for earlier, following in zip(before, [*before[1:], None], strict=True):
        best_m = max(best_m, earlier.base_m)
        if following and following.interruption and following.interruption is not earlier.interruption:
            best_m = round(following.interruption.value * best_m)
    kept_up_m = round(KEPT_UP_SHARE * week.held_m)
    if best_m >= kept_up_m:
        return max(best_m, week.held_m)
    return kept_up_m if week.follows_a_race else best_m  # the rest after a race was earned, and takes little away


def allowed_after(from_m: float, level: Level, free_m: int = FREE_RISE_M) -> float:
    """Returns the most that a week may hold after a week of `from_m`."""
    if not from_m:
        return FROM_NOTHING_M
    return from_m + max(free_m, from_m * LIMITS[level].warn_rise_pct / 100)


def long_run_allowed_after(best_m: int) -> float:
    return max(best_m + FREE_RISE_M, best_m * (100 + LONG_RUN_RISE_PCT) / 100)


def days_to_recover(raced_m: float) -> int:
    return min(round(raced_m / RACED_M_PER_DAY), MOST_RECOVERY_DAYS)


def rise_severity(distance_m: float, from_m: float, level: Level, free_m: int = FREE_RISE_M) -> Severity | None:
    """Returns None for a rise that is within the limits."""
    if not from_m:
        return Severity.HIGH if distance_m > FROM_NOTHING_M else None
    rise_m = distance_m - from_m
    limits = LIMITS[level]
    if rise_m <= free_m or 100 * rise_m <= limits.warn_rise_pct * from_m:
        return None
    return Severity.HIGH if 100 * rise_m > limits.high_rise_pct * from_m else Severity.WARN


def share_limit_pct(week_m: float, is_for_an_ultra: bool) -> int:
    if week_m < MEDIUM_WEEK_FROM_M:
        limit_pct = SMALL_WEEK_SHARE_PCT
    elif week_m < BIG_WEEK_FROM_M:
        limit_pct = MEDIUM_WEEK_SHARE_PCT
    else:
        limit_pct = BIG_WEEK_SHARE_PCT
    return limit_pct + ULTRA_SHARE_POINTS if is_for_an_ultra else limit_pct

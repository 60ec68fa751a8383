"""After an adaptation, the later weeks do not fit it yet. They are adapted in their turn, and are no news before."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import date

from stridewatch.domain.core.days import DAY, WEEK
from stridewatch.domain.core.finding import Finding, Severity

OF_GROWTH = frozenset(
    {"volume_jump", "start_too_high", "creeping_rise", "long_run_jump", "session_spike", "climb_jump"}
)
ITS_TURN_WITHIN = 4 * DAY  # before a week begins
FOLLOWS_ON_FOR = 6 * WEEK  # after an adaptation's last change
_DEFERRED = OF_GROWTH | {"no_cutback", "long_run_share", "over_time_limit", "blocked_day"}


def can_wait(finding: Finding, follow_ons: Collection[str], today: date) -> bool:
    """`follow_ons` are the subjects that an adaptation has left for later."""
    return finding.code in _DEFERRED and finding.subject in follow_ons and finding.subject_day - today > ITS_TURN_WITHIN


def deferred(findings: Iterable[Finding], follow_ons: Collection[str], today: date) -> list[Finding]:
    advice = "That week gets its own option when it comes near."
    return [
        replace(one, severity=Severity.INFO, advice=advice) if can_wait(one, follow_ons, today) else one
        for one in findings
    ]

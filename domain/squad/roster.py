"""Which of a coach's athletes need attention, and why."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum

from stridewatch.domain.checkpoint import Checkpoint
from stridewatch.domain.core.days import DAY
from stridewatch.domain.core.finding import Severity
from stridewatch.domain.core.wording import count, short_date
from stridewatch.domain.memory.memo import Memory

STALE_AFTER = 2 * DAY


class Need(IntEnum):
    """The worst first."""

    URGENT = 0
    HIGH = 1
    ATTENTION = 2
    NO_DATA = 3
    FINE = 4


@dataclass(frozen=True, slots=True)
class RosterLine:
    id: str
    name: str
    need: Need
    reasons: Sequence[str]
    is_new: bool = False


def roster_line(
    athlete_id: str, name: str, latest: Checkpoint | None, trouble: str | None, now: datetime, seen_at: datetime | None
) -> RosterLine:
    if latest is None:
        return RosterLine(athlete_id, name, Need.NO_DATA, [trouble or "No cycle has run yet."])
    health = latest.health
    memory = Memory(latest.memory)
    tracked = [one for one in latest.findings if not one.closed_at and one.finding.severity is not Severity.INFO]
    tracked = [one for one in tracked if not memory.mutes(one.finding, latest.today)]
    news_at = [one.worsened_at or one.opened_at for one in tracked]
    reasons = list(dict.fromkeys(f"{short_date(one.finding.day)}: {one.finding.headline}." for one in tracked))[:3]
    if health.is_open:
        news_at.append(latest.health_rose_at or seen_at or now)
        reasons.insert(0, f"Health: {health.level}{'; no training for now' if health.rules_out_all_sport else ''}.")
    is_new = any(seen_at is None or at > seen_at for at in news_at)
    gaps = [gap] if (gap := trouble or _gap(latest, now)) else []
    needs = {
        Need.URGENT: health.rules_out_running or health.rules_out_all_sport,
        Need.HIGH: any(one.finding.severity is Severity.HIGH for one in tracked),
        Need.ATTENTION: bool(reasons),
        Need.NO_DATA: bool(gaps),
    }
    return RosterLine(
        athlete_id, name, next((need for need, applies in needs.items() if applies), Need.FINE), reasons + gaps, is_new
    )


def _gap(latest: Checkpoint, now: datetime) -> str | None:
    window = latest.baseline.window
    if now - latest.saved_at > STALE_AFTER:
        return f"Last read on {short_date(latest.saved_at)}."
    if window.unread and not window.runs:
        return f"{count(window.unread, 'activity', 'activities')} withheld: link the watch straight to Intervals.icu."
    return None if window.runs else "No run in six weeks."

"""The athletes of a coach or a club: when each is due, and who needs attention."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import IntEnum
from hashlib import sha256

from stridewatch.domain.checkpoint import Checkpoint
from stridewatch.domain.days import DAY
from stridewatch.domain.finding import Severity
from stridewatch.domain.memory.memo import Memory
from stridewatch.domain.wording import count, short_date

KEY_QUOTA_A_DAY, REQUESTS_A_CYCLE = 5000, 3
QUOTA_SHARE = 0.8  # the rest is for profiles, writes and webhooks
LONGEST_BACK_OFF_S = 6 * 3600
STALE_AFTER = 2 * DAY


@dataclass(frozen=True, slots=True)
class Member:
    """It is stored."""

    id: str
    api_key: str = field(default="", repr=False)  # empty: the install's own, whatever that is at the time
    name: str = ""
    write_notes: bool = False
    share_plan: bool = False  # whether criticism of the plan goes onto their calendar
    cards: bool = False  # whether race cards do
    settings: dict[str, str] = field(default_factory=dict)


def period_s(every_s: float, sharing_a_key: int) -> float:
    """Stretched so that all who share a key stay within its daily quota. An athlete's own key is theirs to spend."""
    by_quota_s = 86_400 * REQUESTS_A_CYCLE * sharing_a_key / (QUOTA_SHARE * KEY_QUOTA_A_DAY)
    return max(every_s, by_quota_s) if sharing_a_key > 1 else every_s


def next_due(athlete_id: str, now_s: float, every_s: float, failures: int) -> float:
    """Each athlete has a fixed moment in the period, which spreads the load. Failures double the wait."""
    wait_s = min(every_s * (2 ** min(failures, 20) - 1), max(LONGEST_BACK_OFF_S, every_s))
    phase_s = int.from_bytes(sha256(athlete_id.encode()).digest()[:4]) / 2**32 * every_s
    return float(now_s + wait_s + (phase_s - now_s - wait_s) % every_s)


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

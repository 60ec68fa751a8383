"""Which of a coach's athletes need attention, and why."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from enum import IntEnum

from stridewatch.domain.checkpoint import Checkpoint
from stridewatch.domain.core.days import DAY
from stridewatch.domain.core.finding import Severity, Tracked
from stridewatch.domain.core.wording import count, day_name, short_date
from stridewatch.domain.health.level import Health, HealthLevel
from stridewatch.domain.memory.complaints import emergency_said_to_be_over
from stridewatch.domain.memory.memo import Memo, Memory, Topic
from stridewatch.domain.proposals.proposal import ProposalState
from stridewatch.domain.training.event import RACES, Event

STALE_AFTER = 2 * DAY
MOST_FINDINGS = 3
WROTE_WITHIN = 7 * DAY
RACES_WITHIN = 21 * DAY
MOST_QUOTED = 3  # of one athlete's remarks


class Need(IntEnum):
    """How much an athlete needs their coach, the worst first."""

    URGENT = 0
    HIGH = 1
    ATTENTION = 2
    NO_DATA = 3
    FINE = 4


@dataclass(frozen=True, slots=True)
class MemberState:
    """How a member's latest cycle left things."""

    id: str
    name: str
    checkpoint: Checkpoint | None
    trouble: str | None  # why that cycle failed, if it did
    memos: Sequence[Memo] = ()  # of the last days
    events: Sequence[Event] = ()  # the coming ones that may be races


@dataclass(frozen=True, slots=True)
class RosterLine:
    id: str
    name: str
    need: Need
    reasons: Sequence[str]
    is_new: bool = False
    is_an_emergency: bool = False
    wrote: Sequence[Memo] = ()  # the newest first
    races: Sequence[Event] = ()  # the nearest first
    options: int = 0  # that wait for an answer

    @property
    def has_news(self) -> bool:
        return bool(self.reasons or self.wrote)

    @property
    def needs_attention(self) -> bool:
        return self.need <= Need.ATTENTION


@dataclass(frozen=True, slots=True)
class Roster:
    lines: Sequence[RosterLine]  # the worst first
    has_garmin_data: bool

    @property
    def races(self) -> list[tuple[RosterLine, Event]]:
        """These are the whole squad's, the nearest first."""
        return sorted(((line, race) for line in self.lines for race in line.races), key=lambda pair: pair[1].day)

    def having(self, need: Need) -> list[RosterLine]:
        return [line for line in self.lines if line.need is need]

    @property
    def needing_attention(self) -> list[RosterLine]:
        return [line for line in self.lines if line.needs_attention]


def roster(members: Sequence[MemberState], now: datetime, seen_at: datetime | None) -> Roster:
    """`seen_at` is when the coach last looked."""
    lines = [_with_news(_line(member, now, seen_at), member) for member in members]
    lines.sort(key=lambda line: (line.need, not line.is_an_emergency, not line.is_new, line.name, line.id))
    return Roster(lines, any(member.checkpoint and member.checkpoint.has_garmin_data for member in members))


def _line(member: MemberState, now: datetime, seen_at: datetime | None) -> RosterLine:
    latest = member.checkpoint
    if latest is None:
        return RosterLine(member.id, member.name, Need.NO_DATA, [member.trouble or "No cycle has run yet."])
    warnings = _warnings(latest)
    reasons = _headlines(warnings)
    news_at = [warning.worsened_at or warning.opened_at for warning in warnings]
    if latest.health.is_open:
        reasons.insert(0, _health_reason(latest.health))
        news_at.append(latest.health_rose_at or seen_at or now)
    is_learning = any(memo.topic is Topic.ATTEMPT for memo in member.memos) and not latest.baseline.window.runs
    gap = member.trouble or _gap(latest, now, is_learning)
    lapses = [*_lapses(latest, is_learning), *_after_an_emergency(member, now)]
    reasons += [*lapses, *filter(None, [gap]), *_for_the_record(member, latest)]
    is_new = any(seen_at is None or at > seen_at for at in news_at)
    need = _need(latest.health, warnings, lapses, gap)
    return RosterLine(member.id, member.name, need, reasons, is_new, latest.health.level is HealthLevel.EMERGENCY)


def _lapses(latest: Checkpoint, is_learning: bool) -> Sequence[str]:
    """Of someone with no run in six weeks, that is all there is to say."""
    if latest.baseline.window.runs:
        return latest.lapses
    day = latest.last_run_on
    if day is None or is_learning or _unread_in_the_window(latest):
        return ()
    if day == latest.today:  # the window ends yesterday
        return latest.lapses
    return [f"No run since {day_name(day)} {day.year}."]


def _after_an_emergency(member: MemberState, now: datetime) -> list[str]:
    day = emergency_said_to_be_over(Memory(member.memos), now.date())
    return [f"An emergency was said to be over on {short_date(day)}. Has a doctor seen them?"] if day else []


def _for_the_record(member: MemberState, latest: Checkpoint) -> Iterator[str]:
    """These need no action, but a coach should not have to look for them."""
    if resting := len(_open_warnings(latest)) - len(_warnings(latest)):
        yield f"{count(resting, 'warning is', 'warnings are')} snoozed or let stand."
    for memo in member.memos:
        if memo.source.startswith("reply in") and _is_an_approval(memo) and memo.confirmation.startswith("done"):
            yield f"Changed their plan by a reply on {short_date(memo.day)}."


def _is_an_approval(memo: Memo) -> bool:
    return memo.text.lower().startswith("apply")


def _with_news(line: RosterLine, member: MemberState) -> RosterLine:
    remarks = [memo for memo in Memory(member.memos).active if _is_a_remark(memo)]
    remarks.sort(key=lambda memo: (memo.day, memo.recorded_at), reverse=True)
    proposals = member.checkpoint.proposals if member.checkpoint else ()
    return replace(
        line,
        wrote=remarks[:MOST_QUOTED],
        races=sorted((event for event in member.events if event.category in RACES), key=lambda race: race.day),
        options=sum(proposal.state is ProposalState.PROPOSED for proposal in proposals),
    )


def _is_a_remark(memo: Memo) -> bool:
    is_an_order = memo.topic in (Topic.ACCEPTED, Topic.SNOOZE) or _is_an_approval(memo)
    return memo.is_in_their_own_words and not is_an_order


def _open_warnings(latest: Checkpoint) -> list[Tracked]:
    return [one for one in latest.findings if not one.closed_at and one.finding.severity is not Severity.INFO]


def _warnings(latest: Checkpoint) -> list[Tracked]:
    """These are neither snoozed nor let stand."""
    memory = Memory(latest.memory)
    return [one for one in _open_warnings(latest) if not memory.mutes(one.finding, latest.today)]


def _headlines(warnings: Iterable[Tracked]) -> list[str]:
    headlines = (f"{short_date(warning.finding.day)}: {warning.finding.summary}." for warning in warnings)
    return list(dict.fromkeys(headlines))[:MOST_FINDINGS]


def _health_reason(health: Health) -> str:
    if health.rules_out_all_sport:
        return f"Health: {health.level}; no training for now."
    return f"Health: {health.level}."


def _need(health: Health, warnings: Sequence[Tracked], lapses: Sequence[str], gap: str | None) -> Need:
    if health.rules_out_running or health.rules_out_all_sport:
        return Need.URGENT
    if any(warning.finding.severity is Severity.HIGH for warning in warnings):
        return Need.HIGH
    if warnings or lapses or health.is_open:
        return Need.ATTENTION
    return Need.NO_DATA if gap else Need.FINE


def _gap(latest: Checkpoint, now: datetime, is_learning: bool) -> str | None:
    if abs(now - latest.saved_at) > STALE_AFTER:
        return f"Last read on {short_date(latest.saved_at)}."
    if latest.baseline.window.runs or is_learning:
        return latest.unread
    if unread := _unread_in_the_window(latest):
        return unread
    return latest.unread if latest.last_run_on else "No run in six weeks."


def _unread_in_the_window(latest: Checkpoint) -> str | None:
    window = latest.baseline.window
    if window.unread:
        return f"{count(window.unread, 'activity', 'activities')} withheld: link the watch straight to Intervals.icu."
    if window.unread_days:
        return f"{count(window.unread_days, 'day')} of the last six weeks could not be read."
    return None

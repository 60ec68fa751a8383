"""Takes back what was stored under a clock that was ahead. The athlete's own words stay, and are dated today."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime

from stridewatch.domain.checkpoint import Checkpoint
from stridewatch.domain.core.clock import is_from_the_future
from stridewatch.domain.core.days import DAY, Days
from stridewatch.domain.core.wording import short_date
from stridewatch.domain.health.level import Health, HealthLevel
from stridewatch.domain.memory.memo import CYCLE, THE_CALENDAR, Memo, Topic
from stridewatch.domain.proposals.proposal import Proposal, ProposalState
from stridewatch.domain.training.evidence import Source
from stridewatch.domain.training.recording import Recording

DAYS_THAT_PROVE_A_DATE = 3  # one or two could be the fault of a watch's clock


def shows_a_later_date(recordings: Sequence[Recording], today: date) -> date | None:
    """Where activities after today are stored, it is this clock that is wrong, and not the earlier one."""
    later = {recording.day for recording in recordings if recording.day > today + DAY}
    return max(later) if len(later) >= DAYS_THAT_PROVE_A_DATE else None


def rewound_source(source: Source, now: datetime, surely_read_until: date) -> Source:
    """When that read really took place is not known, so only the days up to the latest activity count as read."""
    if not source.was_tried_after(now):
        return source
    source = replace(source, not_before=None, failed_at=None)
    if is_from_the_future(source.down_since, now):
        source = replace(source, down_since=now)
    if not is_from_the_future(source.read_at, now):
        return source
    covered = source.covered and Days(source.covered.first, min(source.covered.last, surely_read_until))
    is_empty = covered is None or covered.last < covered.first
    return replace(source, covered=None if is_empty else covered, read_at=None, history_read_on=date.min, edition=0)


def is_a_wrong_conclusion(memo: Memo, now: datetime) -> bool:
    """A cycle draws it again if it is true."""
    is_the_cycles = memo.source == CYCLE or (memo.topic is Topic.GOAL and memo.source == THE_CALENDAR)
    return is_the_cycles and is_from_the_future(memo.recorded_at, now)


def rewound_memo(memo: Memo, now: datetime) -> Memo:
    """`now` is on the athlete's clock."""
    today = now.date()
    if memo.day <= today:
        return replace(memo, recorded_at=now)
    ahead_by = memo.day - today
    moved = replace(memo, day=today, recorded_at=now)
    if memo.until and memo.topic in (Topic.SNOOZE, Topic.ACCEPTED):
        moved = _reworded(replace(moved, until=memo.until - ahead_by), memo.until, memo.until - ahead_by)
    if memo.complaint and memo.complaint.onset > today:
        onset = memo.complaint.onset - ahead_by
        moved = _reworded(replace(moved, complaint=replace(memo.complaint, onset=onset)), memo.complaint.onset, onset)
    if memo.attempt:
        moved = replace(moved, attempt=replace(memo.attempt, day=today))
    return moved


def rewound_proposal(proposal: Proposal, now: datetime) -> Proposal:
    """An offer that was made for another day is withdrawn."""
    rewound = replace(proposal, history=tuple(replace(moment, at=min(moment.at, now)) for moment in proposal.history))
    is_an_offer = proposal.state is ProposalState.PROPOSED
    return rewound.then(ProposalState.STALE, now, "it was made under a wrong clock") if is_an_offer else rewound


def rewound_checkpoint(checkpoint: Checkpoint, now: datetime) -> Checkpoint:
    """It keeps an episode of ill health that began before, so that its note stays the same one."""
    began_before = checkpoint.health.since is not None and checkpoint.health.since <= now.date()
    health = checkpoint.health if began_before else Health(HealthLevel.UNKNOWN)
    return replace(
        checkpoint, saved_at=now, today=now.date(), findings=(), health=health, health_rose_at=None, wrote_at=None
    )


def _reworded(memo: Memo, wrong: date, right: date) -> Memo:
    old, new = short_date(wrong), short_date(right)
    return replace(memo, text=memo.text.replace(old, new), confirmation=memo.confirmation.replace(old, new))

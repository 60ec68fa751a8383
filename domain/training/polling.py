"""When to look at a provider: often at the athlete's usual hours and just after a note, and seldom otherwise."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo
from enum import Enum, auto

from stridewatch.domain.core.days import DAY, SATURDAY, WEEK
from stridewatch.domain.training.recording import Recording

MINUTE, HOUR = timedelta(minutes=1), timedelta(hours=1)
HABITS_WITHIN = 8 * WEEK
WAKING_HOURS = range(6, 22)
MOST_USUAL_HOURS = 7  # of a weekday, and of a day at the weekend
HOURS_OF_A_NEWCOMER = (7, 8, 9, 12, 18, 19, 20)
UPLOADED_WITHIN = 30 * MINUTE  # of an activity's end
HABIT_FROM = 4  # activities
EARLY_BY = 3 * MINUTE  # a timer's tick that comes a little too soon still counts
STEP = 5 * MINUTE
REPLY_IS_LIKELY_FOR = HOUR  # after a note
WEBHOOKS_ARE_TRUSTED_FOR = 4 * DAY  # after the latest

OFTEN = 15 * MINUTE
NIGHTLY = 9 * HOUR

Hour = tuple[bool, int]  # whether it is at the weekend, and the hour of the day


class Look(Enum):
    GLANCE = auto()  # one request, which only asks for new activities
    CYCLE = auto()


@dataclass(frozen=True, slots=True)
class Need:
    zone: tzinfo
    usual_hours: frozenset[Hour]
    is_metered: bool  # an OAuth app has 100 requests a user a day, where a key has 5,000
    cycled_at: datetime | None = None
    glanced_at: datetime | None = None
    wrote_at: datetime | None = None
    webhook_at: datetime | None = None
    is_waiting: bool = False  # for an answer to an option, or for a source to come back
    stretch: float = 1  # of every wait, where many share a quota
    period: timedelta | None = None  # where one was set, need plays no part

    def due(self, now: datetime) -> Look | None:
        if self.period:
            return None if _is_within(self.period - EARLY_BY, self.cycled_at, now) else Look.CYCLE
        if self._has_passed(self._between_cycles(now), self.cycled_at, now):
            return Look.CYCLE
        gap = self._between_glances(now)
        looked_at = max(filter(None, (self.cycled_at, self.glanced_at)))
        return Look.GLANCE if gap and self._has_passed(gap, looked_at, now) else None

    def next_due(self, now: datetime) -> datetime:
        moment = now + STEP
        while self.due(moment) is None:
            moment += STEP
        return moment

    def _between_cycles(self, now: datetime) -> timedelta:
        is_awake = self._is_usual(now) or now.astimezone(self.zone).hour in WAKING_HOURS
        has_webhooks = _is_within(WEBHOOKS_ARE_TRUSTED_FOR, self.webhook_at, now)
        if not self.is_metered:
            return OFTEN if is_awake else HOUR
        if not is_awake:
            return NIGHTLY
        if has_webhooks:
            return 4 * HOUR
        if _is_within(REPLY_IS_LIKELY_FOR, self.wrote_at, now):
            return 2 * OFTEN
        return 1.5 * HOUR if self.is_waiting else 3 * HOUR

    def _between_glances(self, now: datetime) -> timedelta | None:
        if not self.is_metered or _is_within(WEBHOOKS_ARE_TRUSTED_FOR, self.webhook_at, now):
            return None
        if self._is_usual(now):
            return OFTEN
        return HOUR if now.astimezone(self.zone).hour in WAKING_HOURS else None

    def _is_usual(self, now: datetime) -> bool:
        return _hour_of(now.astimezone(self.zone)) in self.usual_hours

    def _has_passed(self, gap: timedelta, since: datetime | None, now: datetime) -> bool:
        return not _is_within(self.stretch * gap - EARLY_BY, since, now)


def usual_hours(recordings: Sequence[Recording]) -> frozenset[Hour]:
    """These are the hours in which the athlete's activities most often arrive."""
    ends = [
        one.start_local + timedelta(seconds=one.elapsed_s or one.moving_s or 0)
        for one in recordings
        if not one.time_hidden
    ]
    if len(ends) < HABIT_FROM:
        return frozenset((weekend, hour) for weekend in (False, True) for hour in HOURS_OF_A_NEWCOMER)
    # The look that finds an activity comes a little after its upload.
    tally = Counter(hour for end in ends for hour in {_hour_of(end), _hour_of(end + UPLOADED_WITHIN + OFTEN)})
    by_frequency = [hour for hour, _ in tally.most_common()]
    weekdays = [hour for hour in by_frequency if not hour[0]]
    weekend = [hour for hour in by_frequency if hour[0]]
    return frozenset((*weekdays[:MOST_USUAL_HOURS], *weekend[:MOST_USUAL_HOURS]))


def _hour_of(local: datetime) -> Hour:
    return local.weekday() >= SATURDAY, local.hour


def _is_within(span: timedelta, moment: datetime | None, now: datetime) -> bool:
    """A moment that lies ahead is from a wrong clock, and counts for nothing."""
    return moment is not None and -EARLY_BY <= now - moment < span

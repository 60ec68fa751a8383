"""What was pulled, and how far it can be trusted."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from enum import StrEnum

from stridewatch.domain.core.clock import CLOCK_SLACK, is_from_the_future
from stridewatch.domain.core.days import DAY, WEEK, Days
from stridewatch.domain.training.athlete import Athlete
from stridewatch.domain.training.event import Event
from stridewatch.domain.training.reconcile.sessions import Override, reconcile
from stridewatch.domain.training.recording import EXPORT, STRAVA, Recording, Unread, is_only_stravas
from stridewatch.domain.training.session import Session
from stridewatch.domain.training.sport import ON_FOOT, family
from stridewatch.domain.training.wellness import Wellness

WINDOW_WEEKS = 6
EARLIER_WEEKS = 3  # before those. Only their totals count, for the few rules that look back so far.
YEAR = 366 * DAY
BRIEF_OUTAGE = timedelta(hours=1)
STRAVA_CACHE = 7 * DAY  # the longest that Strava's API terms allow
LONGEST_WAIT = DAY  # whatever a provider asks for


class Feed(StrEnum):
    ACTIVITIES = "activities"
    WELLNESS = "wellness"
    CALENDAR = "calendar"
    STRAVA = "strava"
    FOLDER = "folder"

    @property
    def is_optional(self) -> bool:
        return self in (Feed.STRAVA, Feed.FOLDER)

    @property
    def is_from_intervals(self) -> bool:
        return self in (Feed.ACTIVITIES, Feed.WELLNESS, Feed.CALENDAR)


@dataclass(frozen=True, slots=True)
class Source:
    """How the reading of one feed stands."""

    feed: Feed
    covered: Days | None = None  # up to the day of the last good read
    read_at: datetime | None = None
    history_read_on: date | None = None  # the day of the last good read; imported files have none
    problem: str | None = None  # why the latest attempt failed
    not_before: datetime | None = None
    bad_rows: tuple[str, ...] = ()
    undated_rows: int = 0  # bad rows that cannot even be placed on a day
    down_since: datetime | None = None
    is_switched_off: bool = False  # the athlete has stopped using it
    never_read: Days | None = None  # the days after its last good read on which it was still expected
    edition: int = 0  # of what is kept of each row, when its history was read
    lap_failures: int = 0  # in a row, on the day of the last good read
    failed_at: datetime | None = None  # the latest attempt, while it is down

    @property
    def is_in_use(self) -> bool:
        """Whether the verdict has to allow for it. An optional feed counts once a cycle has tried to read it."""
        if not self.feed.is_optional:
            return True
        was_tried = self.read_at is not None or self.problem is not None
        return was_tried and not self.is_switched_off

    def after_reading(self, days: Days, now: datetime) -> "Source":
        first = days.first
        if self.covered and self.covered.padded(1).overlaps(days):
            first = min(first, self.covered.first)
        return replace(
            self,
            covered=Days(first, days.last),
            read_at=now,
            problem=None,
            not_before=None,
            down_since=None,
            failed_at=None,
            is_switched_off=False,
            never_read=None,
        )

    def after_failing(self, problem: str, now: datetime, not_before: datetime | None = None) -> "Source":
        down_since = self.down_since or now
        return replace(
            self, problem=problem, not_before=not_before, down_since=down_since, failed_at=now, is_switched_off=False
        )

    def with_its_cache_erased(self) -> "Source":
        """Its next good read has to bring the whole year."""
        return replace(self, history_read_on=self.history_read_on and date.min)

    def switched_off(self, today: date) -> "Source":
        """From today on nothing is expected of it. What an outage before that has hidden stays hidden."""
        return self._expected_until(today - DAY)

    def no_longer_set_up(self, today: date) -> "Source":
        """Strava's settings can go missing by mistake while the runs go on, so it is expected for a while yet."""
        if self.feed is Feed.STRAVA:
            return self._expected_until(today + WINDOW_WEEKS * WEEK)
        return self.switched_off(today)

    def _expected_until(self, last: date) -> "Source":
        hidden = self.never_read
        if self.is_in_use and self.covered:
            hidden = Days(self.covered.last, date.max)
        never_read = Days(hidden.first, min(hidden.last, last)) if hidden and hidden.first <= last else None
        return replace(self, is_switched_off=True, never_read=never_read)

    def is_behind(self, today: date) -> bool:
        """Whether its last good read was cut off by a failure, or lies before today."""
        return self.problem is not None or (self.history_read_on is not None and self.history_read_on < today)

    def must_wait(self, now: datetime) -> bool:
        """Whether the provider has asked us to hold off until after `now`."""
        if self.not_before is None or self.was_tried_after(now):
            return False
        return now < self.not_before <= now + LONGEST_WAIT + CLOCK_SLACK

    def was_tried_after(self, now: datetime) -> bool:
        """Whether a clock that was ahead has left its mark on it."""
        return any(is_from_the_future(at, now) for at in (self.read_at, self.failed_at, self.down_since))

    def has_read(self, day: date, today: date) -> bool:
        """Whether we have seen all that the feed holds for that day, as far as anyone can by today."""
        if self.covered is None or day not in self.covered:
            return False
        # The day of the last good read was not over at the time, so a run may have followed.
        return day < self.covered.last or not self.is_behind(today)


@dataclass(frozen=True, slots=True)
class Evidence:
    recordings: Sequence[Recording]
    wellness: Sequence[Wellness]
    events: Sequence[Event]
    sources: Mapping[Feed, Source]  # those that are in use
    switched_off: Sequence[Source] = ()

    @property
    def calendar_is_current(self) -> bool:
        return self.sources[Feed.CALENDAR].problem is None

    @property
    def wellness_is_stale(self) -> bool:
        return self.sources[Feed.WELLNESS].problem is not None

    @property
    def undated_rows(self) -> int:
        return sum(source.undated_rows for source in self.sources.values())

    @property
    def problems(self) -> list[str]:
        return list(dict.fromkeys(source.problem for source in self.sources.values() if source.problem))

    def long_outages(self, now: datetime) -> tuple[Source, ...]:
        return tuple(source for source in self.sources.values() if source.down_since and now - source.down_since >= DAY)

    def has_just_failed(self, now: datetime) -> bool:
        """Whether a source is down, but may be back with the next cycle."""
        return any(source.down_since and now - source.down_since < BRIEF_OUTAGE for source in self.sources.values())

    def unread_days(self, athlete: Athlete, first: date, today: date, sessions: Sequence[Session]) -> frozenset[date]:
        """Finds the days from `first` until today that may hold training we have not seen."""
        days = Days(first, today)
        ignored = Feed.STRAVA if _strava_only_repeats(athlete, sessions) else None
        needed = [self.sources[Feed.ACTIVITIES]]
        if Feed.STRAVA in self.sources and ignored is not Feed.STRAVA:
            needed.append(self.sources[Feed.STRAVA])
        if Feed.FOLDER in self.sources and self.sources[Feed.FOLDER].is_behind(today):
            needed.append(self.sources[Feed.FOLDER])
        unread = {day for day in days if not all(source.has_read(day, today) for source in needed)}
        for source in self.switched_off:
            if source.never_read and source.feed is not ignored:
                unread.update(day for day in source.never_read if day in days)
        return frozenset(unread)


def recent_days(athlete: Athlete, today: date) -> Days:
    """Gives the days that every cycle reads again: six complete weeks and the running one."""
    return Days(athlete.week_start(today) - WINDOW_WEEKS * WEEK, today)


def earlier_days(athlete: Athlete, today: date) -> Days:
    return Days.before(recent_days(athlete, today).first, EARLIER_WEEKS * WEEK.days)


def started_by(recordings: Iterable[Recording], now: datetime, athlete: Athlete) -> list[Recording]:
    now_local = now.astimezone(athlete.zone).replace(tzinfo=None)

    def has_started(recording: Recording) -> bool:
        return recording.start_at <= now if recording.start_at else recording.start_local <= now_local

    return [recording for recording in recordings if has_started(recording)]


def placeholders_for(erased: set[str], around: Sequence[Recording], overrides: Sequence[Override]) -> list[Recording]:
    """Gives a bare mark for each session that erasing those recordings would hide, so that its day reads unread."""
    taken = {recording.ref for recording in around}
    sessions = reconcile(around, overrides).sessions
    stravas = [session for session in sessions if is_only_stravas(session.recordings)]
    exported = Counter(one.day for one in stravas for ref in one.recordings if ref.startswith(f"{EXPORT}:"))
    placeholders = []
    for session in sessions:
        if erased.issuperset(session.recordings):
            placeholder = _placeholder(session.day, taken, number=exported[session.day] + 1)
            taken.add(placeholder.ref)
            placeholders.append(placeholder)
    return placeholders


def without_strava(recordings: Sequence[Recording], overrides: Sequence[Override]) -> list[Recording]:
    """Leaves out all that came through Strava's API. What only it has recorded on foot reads as unread, and never as zero."""
    withheld = {one.ref for one in recordings if one.provider == STRAVA and one.unread is not Unread.EXPIRED}
    if not withheld:
        return list(recordings)
    on_foot = {one.ref for one in recordings if one.ref in withheld and family(one.sport) in (ON_FOOT, None)}
    marks = [replace(mark, unread=Unread.WITHHELD) for mark in placeholders_for(on_foot, recordings, overrides)]
    return [*(one for one in recordings if one.ref not in withheld), *marks]


def _placeholder(day: date, taken: set[str], number: int) -> Recording:
    """Its number counts on from what exports hold of that day, so that only a later export can stand in for it."""
    while f"{STRAVA}:expired-{day}-{number}" in taken:
        number += 1
    midnight = datetime.combine(day, time())
    return Recording(STRAVA, f"expired-{day}-{number}", midnight, time_hidden=True, unread=Unread.EXPIRED)


def _strava_only_repeats(athlete: Athlete, sessions: Sequence[Session]) -> bool:
    """Whether the athlete's runs are known to arrive by another way too, so that losing Strava hides nothing."""
    has_runs = any(session.unread or session.sport in athlete.run_sports for session in sessions)
    return has_runs and not any(_is_only_on_strava(session) for session in sessions)


def _is_only_on_strava(session: Session) -> bool:
    return all(ref.startswith(f"{STRAVA}:") for ref in session.recordings)

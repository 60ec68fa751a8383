"""What was pulled, and how far it can be trusted."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from enum import StrEnum

from stridewatch.domain.core.days import DAY, WEEK, Days
from stridewatch.domain.training.athlete import Athlete
from stridewatch.domain.training.event import Event
from stridewatch.domain.training.reconcile.sessions import Override, reconcile
from stridewatch.domain.training.recording import STRAVA, Recording, Unread
from stridewatch.domain.training.session import Session
from stridewatch.domain.training.wellness import Wellness

WINDOW_WEEKS = 6
YEAR = 366 * DAY
BRIEF_OUTAGE = timedelta(hours=1)
STRAVA_CACHE = 7 * DAY  # the longest that Strava's API terms allow


class Feed(StrEnum):
    ACTIVITIES = "activities"
    WELLNESS = "wellness"
    CALENDAR = "calendar"
    STRAVA = "strava"
    FOLDER = "folder"

    @property
    def is_from_intervals(self) -> bool:
        return self not in (Feed.STRAVA, Feed.FOLDER)


@dataclass(frozen=True, slots=True)
class Source:
    """How the reading of one feed stands."""

    feed: Feed
    covered: Days | None = None  # up to the day of the last good read
    read_at: datetime | None = None
    history_read_on: date | None = None
    problem: str | None = None  # why the latest attempt failed
    not_before: datetime | None = None
    bad_rows: tuple[str, ...] = ()
    undated_rows: int = 0  # bad rows that cannot even be placed on a day
    down_since: datetime | None = None

    def after_reading(self, days: Days, now: datetime) -> "Source":
        joins_up = self.covered is not None and self.covered.padded(1).overlaps(days)
        first = min(self.covered.first, days.first) if self.covered and joins_up else days.first
        return replace(
            self, covered=Days(first, days.last), read_at=now, problem=None, not_before=None, down_since=None
        )

    def after_failing(self, problem: str, now: datetime, not_before: datetime | None = None) -> "Source":
        return replace(self, problem=problem, not_before=not_before, down_since=self.down_since or now)

    def must_wait(self, now: datetime) -> bool:
        return self.not_before is not None and now < self.not_before

    def has_read(self, day: date) -> bool:
        if self.covered is None:
            return False
        # The day of the last good read was not over at the time.
        return day in self.covered and not (self.problem and day == self.covered.last)


@dataclass(frozen=True, slots=True)
class Evidence:
    recordings: Sequence[Recording]
    wellness: Sequence[Wellness]
    events: Sequence[Event]
    sources: dict[Feed, Source]

    @property
    def calendar_is_current(self) -> bool:
        return self.sources[Feed.CALENDAR].problem is None

    @property
    def wellness_is_stale(self) -> bool:
        return self.sources[Feed.WELLNESS].problem is not None

    @property
    def problems(self) -> list[str]:
        return list(dict.fromkeys(source.problem for source in self.sources.values() if source.problem))

    def long_outages(self, now: datetime) -> tuple[Source, ...]:
        return tuple(source for source in self.sources.values() if source.down_since and now - source.down_since >= DAY)

    def has_just_failed(self, now: datetime) -> bool:
        """Whether a source is down, but may be back with the next cycle."""
        return any(source.down_since and now - source.down_since < BRIEF_OUTAGE for source in self.sources.values())

    def unread_days(self, days: Days, sessions: Sequence[Session]) -> frozenset[date]:
        """The days that may hold training we have not seen."""
        needed = [self.sources[Feed.ACTIVITIES]]
        # Where Strava only ever repeats Intervals.icu, losing it hides nothing.
        if Feed.STRAVA in self.sources and (not sessions or any(map(_only_on_strava, sessions))):
            needed.append(self.sources[Feed.STRAVA])
        needed += [folder] if (folder := self.sources.get(Feed.FOLDER)) and folder.problem else []
        return frozenset(day for day in days if not all(source.has_read(day) for source in needed))


def recent_days(athlete: Athlete, today: date) -> Days:
    """What every cycle reads again: six complete weeks and the running one."""
    return Days(athlete.week_start(today) - WINDOW_WEEKS * WEEK, today)


def started_by(recordings: Iterable[Recording], now: datetime, athlete: Athlete) -> list[Recording]:
    now_local = now.astimezone(athlete.zone).replace(tzinfo=None)
    return [r for r in recordings if (r.start_at <= now if r.start_at else r.start_local <= now_local)]


def placeholders_for(erased: set[str], around: Sequence[Recording], overrides: Sequence[Override]) -> list[Recording]:
    """A bare mark for each session that erasing those recordings would hide, so that its day reads unread."""
    taken = {recording.ref for recording in around}
    placeholders = []
    for session in reconcile(around, overrides).sessions:
        if erased.issuperset(session.recordings):
            number = 1
            while f"{STRAVA}:expired-{session.day}-{number}" in taken:
                number += 1
            midnight = datetime.combine(session.day, time())
            mark = Recording(
                STRAVA, f"expired-{session.day}-{number}", midnight, time_hidden=True, unread=Unread.EXPIRED
            )
            taken.add(mark.ref)
            placeholders.append(mark)
    return placeholders


def _only_on_strava(session: Session) -> bool:
    return all(ref.startswith(f"{STRAVA}:") for ref in session.recordings)

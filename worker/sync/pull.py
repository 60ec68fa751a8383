"""Reading every source into the store, and keeping how each reading went."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import date, datetime
from pathlib import Path

from stridewatch.domain.ability.portrait import portrayed_days
from stridewatch.domain.core.days import DAY, Days
from stridewatch.domain.training.athlete import Athlete
from stridewatch.domain.training.evidence import YEAR, Feed, Source, recent_days
from stridewatch.domain.training.recording import INTERVALS
from stridewatch.providers.errors import NeedsLogin, ProviderError, RateLimited, Revoked
from stridewatch.providers.intervals.client import NAME as INTERVALS_NAME
from stridewatch.providers.rows import BadRow
from stridewatch.providers.strava.client import Strava
from stridewatch.storage.store import Store
from stridewatch.worker.sync.imports import FolderReader, Importer, is_fed_by_a_watch
from stridewatch.worker.sync.laps import LapReader
from stridewatch.worker.sync.protocols import ActivitySource, LapSource, NoteTarget, PlanSource, WellnessSource
from stridewatch.worker.sync.readers import ActivityReader, CalendarReader, Reader, WellnessReader
from stridewatch.worker.sync.strava_cache import StravaReader, drop_expired

LONGEST_REQUEST_DAYS = 400
MOST_NAMED_ROWS = 20
EDITION = 1  # raise it when more is kept of each activity, and every store reads its history again

Progress = Callable[[str, int, int], None]  # what is being read, the steps done, and how many there are

log = logging.getLogger(__name__)


def no_progress(what: str, done: int, total: int) -> None:
    """Nobody is watching."""


@dataclass(frozen=True, slots=True)
class PullOptions:
    since: date | None = None
    trust_empty: bool = False
    progress: Progress | None = None
    trust_clock: bool = False


@dataclass(frozen=True, slots=True)
class Inputs:
    """Where one athlete's evidence comes from. Any but the plan and the notes may be missing."""

    plan: PlanSource
    notes: NoteTarget
    activities: ActivitySource | None
    laps: LapSource | None
    wellness: WellnessSource | None
    strava: Strava | None
    folder: Path | None


def pull(inputs: Inputs, store: Store, athlete: Athlete, now: datetime, options: PullOptions) -> None:
    """A source that fails is noted and the others are still read. Only a refused key ends the cycle."""
    recent = recent_days(athlete, athlete.day_at(now))
    readers = _readers(inputs, store, athlete, now, options.trust_empty)
    before = store.sources()
    after = {
        feed: source.no_longer_set_up(recent.last)
        for feed, source in before.items()
        if feed.is_optional and source.is_in_use and feed not in readers
    }
    if Feed.STRAVA in after:
        log.warning(
            "Strava is no longer set up, so days that may hold its runs count as unread for six weeks. "
            "If you have stopped using it, run `stridewatch disconnect strava`."
        )
    try:
        for feed, reader in readers.items():
            if limited := _limit_on(before[feed], after, now):
                whose = INTERVALS_NAME if feed.is_from_intervals else "Strava"
                problem = limited.problem or f"{whose}'s rate limit is used up."
                after[feed] = before[feed].after_failing(problem, now, limited.not_before)
            else:
                after[feed] = _read(before[feed], reader, recent, now, options)
        if inputs.laps and not _limit_on(after[Feed.ACTIVITIES], after, now):
            laps = LapReader(inputs.laps, store.pulled, athlete.run_sports, recent.last)
            listed = _days_to_read(before[Feed.ACTIVITIES], recent, options)
            after[Feed.ACTIVITIES] = laps.read(listed, after[Feed.ACTIVITIES], now)
        if inputs.strava and inputs.strava.spent_for:
            after[Feed.STRAVA] = replace(after[Feed.STRAVA], not_before=now + inputs.strava.spent_for)
        if inputs.activities is None:
            after[Feed.ACTIVITIES] = _covered_by_files(store, after)
    finally:
        store.save_sources(after.values())
        drop_expired(store, recent.last)


def _readers(inputs: Inputs, store: Store, athlete: Athlete, now: datetime, trust_empty: bool) -> dict[Feed, Reader]:
    pulled = store.pulled
    today = athlete.day_at(now)
    readers: dict[Feed, Reader] = {}
    if inputs.activities:
        readers[Feed.ACTIVITIES] = ActivityReader(
            inputs.activities, INTERVALS, INTERVALS_NAME, pulled, today, trust_empty
        )
    if inputs.wellness:
        readers[Feed.WELLNESS] = WellnessReader(inputs.wellness, pulled, today, trust_empty)
    readers[Feed.CALENDAR] = CalendarReader(inputs.plan, inputs.notes, pulled, recent_days(athlete, today))
    if inputs.folder:
        importer = Importer(store, athlete, now, is_the_only_history=inputs.activities is None)
        readers[Feed.FOLDER] = FolderReader(inputs.folder, importer)
    if inputs.strava:
        readers[Feed.STRAVA] = StravaReader(inputs.strava, store, today, trust_empty)
    return readers


def _limit_on(source: Source, read_so_far: Mapping[Feed, Source], now: datetime) -> Source | None:
    """Finds the source whose rate limit holds this one back. Intervals.icu's three feeds share theirs."""
    sharing = [source]
    if source.feed.is_from_intervals:
        sharing += [other for other in read_so_far.values() if other.feed.is_from_intervals]
    return next((one for one in sharing if one.must_wait(now)), None)


def _days_to_read(source: Source, recent: Days, options: PullOptions) -> Days:
    today = recent.last
    is_first_of_the_day = source.history_read_on != today
    firsts = [today - YEAR if is_first_of_the_day else recent.first - DAY, options.since or today]
    if source.feed is Feed.ACTIVITIES and source.edition < EDITION:
        firsts += [portrayed_days(today).first, source.covered.first if source.covered else today]
    return Days(min(firsts), today)


def _read(source: Source, reader: Reader, recent: Days, now: datetime, options: PullOptions) -> Source:
    today = recent.last
    days = _days_to_read(source, recent, options)
    try:
        bad_rows = _read_in_stretches(reader, days, source.feed, options.progress or no_progress)
    except ProviderError as error:
        # Wellness has a permission of its own, and the rest can do without it.
        if isinstance(error, NeedsLogin) and source.feed in (Feed.ACTIVITIES, Feed.CALENDAR):
            raise
        if isinstance(error, Revoked):
            source = source.with_its_cache_erased()
        not_before = now + error.wait if isinstance(error, RateLimited) else None
        return source.after_failing(str(error), now, not_before)

    lists_activities = source.feed in (Feed.ACTIVITIES, Feed.STRAVA)
    return replace(
        source.after_reading(days, now),
        history_read_on=today,
        edition=EDITION,
        lap_failures=source.lap_failures if source.history_read_on == today else 0,
        bad_rows=tuple(dict.fromkeys(str(row) for row in bad_rows))[:MOST_NAMED_ROWS],
        undated_rows=sum(row.start_local is None for row in bad_rows) if lists_activities else 0,
    )


def _read_in_stretches(reader: Reader, days: Days, feed: Feed, progress: Progress) -> list[BadRow]:
    """The newest stretch comes first, since it matters most if a later request fails."""
    ends = [days.last - back * DAY for back in range(0, len(days), LONGEST_REQUEST_DAYS)]
    bad_rows = []
    try:
        for done, last in enumerate(ends):
            progress(feed, done, len(ends))
            first = max(days.first, last - (LONGEST_REQUEST_DAYS - 1) * DAY)
            bad_rows += reader.read(Days(first, last))
    finally:
        progress(feed, len(ends), len(ends))
    return bad_rows


def _covered_by_files(store: Store, read_now: Mapping[Feed, Source]) -> Source:
    """Where no provider lists the activities, the days are covered by imports and by whatever brings new ones."""
    imported = store.sources()[Feed.ACTIVITIES]
    live = [Feed.STRAVA, Feed.FOLDER] if is_fed_by_a_watch(store) else [Feed.STRAVA]
    covering = [imported, *(read_now[feed] for feed in live if feed in read_now and read_now[feed].is_in_use)]
    ends = [end for source in covering if source.covered for end in (source.covered.first, source.covered.last)]
    return replace(imported, covered=Days.spanning(ends)) if ends else imported

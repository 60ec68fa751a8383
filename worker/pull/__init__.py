"""Reading every source into the store, and the store into evidence."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import date, datetime

from stridewatch.domain.core.days import DAY, Days
from stridewatch.domain.training.evidence import YEAR, Evidence, Feed, Source, recent_days, started_by
from stridewatch.providers.errors import NeedsLogin, ProviderError, RateLimited
from stridewatch.providers.rows import BadRow
from stridewatch.worker.job import Job
from stridewatch.worker.pull.feeds import FeedReader
from stridewatch.worker.pull.strava_cache import current_tokens, drop_expired

LONGEST_REQUEST_DAYS = 400
MOST_NAMED_ROWS = 20

Progress = Callable[[str, int, int], None]  # what is being read, the steps done, and how many there are
Reader = Callable[[Days], list[BadRow]]


@dataclass(frozen=True, slots=True)
class PullOptions:
    since: date | None = None
    trust_empty: bool = False
    progress: Progress | None = None


def pull(job: Job, now: datetime, options: PullOptions) -> Evidence:
    today, stored = job.athlete.day_at(now), job.store.sources()
    feeds = FeedReader(job, today, options.trust_empty)
    readers: dict[Feed, Reader] = {
        Feed.ACTIVITIES: feeds.activities,
        Feed.WELLNESS: feeds.wellness,
        Feed.CALENDAR: feeds.calendar,
    }
    if job.is_local:
        readers = {Feed.CALENDAR: feeds.calendar}
    if folder := job.settings.files.watch:
        from stridewatch.worker.imports import read_folder

        readers[Feed.FOLDER] = lambda _: read_folder(job, folder, now)
    strava = None
    if tokens := current_tokens(job):
        from stridewatch.worker.pull.strava import StravaFeed

        strava = StravaFeed.signed_in(feeds, tokens, now)
        readers[Feed.STRAVA] = strava.activities

    sources: dict[Feed, Source] = {}
    try:
        for feed, reader in readers.items():
            # Intervals.icu's three feeds share one rate limit.
            related = (other for other in sources.values() if feed.is_from_intervals)
            if limited := next((source for source in (stored[feed], *related) if source.must_wait(now)), None):
                problem = limited.problem or "Strava's rate limit is used up."
                sources[feed] = stored[feed].after_failing(problem, now, limited.not_before)
            else:
                sources[feed] = _read(stored[feed], reader, job, now, options)
        if strava and strava.spent_until:
            sources[Feed.STRAVA] = replace(sources[Feed.STRAVA], not_before=strava.spent_until)
        if job.is_local:
            sources |= {
                Feed.ACTIVITIES: _imported(job, sources),
                Feed.WELLNESS: stored[Feed.WELLNESS],
            }
    finally:
        job.store.save_sources(sources.values())
        drop_expired(job.store, today)
    return stored_evidence(job, now, sources)


def stored_evidence(job: Job, now: datetime, sources: dict[Feed, Source], since: date = date.max) -> Evidence:
    pulled, today = job.store.pulled, job.athlete.day_at(now)
    days = Days(min(since, recent_days(job.athlete, today).first), today)
    return Evidence(
        # A copy can lie on the day before or after its twin.
        recordings=started_by(pulled.recordings(days.padded(1)), now, job.athlete),
        wellness=pulled.wellness(days),
        events=pulled.events(Days(days.first, today + YEAR)),
        sources=sources,
    )


def _read(source: Source, reader: Reader, job: Job, now: datetime, options: PullOptions) -> Source:
    today = job.athlete.day_at(now)
    recent = recent_days(job.athlete, today)
    reads_history = source.history_read_on != today
    first = min(today - YEAR if reads_history else recent.first - DAY, options.since or today)
    stretches, bad_rows = _newest_first(Days(first, today)), []
    try:
        for done, stretch in enumerate(stretches):
            if options.progress:
                options.progress(source.feed, done, len(stretches))
            bad_rows += reader(stretch)
    except ProviderError as error:
        # Wellness has a permission of its own, and the rest can do without it.
        if isinstance(error, NeedsLogin) and source.feed in (Feed.ACTIVITIES, Feed.CALENDAR):
            raise
        not_before = now + error.wait if isinstance(error, RateLimited) else None
        return source.after_failing(str(error), now, not_before)
    finally:
        if options.progress:
            options.progress(source.feed, len(stretches), len(stretches))
    return replace(
        source.after_reading(Days(first, today), now),
        history_read_on=today,
        bad_rows=tuple(dict.fromkeys(map(str, bad_rows)))[:MOST_NAMED_ROWS],
        undated_rows=_undated(bad_rows) if source.feed in (Feed.ACTIVITIES, Feed.STRAVA) else 0,
    )


def _imported(job: Job, live: dict[Feed, Source]) -> Source:
    """Without an account, the days are covered by what was imported, and by any source that brings new activities."""
    from stridewatch.worker.imports import is_fed_by_a_watch

    source, folder = job.store.sources()[Feed.ACTIVITIES], live.get(Feed.FOLDER) if is_fed_by_a_watch(job) else None
    spans = [one.covered for one in (source, folder, live.get(Feed.STRAVA)) if one and one.covered]
    return (
        replace(source, covered=Days.spanning(end for span in spans for end in (span.first, span.last)))
        if spans
        else source
    )


def _newest_first(days: Days) -> list[Days]:
    ends = (days.last - back * DAY for back in range(0, len(days), LONGEST_REQUEST_DAYS))
    return [Days(max(days.first, end - (LONGEST_REQUEST_DAYS - 1) * DAY), end) for end in ends]


def _undated(rows: Iterable[BadRow]) -> int:
    return sum(row.start_local is None for row in rows)

"""Strava's records are only a cache: its terms allow them to be kept for a week, and not past a revocation."""

from dataclasses import dataclass
from datetime import date

from stridewatch.domain.core.days import Days
from stridewatch.domain.training.evidence import STRAVA_CACHE, Feed, placeholders_for
from stridewatch.domain.training.recording import STRAVA
from stridewatch.providers.errors import Revoked
from stridewatch.providers.rows import BadRow
from stridewatch.providers.strava.client import NAME, Strava
from stridewatch.storage.store import Store
from stridewatch.worker.sync.readers import ActivityReader


@dataclass(frozen=True, slots=True)
class StravaReader:
    strava: Strava
    store: Store
    today: date
    trust_empty: bool

    def read(self, days: Days) -> list[BadRow]:
        activities = ActivityReader(self.strava, STRAVA, NAME, self.store.pulled, self.today, self.trust_empty)
        try:
            bad_rows = activities.read(days)
        except Revoked:
            # This comes first, since the process may be killed before the pull saves its sources.
            self.store.save_sources([self.store.sources()[Feed.STRAVA].with_its_cache_erased()])
            erase_cache(self.store, self.today)
            raise
        self.store.set_strava_owner(self.strava.owner)
        self.store.pulled.renew_cache(days, self.today)
        return bad_rows


def drop_expired(store: Store, today: date) -> None:
    erase_cache(store, today, fetched_until=today - STRAVA_CACHE)


def erase_cache(store: Store, today: date, fetched_until: date = date.max) -> None:
    """A session that nothing else recorded leaves a mark, so that its day reads unread and never zero."""
    erased = store.pulled.cached_until(fetched_until)
    if not erased:
        return
    refs = {recording.ref for recording in erased}
    around = store.pulled.recordings(Days.spanning(recording.day for recording in erased).padded(1))
    store.pulled.change_recordings(placeholders_for(refs, around, store.overrides()), refs, today)

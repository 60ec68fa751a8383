"""Strava as a feed: its rotating token, and the week for which its records may be kept."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Self

from stridewatch.domain.days import Days
from stridewatch.domain.evidence import STRAVA_CACHE, placeholders_for
from stridewatch.domain.recording import STRAVA
from stridewatch.domain.tokens import Tokens
from stridewatch.providers.errors import Revoked
from stridewatch.providers.rows import BadRow
from stridewatch.providers.strava.client import NAME, Strava
from stridewatch.storage.store import Grant, Store
from stridewatch.worker.apps import strava_app, token_seed
from stridewatch.worker.job import Job
from stridewatch.worker.pull.feeds import Feeds


@dataclass(frozen=True, slots=True)
class StravaFeed:
    strava: Strava
    feeds: Feeds

    @classmethod
    def if_configured(cls, job: Job, feeds: Feeds, now: datetime) -> Self | None:
        if (tokens := current_tokens(job)) is None:
            return None
        client, seed = strava_app(job.runtime, job.settings), token_seed(job.settings)
        return cls(
            Strava(client.http, client.app, tokens, lambda new: job.store.save_grant(STRAVA, Grant(seed, new)), now),
            feeds,
        )

    @property
    def spent_until(self) -> datetime | None:
        return self.strava.now + self.strava.spent_for if self.strava.spent_for else None

    def activities(self, days: Days) -> list[BadRow]:
        store, today = self.feeds.job.store, self.feeds.today
        try:
            bad_rows = self.feeds.keep_recordings(self.strava.activities(days), days, STRAVA, NAME)
        except Revoked:
            erase_cached(store, date.max, today)
            raise
        self.feeds.job.runtime.athletes.set_strava_owner(store.athlete_id, self.strava.owner)
        store.pulled.renew_cache(days, today)
        return bad_rows


def current_tokens(job: Job) -> Tokens | None:
    """The settings only supply the first."""
    if job.is_member:
        return None  # Strava's data may be shown to the athlete alone
    grant, first = job.store.grant(STRAVA), job.settings.strava.refresh_token
    if grant and grant.seed == token_seed(job.settings):
        return grant.tokens if grant.tokens.refresh else None
    return Tokens(first.get_secret_value()) if first else None


def drop_expired(store: Store, today: date) -> None:
    erase_cached(store, today - STRAVA_CACHE, today)


def erase_cached(store: Store, fetched_until: date, today: date) -> None:
    if erased := store.pulled.cached_until(fetched_until):
        days = Days.spanning(recording.day for recording in erased)
        refs = {recording.ref for recording in erased}
        marks = placeholders_for(refs, store.pulled.recordings(days.padded(1)), store.overrides())
        store.pulled.change_recordings(marks, refs, today)

"""Strava as a feed: its rotating token, and the week for which its records may be kept."""

from dataclasses import dataclass
from datetime import date, datetime
from hashlib import sha256
from typing import Self

from stridewatch.domain.days import Days
from stridewatch.domain.errors import InputError
from stridewatch.domain.evidence import STRAVA_CACHE, placeholders_for
from stridewatch.domain.recording import STRAVA
from stridewatch.domain.tokens import Tokens
from stridewatch.providers.errors import Revoked
from stridewatch.providers.http import Http
from stridewatch.providers.rows import BadRow
from stridewatch.providers.strava.client import NAME, Strava, StravaApp
from stridewatch.storage.store import Grant, Store
from stridewatch.worker.job import Job
from stridewatch.worker.pull.feeds import Feeds


@dataclass(frozen=True, slots=True)
class StravaFeed:
    strava: Strava
    feeds: Feeds

    @classmethod
    def if_configured(cls, job: Job, feeds: Feeds, now: datetime) -> Self | None:
        settings = job.settings.strava
        if settings.refresh_token is None:
            return None
        if not (settings.client_id and settings.client_secret):
            raise InputError(
                "strava.refresh_token is set, so strava.client_id and strava.client_secret are needed too. "
                "Copy them from https://www.strava.com/settings/api."
            )
        first_token = settings.refresh_token.get_secret_value()
        seed, grant = sha256(first_token.encode()).hexdigest(), job.store.grant(STRAVA)
        strava = Strava(
            Http(NAME, job.runtime.client, job.runtime.pause, retry_when_limited=False),
            StravaApp(
                settings.client_id, settings.client_secret.get_secret_value(), settings.base_url, settings.oauth_url
            ),
            grant.tokens if grant and grant.seed == seed else Tokens(first_token),
            lambda tokens: job.store.save_grant(STRAVA, Grant(seed, tokens)),
            now,
        )
        return cls(strava, feeds)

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
        store.pulled.renew_cache(days, today)
        return bad_rows


def drop_expired(store: Store, today: date) -> None:
    erase_cached(store, today - STRAVA_CACHE, today)


def erase_cached(store: Store, fetched_until: date, today: date) -> None:
    if erased := store.pulled.cached_until(fetched_until):
        days = Days.spanning(recording.day for recording in erased)
        refs = {recording.ref for recording in erased}
        marks = placeholders_for(refs, store.pulled.recordings(days.padded(1)), store.overrides())
        store.pulled.change_recordings(marks, refs, today)

"""Strava as a feed."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Self

from stridewatch.domain.core.days import Days
from stridewatch.domain.core.tokens import Tokens
from stridewatch.domain.training.recording import STRAVA
from stridewatch.providers.errors import Revoked
from stridewatch.providers.rows import BadRow
from stridewatch.providers.strava.client import NAME, Strava
from stridewatch.storage.store import Grant
from stridewatch.worker.apps import strava_app
from stridewatch.worker.pull.feeds import FeedReader
from stridewatch.worker.pull.strava_cache import erase_cached, token_seed


@dataclass(frozen=True, slots=True)
class StravaFeed:
    strava: Strava
    feeds: FeedReader

    @classmethod
    def signed_in(cls, feeds: FeedReader, tokens: Tokens, now: datetime) -> Self:
        job = feeds.job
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

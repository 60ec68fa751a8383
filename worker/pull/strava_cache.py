"""What is kept of Strava: its rotating token, and its records for the week that it allows."""

from datetime import date
from hashlib import sha256

from stridewatch.domain.core.days import Days
from stridewatch.domain.core.tokens import Tokens
from stridewatch.domain.training.evidence import STRAVA_CACHE, placeholders_for
from stridewatch.domain.training.recording import STRAVA
from stridewatch.storage.store import Store
from stridewatch.worker.job import Job
from stridewatch.worker.settings import Settings


def token_seed(settings: Settings) -> str:
    """A stored grant holds for as long as the token in the settings stays the same, or stays absent."""
    token = settings.strava.refresh_token
    return sha256(token.get_secret_value().encode()).hexdigest() if token else ""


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

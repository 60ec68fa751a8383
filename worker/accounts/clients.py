"""The providers' clients, built from the settings."""

from datetime import datetime
from hashlib import sha256

from stridewatch.domain.core.tokens import Tokens
from stridewatch.domain.errors import InputError
from stridewatch.domain.outdoors.place import Place
from stridewatch.domain.outdoors.weather import Forecast
from stridewatch.domain.training.recording import STRAVA
from stridewatch.providers.http import Http
from stridewatch.providers.intervals import client as intervals
from stridewatch.providers.intervals.app import IntervalsApp
from stridewatch.providers.strava import client as strava
from stridewatch.providers.strava.app import AppClient
from stridewatch.providers.weather import open_meteo
from stridewatch.storage.store import Grant
from stridewatch.worker.accounts.person import Person
from stridewatch.worker.config.settings import IntervalsSettings, StravaSettings
from stridewatch.worker.runtime import Runtime
from stridewatch.worker.sync.forecasts import Forecasts


def intervals_key(settings: IntervalsSettings) -> str:
    if settings.credential is None:
        raise InputError(
            f"There is no {intervals.NAME} API key. Run `stridewatch init`, or set STRIDEWATCH_INTERVALS__API_KEY."
        )
    return settings.credential.get_secret_value()


def intervals_client(runtime: Runtime, settings: IntervalsSettings, athlete_id: str) -> intervals.Intervals:
    key = intervals_key(settings)
    is_app_token = settings.access_token is not None
    return intervals.Intervals(_http(runtime, intervals.NAME), settings.base_url, key, athlete_id, is_app_token)


def intervals_app(runtime: Runtime) -> IntervalsApp:
    settings = runtime.settings.intervals
    secret = settings.client_secret.get_secret_value() if settings.client_secret else ""
    return IntervalsApp(_http(runtime, intervals.NAME), settings.base_url, settings.client_id or "", secret)


def strava_app(runtime: Runtime, settings: StravaSettings) -> AppClient:
    if not (settings.client_id and settings.client_secret):
        raise InputError(
            "Strava needs strava.client_id and strava.client_secret. Copy them from https://www.strava.com/settings/api."
        )
    secret = settings.client_secret.get_secret_value()
    app = strava.StravaApp(settings.client_id, secret, settings.base_url, settings.oauth_url)
    return AppClient(_http(runtime, strava.NAME, retry_when_limited=False), app)


def strava_client(runtime: Runtime, person: Person, now: datetime) -> strava.Strava | None:
    """It has to be built under the athlete's lock, since another cycle may replace the tokens."""
    tokens = strava_tokens(person)
    if tokens is None:
        return None
    client = strava_app(runtime, person.settings.strava)
    return strava.Strava(client.http, client.app, tokens, lambda new: save_strava_tokens(person, new), now)


def strava_tokens(person: Person) -> Tokens | None:
    """The settings only supply the first token. Strava replaces it, and the latest is in the store."""
    if person.is_member:
        return None  # Strava's data may be shown to the athlete alone
    grant = person.store.grant(STRAVA)
    if grant and grant.seed == _token_seed(person.settings.strava):
        return grant.tokens if grant.tokens.refresh else None
    first = person.settings.strava.refresh_token
    return Tokens(first.get_secret_value()) if first else None


def save_strava_tokens(person: Person, tokens: Tokens) -> None:
    person.store.save_grant(STRAVA, Grant(_token_seed(person.settings.strava), tokens))


def forecasts_for(runtime: Runtime, person: Person | None, now: datetime) -> Forecasts:
    settings = person.settings if person else runtime.settings

    def fetch(place: Place) -> Forecast:
        http = _http(runtime, open_meteo.NAME, retry_when_limited=False)
        return open_meteo.forecast(http, settings.weather.base_url, place, now)

    return Forecasts(fetch, person.store if person else None, now, home=settings.athlete.place)


def _token_seed(settings: StravaSettings) -> str:
    """A stored grant holds for as long as the token in the settings stays the same, or stays absent."""
    if settings.refresh_token is None:
        return ""
    return sha256(settings.refresh_token.get_secret_value().encode()).hexdigest()


def _http(runtime: Runtime, provider: str, retry_when_limited: bool = True) -> Http:
    return Http(provider, runtime.client, runtime.pause, retry_when_limited, runtime.before_request)

"""The providers' apps, from the settings."""

from stridewatch.domain.errors import InputError
from stridewatch.providers.intervals import client as intervals
from stridewatch.providers.intervals.app import IntervalsApp
from stridewatch.providers.strava import client as strava
from stridewatch.providers.strava.app import AppClient
from stridewatch.worker.runtime import Runtime
from stridewatch.worker.settings import Settings


def strava_app(runtime: Runtime, settings: Settings) -> AppClient:
    chosen = settings.strava
    if not (chosen.client_id and chosen.client_secret):
        raise InputError(
            "Strava needs strava.client_id and strava.client_secret. Copy them from https://www.strava.com/settings/api."
        )
    app = strava.StravaApp(chosen.client_id, chosen.client_secret.get_secret_value(), chosen.base_url, chosen.oauth_url)
    return AppClient(runtime.http(strava.NAME, retry_when_limited=False), app)


def intervals_app(runtime: Runtime) -> IntervalsApp:
    chosen = runtime.settings.intervals
    secret = chosen.client_secret.get_secret_value() if chosen.client_secret else ""
    return IntervalsApp(runtime.http(intervals.NAME), chosen.base_url, chosen.client_id or "", secret)

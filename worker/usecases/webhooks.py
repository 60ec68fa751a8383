"""The Strava subscription, and whose athletes a webhook speaks of."""

from collections.abc import Iterable
from urllib.parse import quote

from stridewatch.domain.errors import InputError
from stridewatch.storage.athletes import Athletes
from stridewatch.worker.accounts.clients import strava_app
from stridewatch.worker.runtime import Runtime

STRAVA_ROUTE = "/webhooks/strava/"
LONGEST_CALLBACK = 255  # Strava's limit


def subscribe(runtime: Runtime, base_url: str) -> None:
    if runtime.settings.strava.webhook_secret is None:
        raise InputError("Set strava.webhook_secret to a long random word, and restart serve with it.")
    if not base_url.startswith(("https://", "http://")):
        raise InputError("Give the address with https://, as in https://run.example.org.")
    secret = runtime.settings.strava.webhook_secret.get_secret_value()
    origin = base_url.partition(STRAVA_ROUTE)[0].rstrip("/")
    callback = f"{origin}{STRAVA_ROUTE}{secret}"
    if len(callback) > LONGEST_CALLBACK or quote(secret, safe="") != secret:
        raise InputError(
            f"The secret is part of an address of {LONGEST_CALLBACK} characters at most. "
            "Set strava.webhook_secret to the output of `openssl rand -hex 24`, and restart serve."
        )
    app = strava_app(runtime, runtime.settings.strava)
    present = app.subscriptions()
    if not present:
        app.subscribe(callback, secret)
    elif callback not in present.values():
        raise InputError("An app can have one subscription. Run `stridewatch webhooks remove` first.")


def list_subscriptions(runtime: Runtime) -> dict[str, str]:
    """Gives each one's id, and its address without the secret."""
    present = strava_app(runtime, runtime.settings.strava).subscriptions()
    return {number: f"{url.rpartition('/')[0]}/..." for number, url in present.items()}


def unsubscribe(runtime: Runtime) -> None:
    app = strava_app(runtime, runtime.settings.strava)
    for number in app.subscriptions():
        app.unsubscribe(number)


def athletes_among(runtime: Runtime, ids: Iterable[str]) -> set[str]:
    athletes = Athletes(runtime.database)
    return {athlete_id for athlete_id in ids if athlete_id.isprintable() and athletes.by_id(athlete_id)}


def athletes_on_strava_as(runtime: Runtime, owner: str) -> set[str]:
    return Athletes(runtime.database).on_strava_as(owner)

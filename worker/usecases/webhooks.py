"""The Strava subscription, and whose athletes a webhook speaks of."""

import time
from collections.abc import Iterable, Sequence
from urllib.parse import quote

from stridewatch.domain.errors import InputError
from stridewatch.storage.athletes import Athletes
from stridewatch.storage.marks import Marks
from stridewatch.worker.accounts.clients import strava_app
from stridewatch.worker.runtime import Runtime, wall_clock
from stridewatch.worker.usecases.polling import note_an_activity_webhook

STRAVA_ROUTE = "/webhooks/strava/"
_SUBSCRIPTION = "strava subscription:"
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
        present = app.subscriptions()
    elif callback not in present.values():
        raise InputError("An app can have one subscription. Run `stridewatch webhooks remove` first.")
    _remember(runtime, present)


def list_subscriptions(runtime: Runtime) -> dict[str, str]:
    """Gives each one's id, and its address without the secret."""
    present = strava_app(runtime, runtime.settings.strava).subscriptions()
    _remember(runtime, present)
    return {number: f"{url.rpartition('/')[0]}/..." for number, url in present.items()}


def unsubscribe(runtime: Runtime) -> None:
    app = strava_app(runtime, runtime.settings.strava)
    for number in app.subscriptions():
        app.unsubscribe(number)
    _remember(runtime, ())


def athletes_among(runtime: Runtime, events: Sequence[tuple[str, str]]) -> set[str]:
    """Each event is an athlete's id with its type."""
    athletes = Athletes(runtime.database)
    named = {athlete_id for athlete_id, _ in events}
    ours = {athlete_id for athlete_id in named if athlete_id.isprintable() and athletes.by_id(athlete_id)}
    for athlete_id in ours.intersection(athlete_id for athlete_id, kind in events if kind.startswith("ACTIVITY_")):
        note_an_activity_webhook(runtime, athlete_id, wall_clock())
    return ours


def athletes_on_strava_as(runtime: Runtime, owner: str, subscription_id: str) -> set[str]:
    """An event of another subscription is for nobody. Until ours is known, the secret in the address has to do."""
    ours = Marks(runtime.database).starting_with(_SUBSCRIPTION)
    return Athletes(runtime.database).on_strava_as(owner) if subscription_id in ours or not ours else set()


def _remember(runtime: Runtime, subscription_ids: Iterable[str]) -> None:
    marks = Marks(runtime.database)
    marks.forget_all(_SUBSCRIPTION)
    for subscription_id in subscription_ids:
        marks.set(_SUBSCRIPTION + subscription_id, time.time())

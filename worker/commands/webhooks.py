from typing import Annotated
from urllib.parse import quote

import typer

from stridewatch.domain.errors import InputError
from stridewatch.worker.apps import strava_app
from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.commands.options import AsJson
from stridewatch.worker.views.output import print_json, show

ROUTE = "/webhooks/strava/"
LONGEST_CALLBACK = 255

app = typer.Typer(no_args_is_help=True, help="Manage the Strava subscription. Intervals.icu's is set on its app page.")


@app.command()
def create(url: Annotated[str, typer.Argument(help="Where `serve` is reached from outside, as https://host.")]) -> None:
    """Subscribe. `stridewatch serve --port` must be running behind that address."""
    with open_runtime() as runtime:
        if (secret := runtime.settings.strava.webhook_secret) is None:
            raise InputError("Set strava.webhook_secret to a long random word, and restart serve with it.")
        if not url.startswith(("https://", "http://")):
            raise InputError("Give the address with https://, as in https://run.example.org.")
        callback = f"{url.partition(ROUTE)[0].rstrip('/')}{ROUTE}{secret.get_secret_value()}"
        if len(callback) > LONGEST_CALLBACK or quote(secret.get_secret_value(), safe="") != secret.get_secret_value():
            raise InputError(
                f"The secret is part of an address of {LONGEST_CALLBACK} characters at most. "
                "Set strava.webhook_secret to the output of `openssl rand -hex 24`, and restart serve."
            )
        client = strava_app(runtime, runtime.settings)
        if (present := client.subscriptions()) and callback not in present.values():
            raise InputError("An app can have one subscription. Run `stridewatch webhooks remove` first.")
        if not present:
            client.subscribe(callback, secret.get_secret_value())
    show(["Subscribed."])


@app.command("list")
def list_them(as_json: AsJson = False) -> None:
    """Show the subscription, without its secret."""
    with open_runtime() as runtime:
        found = strava_app(runtime, runtime.settings).subscriptions()
    shown = [{"id": number, "callback": f"{url.rpartition('/')[0]}/..."} for number, url in found.items()]
    if as_json:
        print_json(shown)
    else:
        show([f"{one['id']}: {one['callback']}" for one in shown] or ["There is no subscription."])


@app.command()
def remove() -> None:
    """Unsubscribe."""
    with open_runtime() as runtime:
        client = strava_app(runtime, runtime.settings)
        for number in client.subscriptions():
            client.unsubscribe(number)
    show(["There is no subscription now."])

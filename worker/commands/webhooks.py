from typing import Annotated

import typer

from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.commands.options import AsJson
from stridewatch.worker.usecases.webhooks import list_subscriptions, subscribe, unsubscribe
from stridewatch.worker.views.output import print_json, show

app = typer.Typer(no_args_is_help=True, help="Manage the Strava subscription. Intervals.icu's is set on its app page.")


@app.command()
def create(url: Annotated[str, typer.Argument(help="Where `serve` is reached from outside, as https://host.")]) -> None:
    """Subscribe. `stridewatch serve --port` must be running behind that address."""
    with open_runtime() as runtime:
        subscribe(runtime, url)
    show(["Subscribed."])


@app.command("list")
def list_them(as_json: AsJson = False) -> None:
    """Show the subscription, without its secret."""
    with open_runtime() as runtime:
        found = list_subscriptions(runtime)
    if as_json:
        print_json([{"id": number, "callback": callback} for number, callback in found.items()])
    else:
        show([f"{number}: {callback}" for number, callback in found.items()] or ["There is no subscription."])


@app.command()
def remove() -> None:
    """Unsubscribe."""
    with open_runtime() as runtime:
        unsubscribe(runtime)
    show(["There is no subscription now."])

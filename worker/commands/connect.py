from enum import StrEnum
from typing import Annotated

import typer

from stridewatch.domain.errors import InputError
from stridewatch.worker.commands.athlete_option import chosen_athlete
from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.commands.options import confirmed
from stridewatch.worker.usecases.sign_in import (
    STRAVA_TERMS,
    BrowserElsewhere,
    BrowserHere,
    connect_intervals,
    connect_strava,
)
from stridewatch.worker.views.output import show


class Provider(StrEnum):
    STRAVA = "strava"
    INTERVALS = "intervals"


def command(
    provider: Annotated[Provider, typer.Argument(case_sensitive=False)],
    paste: Annotated[
        bool, typer.Option("--paste", help="On a machine without a browser: paste the address back.")
    ] = False,
    port: Annotated[int, typer.Option("--port", min=0, max=65535, help="For the browser's way back.")] = 8378,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Accept Strava's terms without being asked.")] = False,
) -> None:
    """Sign in to Strava, or to Intervals.icu through an OAuth app. Set the app's client_id and client_secret first."""
    if provider is Provider.STRAVA:
        show([STRAVA_TERMS])
        if not (yes or confirmed("Connect Strava on those terms?")):
            raise InputError("Strava was not connected.")
    browser = BrowserElsewhere(port, _ask_for_the_way_back) if paste else BrowserHere(port, _announce)
    with open_runtime() as runtime:
        if provider is Provider.STRAVA:
            connect_strava(runtime, chosen_athlete(), browser)
        else:
            connect_intervals(runtime, chosen_athlete(), browser)
    show(["Connected. The next cycle uses it."])


def _announce(address: str) -> None:
    typer.echo(f"Sign in at:\n{address}")


def _ask_for_the_way_back(address: str) -> str:
    typer.echo(f"Open this in any browser:\n{address}")
    try:
        return str(typer.prompt("It ends on a page that does not load. Paste that page's address"))
    except typer.Abort:
        raise InputError("No address was pasted, so nothing was connected.") from None

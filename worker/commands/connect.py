import webbrowser
from collections.abc import Callable
from enum import StrEnum
from queue import Empty
from secrets import token_urlsafe
from typing import Annotated

import typer

from stridewatch.domain.errors import InputError
from stridewatch.domain.training.recording import STRAVA
from stridewatch.providers.oauth import granted, redirect_listener
from stridewatch.storage.store import Grant
from stridewatch.worker.apps import intervals_app, strava_app
from stridewatch.worker.commands.opening import between_cycles, open_runtime
from stridewatch.worker.commands.options import confirmed
from stridewatch.worker.config_file import read_config, write_config
from stridewatch.worker.cycle import wall_clock
from stridewatch.worker.load_settings import merged
from stridewatch.worker.pull.strava_cache import token_seed
from stridewatch.worker.views.output import show

WAIT_S = 300
STRAVA_TERMS = (
    "Strava's API terms (https://www.strava.com/legal/api), as reported in 2026: your app needs a paid subscription; its "
    "data may be kept for seven days, may be shown only to you, and may not be combined or analysed. stridewatch "
    "holds up to a year of activities, fetches them anew each day, and drops any that it has not fetched for seven days. "
    "It keeps titles and ids out of notes, but it does put totals from it into notes, which a coach "
    "may see. Whether that is allowed is between you and Strava. Your own export is free of these limits: "
    "`stridewatch import` reads it."
)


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
    with open_runtime() as runtime:
        settings = runtime.settings
        if provider is Provider.STRAVA:
            app, job = strava_app(runtime, settings), runtime.importing_job(wall_clock())
            tokens, owner = app.exchange(_sign_in(app.authorize_url, paste, port))
            with between_cycles(job.store):
                job.store.save_grant(STRAVA, Grant(token_seed(settings), tokens))
                runtime.athletes.set_strava_owner(job.athlete.id, owner or "")
        else:
            if not (settings.intervals.client_id and settings.intervals.client_secret):
                raise InputError(
                    "Set intervals.client_id and intervals.client_secret, from the app that Intervals.icu approved."
                )
            client = intervals_app(runtime)
            token = client.exchange(_sign_in(client.authorize_url, paste, port))
            write_config(settings.home, merged(read_config(settings.home), {"intervals": {"access_token": token}}))
    show(["Connected. The next cycle uses it."])


def _sign_in(authorize_url: Callable[[str, str], str], paste: bool, port: int) -> dict[str, str]:
    state = token_urlsafe(16)
    if paste:
        typer.echo(f"Open this in any browser:\n{authorize_url(f'http://localhost:{port}/', state)}")
        try:
            return granted(typer.prompt("It ends on a page that does not load. Paste that page's address"), state)
        except typer.Abort:
            raise InputError("No address was pasted, so nothing was connected.") from None
    with redirect_listener(port, state) as (bound, arrivals):
        typer.echo(f"Sign in at:\n{(url := authorize_url(f'http://localhost:{bound}/', state))}")
        webbrowser.open(url)
        try:
            return granted(arrivals.get(timeout=WAIT_S), state)
        except Empty:
            raise InputError("The browser did not come back within five minutes. Try again, or use --paste.") from None

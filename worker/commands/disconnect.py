import logging
from typing import Annotated

import typer

from stridewatch.worker.commands.athlete_option import chosen_athlete
from stridewatch.worker.commands.connect import Provider
from stridewatch.worker.commands.exit_codes import INCOMPLETE
from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.usecases.sign_in import disconnect_intervals, disconnect_strava
from stridewatch.worker.views.output import show

log = logging.getLogger(__name__)


def command(provider: Annotated[Provider, typer.Argument(case_sensitive=False)]) -> None:
    """Revoke the sign-in. For Strava, also erase all that was read through its API."""
    if provider is Provider.INTERVALS:
        with open_runtime() as runtime:
            disconnect_intervals(runtime, chosen_athlete())
        show(["The token is revoked and removed. `stridewatch erase` removes your stored data."])
        return
    with open_runtime() as runtime:
        failure = disconnect_strava(runtime, chosen_athlete())
    show(["Everything read through Strava's API is erased. Notes already on your calendar stay."])
    if failure:
        log.warning("%s Revoke the app yourself at https://www.strava.com/settings/apps.", failure)
        raise typer.Exit(INCOMPLETE)

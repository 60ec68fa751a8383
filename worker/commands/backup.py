from pathlib import Path
from typing import Annotated

import typer

from stridewatch.worker.commands.athlete_option import chosen_athlete
from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.usecases.upkeep import back_up
from stridewatch.worker.views.output import show


def command(file: Annotated[Path, typer.Argument(metavar="FILE", help="A new file.")]) -> None:
    """Make a consistent copy of the store, even while a cycle runs. It holds health data and Strava's tokens."""
    with open_runtime() as runtime:
        back_up(runtime, chosen_athlete(), file)
    show([f"Copied the store to {file}."])

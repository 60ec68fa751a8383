from pathlib import Path
from typing import Annotated

import typer

from stridewatch.domain.errors import InputError
from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.views.output import show


def command(file: Annotated[Path, typer.Argument(metavar="FILE", help="A new file.")]) -> None:
    """Make a consistent copy of the store, even while a cycle runs. It holds health data and Strava's tokens."""
    if file.exists():
        raise InputError(f"{file} exists already. Give a new name.")
    with open_runtime() as runtime:
        runtime.stored_job()
        runtime.database.back_up(file)
    show([f"Copied the store to {file}."])

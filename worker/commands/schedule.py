from enum import StrEnum
from typing import Annotated

import typer

from stridewatch.worker import timers
from stridewatch.worker.config_file import home_folder
from stridewatch.worker.views.output import show


class Action(StrEnum):
    INSTALL = "install"
    REMOVE = "remove"


def command(action: Annotated[Action, typer.Argument()] = Action.INSTALL) -> None:
    """Install or remove a timer that runs a cycle every 15 minutes, and catches up after sleep."""
    if action is Action.REMOVE:
        timers.remove()
        show(["The timer is removed."])
    else:
        timers.install(home_folder())
        show(["A cycle now runs every 15 minutes. It reads config.toml, and not this shell's environment."])

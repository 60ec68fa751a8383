from enum import StrEnum
from typing import Annotated

import typer

from stridewatch.worker.usecases.timer import install_timer, remove_timer
from stridewatch.worker.views.output import show


class Action(StrEnum):
    INSTALL = "install"
    REMOVE = "remove"


def command(action: Annotated[Action, typer.Argument()] = Action.INSTALL) -> None:
    """Install or remove a timer that sees every 15 minutes whether a cycle is due, and catches up after sleep."""
    if action is Action.REMOVE:
        remove_timer()
        show(["The timer is removed."])
    else:
        install_timer()
        show(["A cycle now runs up to every 15 minutes. It reads config.toml, and not this shell's environment."])

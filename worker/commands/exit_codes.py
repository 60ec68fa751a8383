"""The exit codes that scripts rely on, and when a command ends with one."""

from collections.abc import Iterable

import typer

from stridewatch.domain.core.finding import Severity

HIGH_FINDING = 1
BAD_INPUT = 2
INCOMPLETE = 3


def exit_if_high(severities: Iterable[Severity]) -> None:
    if Severity.HIGH in severities:
        raise typer.Exit(HIGH_FINDING)

from typing import Annotated

import typer

from stridewatch.worker.commands.athlete_option import chosen_athlete
from stridewatch.worker.commands.exit_codes import BAD_INPUT, INCOMPLETE
from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.commands.options import AsJson
from stridewatch.worker.usecases.doctor import examine, report_to_share
from stridewatch.worker.views.blocks import Heading, Table
from stridewatch.worker.views.output import print_json, show


def command(
    write_test: Annotated[
        bool,
        typer.Option("--write-test", help="Also write and remove a note and a workout, read laps, and print a report."),
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Check the settings, the store, the credentials, the clock and the stubs."""
    with open_runtime() as runtime:
        checks = examine(runtime, chosen_athlete(), write_test)
        to_share = report_to_share(runtime, checks)
    if as_json:
        print_json([{"check": check.name, "ok": check.ok, "said": check.said} for check in checks])
    else:
        rows = [(check.name, "ok" if check.ok else "FAILED", check.said) for check in checks]
        show([Table(("Check", "", ""), rows)])
        if write_test:
            show(["", Heading("A report without private data, to send to us"), "\n".join(to_share)])
    if any(check.needs_a_person for check in checks):
        raise typer.Exit(BAD_INPUT)
    if not all(check.ok for check in checks):
        raise typer.Exit(INCOMPLETE)

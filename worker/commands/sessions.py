from datetime import date
from typing import Annotated

import typer

from stridewatch.domain.core.days import DAY, Days
from stridewatch.worker.commands.athlete_option import chosen_athlete
from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.commands.options import AsJson, day_option
from stridewatch.worker.usecases.sessions import Counted, list_sessions, merge_sessions, split_sessions
from stridewatch.worker.views.documents import session_document
from stridewatch.worker.views.output import print_json, show
from stridewatch.worker.views.sessions import sessions_report

SHOWN_DAYS = 42

app = typer.Typer()
Refs = Annotated[list[str], typer.Argument(metavar="RECORDING...", help="As listed, such as intervals:i123.")]


@app.callback(invoke_without_command=True)
def sessions(
    context: typer.Context,
    first: Annotated[date | None, day_option("--from", "The first day.")] = None,
    last: Annotated[date | None, day_option("--to", "The last day.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show the stored sessions, with what was merged and why. Without dates, the table has the latest six weeks."""
    if context.invoked_subcommand:
        return
    with open_runtime() as runtime:
        counted = list_sessions(runtime, chosen_athlete(), first, last)
    found = counted.found
    if as_json:
        print_json([session_document(session, counted.efforts.get(session.ref)) for session in found.sessions])
        return
    if found.sessions and not first:
        found = found.during(Days.before(found.sessions[-1].day + DAY, SHOWN_DAYS))
    show(sessions_report(found, counted.units, counted.efforts))


@app.command()
def merge(refs: Refs) -> None:
    """Count these recordings as one session, for good."""
    with open_runtime() as runtime:
        _show_ruling(merge_sessions(runtime, chosen_athlete(), refs))


@app.command()
def split(refs: Refs) -> None:
    """Keep these recordings apart, for good. One alone is taken out of its session."""
    with open_runtime() as runtime:
        _show_ruling(split_sessions(runtime, chosen_athlete(), refs))


def _show_ruling(counted: Counted) -> None:
    show([*sessions_report(counted.found, counted.units), "The next cycle counts them this way."])

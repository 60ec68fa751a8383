from pathlib import Path
from typing import Annotated

import typer

from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.commands.options import AsJson, Now
from stridewatch.worker.usecases.squad import look_at_roster
from stridewatch.worker.views.blocks import safe_for_terminal
from stridewatch.worker.views.output import print_json, save, show
from stridewatch.worker.views.page import as_page
from stridewatch.worker.views.squad import roster_csv, roster_document, roster_report


def command(
    as_json: AsJson = False,
    csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
    html: Annotated[Path | None, typer.Option("--html", metavar="FILE", help="Write a page.")] = None,
    peek: Annotated[bool, typer.Option("--peek", help="Leave what is new marked as new.")] = False,
    now: Now = None,
) -> None:
    """Who needs attention, the worst first, with what is new since you last looked. Makes no request."""
    with open_runtime() as runtime:
        roster = look_at_roster(runtime, mark_as_seen=not peek, now=now)
    if html:
        save(html, as_page(roster_report(roster)), private=True)
    if as_json:
        print_json(roster_document(roster))
    elif csv:
        typer.echo(safe_for_terminal(roster_csv(roster)), nl=False)
    else:
        show(roster_report(roster))

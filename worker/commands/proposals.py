from typing import Annotated

import typer

from stridewatch.worker.commands.athlete_option import chosen_athlete
from stridewatch.worker.commands.exit_codes import INCOMPLETE
from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.commands.options import AsJson, Now
from stridewatch.worker.usecases.proposals import (
    Decided,
    approve_proposal,
    list_proposals,
    reject_proposal,
    undo_proposal,
)
from stridewatch.worker.views.blocks import safe_for_terminal
from stridewatch.worker.views.documents import proposal_document
from stridewatch.worker.views.output import print_json, show
from stridewatch.worker.views.proposals import proposal_report, proposals_report

app = typer.Typer()
Id = Annotated[str, typer.Argument(metavar="ID", help="As the note or the list shows it.")]


@app.callback(invoke_without_command=True)
def proposals(context: typer.Context, as_json: AsJson = False) -> None:
    """List the changes that were proposed for your workouts. None is made without your approval."""
    if context.invoked_subcommand:
        return
    with open_runtime() as runtime:
        stored = list_proposals(runtime, chosen_athlete())
    if as_json:
        print_json([proposal_document(proposal) for proposal in stored])
    else:
        show(proposals_report(stored))


@app.command()
def approve(proposal_id: Id, now: Now = None, as_json: AsJson = False) -> None:
    """Make its changes, and read them back."""
    with open_runtime() as runtime:
        _report(approve_proposal(runtime, chosen_athlete(), proposal_id, "the command proposals approve", now), as_json)


@app.command()
def reject(proposal_id: Id, now: Now = None, as_json: AsJson = False) -> None:
    """Keep the workouts as they are. It is not offered again."""
    with open_runtime() as runtime:
        _report(reject_proposal(runtime, chosen_athlete(), proposal_id, now), as_json)


@app.command()
def undo(proposal_id: Id, now: Now = None, as_json: AsJson = False) -> None:
    """Put the workouts back as they were."""
    with open_runtime() as runtime:
        _report(undo_proposal(runtime, chosen_athlete(), proposal_id, now), as_json)


def _report(decided: Decided, as_json: bool) -> None:
    if as_json:
        print_json(proposal_document(decided.proposal))
    else:
        show(proposal_report(decided.proposal))
    if decided.trouble:
        typer.echo(safe_for_terminal(decided.trouble), err=True)
        raise typer.Exit(INCOMPLETE)

from collections.abc import Callable
from datetime import datetime
from typing import Annotated

import typer

from stridewatch.domain.core.wording import plain
from stridewatch.domain.errors import InputError
from stridewatch.domain.proposals.proposal import Proposal
from stridewatch.worker import proposals as actions
from stridewatch.worker.commands import INCOMPLETE
from stridewatch.worker.commands.opening import between_cycles, stored_job
from stridewatch.worker.commands.options import AsJson, Now
from stridewatch.worker.cycle import wall_clock
from stridewatch.worker.job import Job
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
    with stored_job() as job:
        stored = job.store.proposals.all()
    if as_json:
        print_json([proposal_document(proposal) for proposal in stored])
    else:
        show(proposals_report(stored))


@app.command()
def approve(proposal_id: Id, now: Now = None, as_json: AsJson = False) -> None:
    """Make its changes, and read them back."""
    _act(lambda job, one, at: actions.approve(job, one, at, "the command proposals approve"), proposal_id, now, as_json)


@app.command()
def reject(proposal_id: Id, now: Now = None, as_json: AsJson = False) -> None:
    """Keep the workouts as they are. It is not offered again."""
    _act(actions.reject, proposal_id, now, as_json)


@app.command()
def undo(proposal_id: Id, now: Now = None, as_json: AsJson = False) -> None:
    """Put the workouts back as they were."""
    _act(actions.undo, proposal_id, now, as_json)


def _act(
    action: Callable[[Job, Proposal, datetime], Proposal], typed: str, now: datetime | None, as_json: bool
) -> None:
    with stored_job() as job, between_cycles(job.store):
        if (proposal := job.store.proposals.by_id(typed.strip().upper())) is None:
            raise InputError(f"There is no proposal {plain(typed)}. `stridewatch proposals` lists them.")
        proposal = action(job, proposal, job.athlete.on_own_clock(now or wall_clock()))
    if as_json:
        print_json(proposal_document(proposal))
    else:
        show(proposal_report(proposal))
    if problem := actions.trouble(proposal):
        typer.echo(problem, err=True)
        raise typer.Exit(INCOMPLETE)

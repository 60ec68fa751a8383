import logging
from datetime import date
from typing import Annotated

import typer

from stridewatch.domain.errors import InputError
from stridewatch.worker.commands import INCOMPLETE
from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.commands.options import AsJson, Now, day_option
from stridewatch.worker.cycle import Outcome, Status, clock_at, run_cycle
from stridewatch.worker.heartbeat import beat
from stridewatch.worker.pull import PullOptions
from stridewatch.worker.squad import serve_member
from stridewatch.worker.views.documents import cycle_document
from stridewatch.worker.views.output import print_json, progress_bar, show
from stridewatch.worker.views.summary import cycle_summary, squad_summary

log = logging.getLogger(__name__)


def command(
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the notes and write none.")] = False,
    as_json: AsJson = False,
    since: Annotated[date | None, day_option("--since", "Also read all history from this date on.")] = None,
    now: Now = None,
    trust_empty: Annotated[
        bool, typer.Option("--trust-empty", help="Accept a history that has come back empty.")
    ] = False,
    everyone: Annotated[bool, typer.Option("--all", help="For every athlete that was added.")] = False,
) -> None:
    """Run one cycle: pull, count each session once, check the plan, write notes and read them back."""
    with open_runtime() as runtime, progress_bar() as progress:
        options = PullOptions(since, trust_empty, progress)
        if everyone:
            outcomes = [serve_member(runtime, one, clock_at(now), dry_run, options) for one in runtime.members.ids()]
            if any(outcome.status is Status.OK for outcome in outcomes) and not dry_run:
                beat(runtime)
            _report_all(outcomes, as_json)
            return
        outcome = run_cycle(runtime, clock_at(now), dry_run, options)
        if outcome.status is Status.OK and not dry_run:
            beat(runtime)
    report(outcome, as_json, dry_run)


def _report_all(outcomes: list[Outcome], as_json: bool) -> None:
    if not outcomes:
        raise InputError(
            "No athlete has been added. `stridewatch athletes discover` finds those that your key coaches."
        )
    if as_json:
        print_json([cycle_document(outcome) for outcome in outcomes])
    else:
        show(squad_summary(outcomes))
    if any(outcome.status is Status.INCOMPLETE for outcome in outcomes):
        raise typer.Exit(INCOMPLETE)


def report(outcome: Outcome, as_json: bool, dry_run: bool = False) -> None:
    if as_json:
        print_json(cycle_document(outcome))
    else:
        show(cycle_summary(outcome, dry_run))
    for problem in outcome.problems:
        log.warning("Incomplete: %s", problem)
    if outcome.status is Status.INCOMPLETE:
        raise typer.Exit(INCOMPLETE)

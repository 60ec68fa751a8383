import logging
from datetime import date, datetime
from typing import Annotated

import typer

from stridewatch.domain.errors import InputError
from stridewatch.worker.commands.athlete_option import chosen_athlete
from stridewatch.worker.commands.exit_codes import INCOMPLETE
from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.commands.options import AsJson, Now, day_option
from stridewatch.worker.cycle import Outcome, PullOptions, Status
from stridewatch.worker.usecases.syncing import sync, sync_if_due, sync_squad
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
    if_due: Annotated[bool, typer.Option("--if-due", help="For a timer: look only as often as there is need.")] = False,
    trust_clock: Annotated[
        bool, typer.Option("--trust-clock", help="Accept today's date, although later activities are stored.")
    ] = False,
) -> None:
    """Run one cycle: pull, count each session once, check the plan, write notes and read them back."""
    if if_due:
        if everyone or dry_run or since or trust_empty or trust_clock:
            raise InputError("--if-due runs an ordinary cycle or none. Leave out either it or the other options.")
        _sync_if_due(now, as_json)
    elif everyone:
        with open_runtime() as runtime, progress_bar() as progress:
            outcomes = sync_squad(runtime, dry_run, PullOptions(since, trust_empty, progress, trust_clock), now)
        _report_all(outcomes, as_json)
    else:
        with open_runtime() as runtime, progress_bar() as progress:
            outcome = sync(
                runtime, chosen_athlete(), dry_run, PullOptions(since, trust_empty, progress, trust_clock), now
            )
        report(outcome, as_json, dry_run)


def _sync_if_due(now: datetime | None, as_json: bool) -> None:
    with open_runtime() as runtime:
        outcome = sync_if_due(runtime, chosen_athlete(), now)
    if outcome:
        report(outcome, as_json)
    elif as_json:
        print_json({"status": "not due"})
    else:
        show(["Nothing is due."])


def _report_all(outcomes: list[Outcome], as_json: bool) -> None:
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

from datetime import date
from typing import Annotated

import typer

from stridewatch.domain.core.days import DAY, Days
from stridewatch.domain.errors import InputError
from stridewatch.domain.training.reconcile.overrides import after_merge, after_split
from stridewatch.domain.training.reconcile.sessions import Reconciled, reconcile
from stridewatch.domain.training.recording import FROM_FILES, INTERVALS, STRAVA, Recording
from stridewatch.worker.commands.opening import between_cycles, stored_job
from stridewatch.worker.commands.options import EARLIEST, LATEST, AsJson, day_option
from stridewatch.worker.job import Job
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
    if first and last and first > last:
        raise InputError(f"--from {first} is after --to {last}. Swap them.")
    with stored_job() as job:
        found = _during(job, Days(first or EARLIEST, last or LATEST))
    if as_json:
        print_json([session_document(session) for session in found.sessions])
        return
    if found.sessions and not first:
        found = found.during(Days.before(found.sessions[-1].day + DAY, SHOWN_DAYS))
    show(sessions_report(found, job.athlete.units))


@app.command()
def merge(refs: Refs) -> None:
    """Count these recordings as one session, for good."""
    with stored_job() as job, between_cycles(job.store):
        recordings = _named(job, refs)
        job.store.replace_overrides(after_merge(job.store.overrides(), recordings, _around(job, recordings).sessions))
        _show_result(job, recordings)


@app.command()
def split(refs: Refs) -> None:
    """Keep these recordings apart, for good. One alone is taken out of its session."""
    with stored_job() as job, between_cycles(job.store):
        recordings = _named(job, refs)
        job.store.replace_overrides(after_split(job.store.overrides(), recordings, _around(job, recordings).sessions))
        _show_result(job, recordings)


def _during(job: Job, days: Days) -> Reconciled:
    return reconcile(job.store.pulled.recordings(days.padded(2)), job.store.overrides()).during(days)


def _around(job: Job, recordings: list[Recording]) -> Reconciled:
    return _during(job, Days.spanning(recording.day for recording in recordings).padded(1))


def _named(job: Job, refs: list[str]) -> list[Recording]:
    recordings = []
    for ref in dict.fromkeys(ref.strip(" ,") for ref in refs):
        # A bare id will do.
        if not (
            found := job.store.pulled.recordings_by_ref(
                [ref, f"{INTERVALS}:{ref}", *(f"{kind}:{ref}" for kind in (STRAVA, *FROM_FILES))]
            )
        ):
            raise InputError(f"No recording {ref!r} is stored. `stridewatch sessions` lists their names.")
        recordings.append(found[0])
    return recordings


def _show_result(job: Job, recordings: list[Recording]) -> None:
    refs = {recording.ref for recording in recordings}
    touched = tuple(one for one in _around(job, recordings).sessions if refs.intersection(one.recordings))
    show([*sessions_report(Reconciled(touched, ()), job.athlete.units), "The next cycle counts them this way."])

import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from stridewatch.domain.checkpoint import Checkpoint
from stridewatch.domain.errors import InputError
from stridewatch.domain.training.athlete import HealthNotes
from stridewatch.worker import timers
from stridewatch.worker.commands.options import Now, confirmed
from stridewatch.worker.commands.sync import report
from stridewatch.worker.config_file import config_path, read_config, write_config
from stridewatch.worker.cycle import clock_at, run_cycle
from stridewatch.worker.job import Job
from stridewatch.worker.load_settings import load_settings, merged
from stridewatch.worker.pull import PullOptions
from stridewatch.worker.runtime import Runtime
from stridewatch.worker.views.blocks import Block
from stridewatch.worker.views.notes import previews
from stridewatch.worker.views.output import progress_bar, show
from stridewatch.worker.views.status import goal_line, weeks_table

WHERE_THE_KEY_IS = "Your key is at https://intervals.icu/settings, under Developer Settings."
WITHOUT_AN_ACCOUNT = (
    "The best route is to link your watch straight to a free Intervals.icu account; linking Strava to it gives only empty "
    "records. Without one, stridewatch reads your files and writes its notes to a calendar file that you subscribe to. "
    "You then bring each new export yourself, and there are no replies and no wellness checks. Strava's API "
    "needs a paid subscription; its export does not."
)


def command(
    write: Annotated[
        bool | None, typer.Option("--write/--no-write", help="Give or withhold the permission without being asked.")
    ] = None,
    health_notes: Annotated[
        HealthNotes | None, typer.Option("--health-notes", case_sensitive=False, help="What health notes may hold.")
    ] = None,
    now: Now = None,
) -> None:
    """Test your Intervals.icu key, show what was found, and ask whether notes may be written."""
    clock = clock_at(now)
    if (answers := _ask_for_key()) is None:
        show([WITHOUT_AN_ACCOUNT])
        answers = _ask_for_files()
    with Runtime(load_settings(answers)) as runtime:
        job = runtime.job(clock()) if runtime.settings.intervals.credential else runtime.importing_job(clock())
        with progress_bar() as progress:
            preview = run_cycle(runtime, clock, dry_run=True, options=PullOptions(progress=progress))
        home = runtime.settings.home
        write_config(home, merged(read_config(home), answers))
        if preview.checkpoint:
            show([*_found(job, preview.checkpoint), *preview.problems, *previews(preview.writes)])

    if write is None:
        write = confirmed("May stridewatch write notes like these to your calendar? It touches nothing else.")
        health_notes = health_notes or (
            _ask_about_health(load_settings().health_notes) if write and not job.is_local else None
        )
    chosen = {"write_notes": write, **({"health_notes": health_notes.value} if health_notes else {})}
    write_config(home, merged(read_config(home), chosen))
    with Runtime(load_settings({**answers, "write_notes": write})) as runtime:
        outcome = run_cycle(runtime, clock)
    show([f"Settings are in {config_path(home)}."])
    if load_settings().write_notes != write:
        show(["STRIDEWATCH_WRITE_NOTES is set in the environment, and overrides your answer. Unset it."])
    elif write:
        report(outcome, as_json=False)
    else:
        show(["Nothing was written. Cycles only preview until you run `stridewatch init --write`."])
    if job.is_local:
        show([f"Notes go to {job.settings.feed_path}. `stridewatch import FILE` brings in an export."])
    if sys.stdin.isatty() and confirmed("Run a cycle every 15 minutes from now on?"):
        timers.install(home)
    else:
        show(["Next: `stridewatch schedule` installs a timer, or keep `stridewatch serve` running."])


def _ask_for_key() -> dict[str, Any] | None:
    """None where there is no key."""
    has_key = load_settings().intervals.credential is not None
    stored_key = "api_key" in read_config(load_settings().home).get("intervals", {})
    if has_key and not (stored_key and sys.stdin.isatty()):
        return {}
    typer.echo(WHERE_THE_KEY_IS)
    question = "Intervals.icu API key" + (" (Enter keeps the saved one)" if has_key else " (Enter if you have none)")
    try:
        key = typer.prompt(question, default="", show_default=False, hide_input=sys.stdin.isatty()).strip()
    except typer.Abort:
        raise InputError(f"No key was given. {WHERE_THE_KEY_IS}") from None
    return {"intervals": {"api_key": key}} if key else {} if has_key else None


def _ask_for_files() -> dict[str, Any]:
    files = {}
    for name, question in (("watch", "A folder for your exports and FIT files"), ("plan", "Your dated plan file")):
        with suppress(typer.Abort):
            if typed := typer.prompt(f"{question} (Enter for none)", default="", show_default=False).strip(" \"'"):
                files[name] = str(Path(typed).expanduser().absolute())
    return {"files": files}


def _ask_about_health(so_far: HealthNotes) -> HealthNotes:
    question = "A coach may see your calendar. Should health notes carry details, only advice, or be off?"
    try:
        while (answer := typer.prompt(question, default=so_far.value).strip().lower()) not in list(HealthNotes):
            typer.echo("Type details, advice or off.")
    except typer.Abort:
        return so_far
    return HealthNotes(answer)


def _found(job: Job, checkpoint: Checkpoint) -> list[Block]:
    athlete, opening = job.athlete, "No account." if job.is_local else "The key works."
    blocks: list[Block] = [
        f"{opening} Athlete {athlete.id}, time zone {athlete.zone.key}, distances in {athlete.units}.",
        f"Runs planned ahead: {checkpoint.planned_runs or 'none'}. {goal_line(checkpoint)}",
        weeks_table(checkpoint),
        "Hold these totals against your watch's. `stridewatch sessions` explains any difference.",
    ]
    if checkpoint.has_garmin_data and not checkpoint.baseline.window.unread:
        blocks.append("Your Garmin feeds Intervals.icu directly, so you do not need Strava.")
    if not (checkpoint.baseline.window.runs or job.is_local):
        blocks.append("If you are a coach, `stridewatch athletes discover` finds your athletes.")
    if unread := checkpoint.baseline.window.unread:
        blocks.append(
            f"Intervals.icu withholds the figures of {unread} of your activities, as it does for all that come "
            "through Strava. Link your watch straight to Intervals.icu to have them counted."
        )
    return blocks

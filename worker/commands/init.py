import sys
from typing import Annotated, Any

import typer

from stridewatch.domain.athlete import HealthNotes
from stridewatch.domain.checkpoint import Checkpoint
from stridewatch.domain.errors import InputError
from stridewatch.worker.commands.options import Now, confirmed
from stridewatch.worker.commands.sync import report
from stridewatch.worker.config_file import config_path, read_config, write_config
from stridewatch.worker.cycle import clock_at, run_cycle
from stridewatch.worker.job import Job, Runtime
from stridewatch.worker.pull import PullOptions
from stridewatch.worker.settings import load_settings, merged
from stridewatch.worker.views.blocks import Block
from stridewatch.worker.views.notes import previews
from stridewatch.worker.views.output import progress_bar, show
from stridewatch.worker.views.status import goal_line, weeks_table

WHERE_THE_KEY_IS = "Your key is at https://intervals.icu/settings, under Developer Settings."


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
    answers = _ask_for_key()
    with Runtime(load_settings(answers)) as runtime:
        job = runtime.job(clock())
        with progress_bar() as progress:
            preview = run_cycle(runtime, clock, dry_run=True, options=PullOptions(progress=progress))
        home = runtime.settings.home
        write_config(home, merged(read_config(home), answers))
        if preview.checkpoint:
            show([*_found(job, preview.checkpoint), *preview.problems, *previews(preview.writes)])

    if write is None:
        write = confirmed("May stridewatch write notes like these to your calendar? It touches nothing else.")
        health_notes = health_notes or (_ask_about_health(load_settings().health_notes) if write else None)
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
    show(["Next: keep `stridewatch serve` running, or run `stridewatch sync` on a timer."])


def _ask_for_key() -> dict[str, Any]:
    has_key = load_settings().intervals.api_key is not None
    stored_key = "api_key" in read_config(load_settings().home).get("intervals", {})
    if has_key and not (stored_key and sys.stdin.isatty()):
        return {}
    typer.echo(WHERE_THE_KEY_IS)
    question = "Intervals.icu API key" + (" (Enter keeps the saved one)" if has_key else "")
    try:
        key = typer.prompt(question, default="", show_default=False, hide_input=sys.stdin.isatty()).strip()
    except typer.Abort:
        key = ""
    if not key and not has_key:
        raise InputError(f"No key was given. {WHERE_THE_KEY_IS}")
    return {"intervals": {"api_key": key}} if key else {}


def _ask_about_health(so_far: HealthNotes) -> HealthNotes:
    question = "A coach may see your calendar. Should health notes carry details, only advice, or be off?"
    try:
        while (answer := typer.prompt(question, default=so_far.value).strip().lower()) not in list(HealthNotes):
            typer.echo("Type details, advice or off.")
    except typer.Abort:
        return so_far
    return HealthNotes(answer)


def _found(job: Job, checkpoint: Checkpoint) -> list[Block]:
    athlete = job.athlete
    blocks: list[Block] = [
        f"The key works. Athlete {athlete.id}, time zone {athlete.zone.key}, distances in {athlete.units}.",
        f"Runs planned ahead: {checkpoint.planned_runs or 'none'}. {goal_line(checkpoint)}",
        weeks_table(checkpoint),
        "Hold these totals against your watch's. `stridewatch sessions` explains any difference.",
    ]
    if unread := checkpoint.baseline.window.unread:
        blocks.append(
            f"Intervals.icu withholds the figures of {unread} of your activities, as it does for all that come "
            "through Strava. Link your watch straight to Intervals.icu to have them counted."
        )
    return blocks

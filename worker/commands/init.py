import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from stridewatch.domain.errors import InputError
from stridewatch.domain.training.athlete import HealthNotes
from stridewatch.worker.commands.options import Now, confirmed, parse_day
from stridewatch.worker.commands.sync import report
from stridewatch.worker.usecases.setting_up import (
    Answers,
    guesses_about_the_athlete,
    mistake_in,
    plan_needs_a_race_date,
    set_up_so_far,
    start,
    try_out,
)
from stridewatch.worker.usecases.timer import install_timer
from stridewatch.worker.views.output import progress_bar, show
from stridewatch.worker.views.setting_up import preview_report

WHERE_THE_KEY_IS = "Your key is at https://intervals.icu/settings, under Developer Settings."
WITHOUT_AN_ACCOUNT = (
    "The best route is to link your watch straight to a free Intervals.icu account; linking Strava to it gives only empty "
    "records. Without one, stridewatch reads your files and writes its notes to a calendar file that you subscribe to. "
    "You then bring each new export yourself, you answer notes on its pages, and there are no wellness checks. Strava's API "
    "needs a paid subscription; its export does not."
)
ABOUT_THE_ATHLETE = {"timezone": "Your time zone", "units": "Do you and your plan count in km or mi?"}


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
    answers = _ask_for_key()
    if answers is None:
        show([WITHOUT_AN_ACCOUNT])
        answers = _ask_for_files()
        if sys.stdin.isatty():  # a script's answers go by their order
            answers |= _ask_about_the_athlete()
    with progress_bar() as progress:
        preview = try_out(answers, progress, now)
    if preview.outcome.checkpoint:
        show(preview_report(preview))

    if write is None:
        write = confirmed("May stridewatch write notes like these to your calendar? It touches nothing else.")
        # No coach sees a feed.
        if write and health_notes is None and preview.feed_path is None:
            health_notes = _ask_about_health(preview.health_notes)
    started = start(answers, write, health_notes, now)

    show([f"Settings are in {started.config_path}."])
    if started.is_overridden:
        show(["STRIDEWATCH_WRITE_NOTES is set in the environment, and overrides your answer. Unset it."])
    elif write:
        report(started.outcome, as_json=False)
    else:
        show(["Nothing was written. Cycles only preview until you run `stridewatch init --write`."])
    if preview.feed_path:
        show([f"Notes go to {preview.feed_path}. `stridewatch import FILE` brings in an export."])
    if sys.stdin.isatty() and confirmed("Install a timer, so that it runs by itself from now on?"):
        install_timer()
    else:
        show(["Next: `stridewatch schedule` installs a timer, or keep `stridewatch serve` running."])


def _ask_for_key() -> Answers | None:
    """Returns None where the athlete has no key, and no answers where the one that is set stays."""
    so_far = set_up_so_far()
    may_replace_it = so_far.key_is_in_the_file and sys.stdin.isatty()
    if so_far.has_a_key and not may_replace_it:
        return {}
    typer.echo(WHERE_THE_KEY_IS)
    hint = "Enter keeps the saved one" if so_far.has_a_key else "Enter if you have none, or only Strava"
    try:
        key = typer.prompt(
            f"Intervals.icu API key ({hint})", default="", show_default=False, hide_input=sys.stdin.isatty()
        ).strip()
    except typer.Abort:
        raise InputError(f"No key was given. {WHERE_THE_KEY_IS}") from None
    if key:
        return {"intervals": {"api_key": key}}
    return {} if so_far.has_a_key else None


def _ask_for_files() -> Answers:
    files = {}
    for name, question in (("watch", "A folder for your exports and FIT files"), ("plan", "Your plan file")):
        with suppress(typer.Abort):
            if typed := typer.prompt(f"{question} (Enter for none)", default="", show_default=False).strip(" \"'"):
                files[name] = str(Path(typed).expanduser().absolute())
    if plan_needs_a_race_date({"files": files}):
        with suppress(typer.Abort):
            question = "The plan has no dates. On which day is its race? (as in 2027-04-18)"
            files["race_date"] = str(typer.prompt(question, value_proc=parse_day))
    return {"files": files}


def _ask_about_the_athlete() -> Answers:
    athlete = {name: _ask_for_a_setting(name, guess) for name, guess in guesses_about_the_athlete().items()}
    return {"athlete": athlete} if athlete else {}


def _ask_for_a_setting(name: str, guess: str) -> str:
    while True:
        typed: str = typer.prompt(ABOUT_THE_ATHLETE[name], default=guess).strip()
        mistake = mistake_in({"athlete": {name: typed}})
        if mistake is None:
            return typed
        typer.echo(mistake)


def _ask_about_health(so_far: HealthNotes) -> HealthNotes:
    question = "A coach may see your calendar. Should health notes carry details, only advice, or be off?"
    try:
        while (answer := typer.prompt(question, default=so_far.value).strip().lower()) not in list(HealthNotes):
            typer.echo("Type details, advice or off.")
    except typer.Abort:
        return so_far
    return HealthNotes(answer)

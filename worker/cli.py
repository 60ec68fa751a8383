"""The command line. Only the command that is asked for is imported, which keeps start-up short."""

import gc
import os
import sys
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module, metadata
from typing import Annotated

import typer

from stridewatch.domain.errors import InputError
from stridewatch.providers.errors import NeedsLogin, ProviderError
from stridewatch.worker.commands.athlete_option import take_athlete
from stridewatch.worker.commands.exit_codes import BAD_INPUT, INCOMPLETE
from stridewatch.worker.views.blocks import safe_for_terminal
from stridewatch.worker.views.logs import SafeLines, log_through

# Each lives in the module of its name under commands/, as a function `command` or a Typer `app`.
COMMANDS = {
    "init": "Set up: test your Intervals.icu key and preview the notes.",
    "sync": "Run one cycle: pull, check, write notes, read them back.",
    "serve": "Run a cycle now and then on a schedule.",
    "mcp": "Offer tools to your own assistant, over the Model Context Protocol.",
    "status": "Show the checkpoint: baseline, findings and the next step.",
    "sessions": "Show what was counted, what was merged and why.",
    "notes": "List our notes, or take them all off the calendar.",
    "plan check": "Check a plan in a file. Needs no account.",
    "plan fix": "Repair a plan in a file, changing as little as possible.",
    "plan build": "Build a plan for a race.",
    "plan adapt": "Re-plan the coming weeks of the calendar, as a proposal.",
    "plan push": "Propose a plan in a file for the calendar.",
    "proposals": "List, approve, reject or undo changes to your workouts.",
    "race card": "Make a race card: paces, fuel, weather and checklists.",
    "race predict": "Predict a race time, the chance of a goal, and training paces.",
    "race set": "Store a race's goal, course, place, stations or fuel.",
    "hike": "Plan a hike: timetable, daylight, water and food.",
    "programme": "Learn to swim, cycle to work, or begin to run.",
    "today": "Show the day's workout, and whether to keep, ease or skip it.",
    "tell": "Report a symptom, a recovery, a preference or anything else.",
    "memory": "List, search, correct or forget what is remembered.",
    "review": "Look back at a session, a week or a block.",
    "replay": "Show what would have been said on past mornings.",
    "export": "Write all of your data as JSON and Markdown.",
    "erase": "Remove all of your stored data.",
    "import": "Import Garmin, Strava or Intervals.icu exports, or watch files.",
    "connect": "Sign in to Strava, or to an Intervals.icu app.",
    "disconnect": "Revoke a sign-in, and erase what it gave.",
    "webhooks": "Create, list or remove the Strava subscription.",
    "links": "Show the addresses of your pages, with a code to scan.",
    "schedule": "Install or remove the timer.",
    "doctor": "Check settings, credentials, clock and store.",
    "backup": "Copy the store.",
    "athletes": "Add, list, change or remove the athletes of a squad.",
    "roster": "Show who needs attention.",
    "fleet": "Run workers and a receiver on PostgreSQL.",
    "migrate": "Upgrade the store, move one into it, or rotate its key.",
    "demo": "Watch two cycles for a sample athlete. Needs no account.",
}
# These take --all for a whole squad. `sync` and `athletes set` have one of their own.
FOR_EVERYONE = ("today", "status", "review", "proposals", "tell", "links", "plan adapt", "plan push", "race predict")
GROUPS = {"plan": "Check, fix, build or push a training plan.", "race": "Prepare for a race."}


def program() -> None:
    """The installed command runs `main` in a process of its own, which it may tune for a short life."""
    # httpx otherwise loads a command line of its own, with Pygments.
    sys.modules["httpx._main"] = None  # type: ignore[assignment]
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # looking for them reads every package's metadata
    # What is imported stays for good, so neither start-up nor exit need search it for cycles.
    gc.disable()
    command = _load(sys.argv[1:])
    gc.freeze()
    gc.enable()
    collect_seldom()
    try:
        _run(command)
    finally:
        gc.freeze()


def collect_seldom() -> None:
    """Our values seldom form cycles, and by default searching for them takes a third of a large job."""
    gc.set_threshold(200_000)


def main(arguments: Sequence[str] | None = None) -> None:
    _run(_load(sys.argv[1:] if arguments is None else arguments))


def _load(arguments: Sequence[str]) -> Callable[[], None]:
    words = list(arguments)
    take_athlete(words)
    takes_all = any(words[: len(path)] == path for path in map(str.split, FOR_EVERYONE))
    if takes_all and "--all" in words and "--help" not in words:
        words.remove("--all")
        return partial(_for_everyone, words)
    return partial(_app_for(words), words, prog_name="stridewatch")


def _for_everyone(words: list[str]) -> None:
    from stridewatch.worker.commands.for_everyone import for_everyone

    app = _app_for(words)

    def exit_code() -> int:
        try:
            _run(partial(app, words, prog_name="stridewatch"))
        except SystemExit as ending:
            return int(ending.code or 0)
        return 0

    sys.exit(for_everyone(exit_code, words))


def _run(command: Callable[[], None]) -> None:
    log_through(SafeLines())
    try:
        command()
    except (InputError, ProviderError) as error:
        typer.echo(safe_for_terminal(f"stridewatch: {error}"), err=True)
        sys.exit(BAD_INPUT if isinstance(error, InputError | NeedsLogin) else INCOMPLETE)


def _app_for(words: list[str]) -> typer.Typer:
    # Typer's own tracebacks show local variables, and so could show a key.
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback()(_options)
    groups = {name: typer.Typer(name=name, help=summary, no_args_is_help=True) for name, summary in GROUPS.items()}
    for name, summary in COMMANDS.items():
        path = name.split()
        *group, last = path
        parent = groups[group[0]] if group else app
        if words[: len(path)] != path:
            parent.command(last, short_help=summary)(lambda: None)
            continue
        module = import_module(f"stridewatch.worker.commands.{'_'.join(path)}")
        if hasattr(module, "app"):
            parent.add_typer(module.app, name=last)
        else:
            parent.command(last)(module.command)
    for group_app in groups.values():
        app.add_typer(group_app)
    return app


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(f"stridewatch {metadata.version('stridewatch')}")
        raise typer.Exit


def _options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    """Watches a runner's training and leaves short, verified notes on their Intervals.icu calendar.

    With several athletes, every command takes --athlete with an id or a name. These take --all too: sync, today,
    status, review, proposals, tell, links, plan adapt, plan push, race predict and athletes set.
    """

from collections.abc import Callable
from datetime import date, datetime
from inspect import Parameter, Signature
from pathlib import Path
from typing import Annotated, Any

import typer

from stridewatch.domain.health.level import EMERGENCY_ADVICE
from stridewatch.domain.health.own_words.reading import read
from stridewatch.domain.programme.definition import AnswerKind, Programme, Question
from stridewatch.domain.programme.enrolment import EnrolmentState
from stridewatch.domain.programme.learner import Learner
from stridewatch.worker.commands.athlete_option import chosen_athlete
from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.commands.options import AsJson, Now, day_option
from stridewatch.worker.commands.programme_answers import asking, flag, settled
from stridewatch.worker.usecases.programmes import (
    Following,
    LogEntry,
    change_programme_state,
    earlier_answers,
    log_session,
    offered_programmes,
    programme_status,
    start_programme,
)
from stridewatch.worker.views import programme as views
from stridewatch.worker.views.blocks import Block
from stridewatch.worker.views.output import print_json, save, show
from stridewatch.worker.views.page import as_page

app = typer.Typer(no_args_is_help=True, help="Guided programmes for beginners.")
start = typer.Typer(
    no_args_is_help=True, help="Begin a programme, or change your answers. It asks for what is missing."
)
app.add_typer(start, name="start")

Which = Annotated[str | None, typer.Argument(metavar="[PROGRAMME]", help="Needed only if you follow several.")]
Html = Annotated[Path | None, typer.Option("--html", metavar="FILE", help="Where to write the printable guide.")]
LogPage = Annotated[Path | None, typer.Option("--html", metavar="FILE", help="Write a progress log to print.")]
Routes = Annotated[list[str] | None, typer.Option("--route", help="Two or three times; the guide shows how.")]


@app.command()
def status(name: Which = None, as_json: AsJson = False, now: Now = None, html: LogPage = None) -> None:
    """Show the ladder, the log and the next step, or write them as a progress log to print."""
    with open_runtime() as runtime:
        learner = programme_status(runtime, chosen_athlete(), name, now).learner
    report = views.progress_report(learner)
    if html:
        save(html, as_page(views.progress_log(learner), "guide"), private=True)
        report.append(f"Written to {html}.")
    _print(learner, report, as_json)


@app.command()
def guide(name: Which = None, html: Html = None, as_json: AsJson = False, now: Now = None) -> None:
    """Show your guide again, and write it as a page to print."""
    with open_runtime() as runtime:
        _give_guide(programme_status(runtime, chosen_athlete(), name, now), html, as_json)


@app.command()
def log(
    name: Which = None,
    met: Annotated[bool | None, typer.Option("--done/--not-yet", help="Whether you met the step's signal.")] = None,
    feeling: Annotated[int | None, typer.Option("--feeling", min=1, max=5, help="1 is awful, 5 is great.")] = None,
    fright: Annotated[bool, typer.Option("--fright", help="A panic or a near miss.")] = False,
    minutes: Annotated[int | None, typer.Option("--minutes", min=1, max=600)] = None,
    note: Annotated[str, typer.Option("--note", help="The weather, a best time, a success, a thing to improve.")] = "",
    day: Annotated[date | None, day_option("--day", "Default: today, or the session that waits for your word.")] = None,
    as_json: AsJson = False,
    now: Now = None,
) -> None:
    """Record a session. A second entry for a day corrects the first."""
    if emergency := read(note).emergency:
        # It is said before the store is opened, so that no fault of ours can stand in its way.
        typer.echo(f"If that means {emergency.name}: {EMERGENCY_ADVICE}", err=True)
    entry = LogEntry(day, met, feeling, fright, minutes, note)
    with open_runtime() as runtime:
        learner = log_session(runtime, chosen_athlete(), name, entry, now).learner
    _print(learner, views.step_report(learner), as_json)


@app.command()
def pause(name: Which = None, as_json: AsJson = False, now: Now = None) -> None:
    """Take the note off the calendar, and keep your place."""
    _change_state(name, EnrolmentState.PAUSED, as_json, now)


@app.command()
def resume(name: Which = None, as_json: AsJson = False, now: Now = None) -> None:
    """Go on after a pause, or get back a note that you deleted."""
    _change_state(name, EnrolmentState.ACTIVE, as_json, now)


@app.command()
def stop(name: Which = None, as_json: AsJson = False, now: Now = None) -> None:
    """Take the note off the calendar, and end the programme. A later start begins a new log."""
    _change_state(name, EnrolmentState.STOPPED, as_json, now)


def _start(
    programme: Programme,
    html: Path | None,
    as_json: bool,
    now: datetime | None,
    route: list[str],
    typed: dict[str, str],
) -> None:
    with open_runtime() as runtime:
        earlier = earlier_answers(runtime, chosen_athlete(), programme.name, now)
        answers, routes = settled(programme, earlier | typed, route, is_first_time=not earlier)
        following = start_programme(runtime, chosen_athlete(), programme.name, answers, routes, now)
    _give_guide(following, html, as_json)


def _start_command(programme: Programme) -> Callable[..., None]:
    """Typer reads options from a signature, so one is made with an option for each of the file's questions."""

    def command(
        html: Path | None,
        as_json: bool | None,
        now: datetime | None,
        route: list[str] | None = None,
        **typed: str | list[str] | None,
    ) -> None:
        given = {
            name: text if isinstance(text, str) else " ".join(text) for name, text in typed.items() if text is not None
        }
        _start(programme, html, bool(as_json), now, route or [], given)

    options: dict[str, Any] = {question.name: _option_for(question) for question in programme.questions}
    if programme.routes:
        options["route"] = Routes
    options |= {"html": Html, "as_json": AsJson, "now": Now}
    parameters = [
        Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=kind) for name, kind in options.items()
    ]
    command.__signature__, command.__annotations__ = Signature(parameters), options  # type: ignore[attr-defined]
    return command


def _option_for(question: Question) -> Any:
    option = typer.Option(flag(question), metavar="", help=asking(question))
    return Annotated[list[str] | None, option] if question.kind is AnswerKind.CHOICES else Annotated[str | None, option]


for _programme in offered_programmes():
    start.command(_programme.name, help=f"{_programme.title}.")(_start_command(_programme))


def _change_state(name: str | None, state: EnrolmentState, as_json: bool, now: datetime | None) -> None:
    with open_runtime() as runtime:
        following = change_programme_state(runtime, chosen_athlete(), name, state, now)
    news = "Your calendar follows with the next cycle." if following.calendar_is_behind else ""
    _print(following.learner, views.step_report(following.learner, news), as_json)


def _give_guide(following: Following, html: Path | None, as_json: bool) -> None:
    learner = following.learner
    path = html or following.guide_path
    save(path, as_page(views.guide(learner, for_print=True), "guide"), private=True)
    hint = f"To print this guide, open {path}."
    if not following.writes_notes:
        hint += " Notes on your calendar are switched off; the setting write_notes switches them on."
    title, *rest = views.guide(learner)
    _print(learner, [title, hint, *rest], as_json)


def _print(learner: Learner, report: list[Block], as_json: bool) -> None:
    if as_json:
        print_json(views.programme_document(learner))
    else:
        show(report)

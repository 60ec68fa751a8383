from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date, datetime
from inspect import Parameter, Signature
from pathlib import Path
from typing import Annotated, Any
from uuid import uuid4

import typer

from stridewatch.domain.core.wording import listed, plain
from stridewatch.domain.errors import InputError
from stridewatch.domain.health.level import EMERGENCY_ADVICE, HealthLevel
from stridewatch.domain.health.mentions import mentioned_symptom
from stridewatch.domain.memory.attempt import Attempt
from stridewatch.domain.memory.memo import Memo, Topic, memo_id
from stridewatch.domain.programme import guidance
from stridewatch.domain.programme.answers import expected
from stridewatch.domain.programme.definition import Programme
from stridewatch.domain.programme.enrolment import EnrolmentState
from stridewatch.domain.programme.learner import Learner
from stridewatch.providers.files.disk import write_atomically
from stridewatch.providers.programmes import catalogue as programmes
from stridewatch.worker.commands.opening import between_cycles, open_runtime
from stridewatch.worker.commands.options import AsJson, Now, day_option
from stridewatch.worker.commands.programme_answers import flag, settled
from stridewatch.worker.cycle import Status, clock_at, run_cycle, wall_clock
from stridewatch.worker.job import Job
from stridewatch.worker.programmes import learners
from stridewatch.worker.stored import assessment_at, evidence_at
from stridewatch.worker.views import programme as views
from stridewatch.worker.views.blocks import Block
from stridewatch.worker.views.output import print_json, show
from stridewatch.worker.views.page import as_page

app = typer.Typer(no_args_is_help=True, help="Guided programmes for beginners.")
start = typer.Typer(
    no_args_is_help=True, help="Begin a programme, or change your answers. It asks for what is missing."
)
app.add_typer(start, name="start")

Which = Annotated[str | None, typer.Argument(metavar="[PROGRAMME]", help="Needed only if you follow several.")]
Html = Annotated[Path | None, typer.Option("--html", metavar="FILE", help="Where to write the printable guide.")]
Routes = Annotated[list[str] | None, typer.Option("--route", help="Two or three times; the guide shows how.")]


@app.command()
def status(name: Which = None, as_json: AsJson = False, now: Now = None) -> None:
    """Show the ladder, the log and the next step."""
    with _following(name, now := now or wall_clock()) as (_, learner):
        _print(learner, views.status_report(learner), as_json)


@app.command()
def guide(name: Which = None, html: Html = None, as_json: AsJson = False, now: Now = None) -> None:
    """Show your guide again, and write it as a page to print."""
    with _following(name, now := now or wall_clock()) as (job, learner):
        _give_guide(job, learner, html, as_json)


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
    if (mention := mentioned_symptom(note)) and mention.level is HealthLevel.EMERGENCY:
        typer.echo(f"If that means {mention.name}: {EMERGENCY_ADVICE}", err=True)
    with _following(name, now := now or wall_clock()) as (job, learner):
        attempt = Attempt(day or learner.day_meant_by(met), "", met, feeling, fright, minutes, note[:500])
        if refusal := guidance.cannot_log(learner, attempt):
            raise InputError(f"Nothing was logged: {refusal}")
        memos = [learner.memo_of(attempt, uuid4(), "programme log", now)]
        # As a report too, so that a symptom in it is heard.
        memos += [Memo(memo_id(uuid4()), Topic.TEXT, attempt.day, attempt.remark, "programme log", now)] if note else []
        with between_cycles(job.store):
            job.store.memos.add(memos)
        learner = _learner(job, learner.programme.name, now)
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
    programme: Programme, html: Path | None, as_json: bool, now: datetime, route: list[str], typed: dict[str, str]
) -> None:
    with open_runtime() as runtime:
        job = runtime.importing_job(now)
        enrolment = job.store.enrolments().to_start(programme.name, job.athlete.day_at(now))
        answers, routes = settled(programme, enrolment.answers | typed, route, is_first_time=not enrolment.answers)
        with between_cycles(job.store):
            job.store.save_enrolment(replace(enrolment, answers=answers, routes=tuple(routes) or enrolment.routes))
        _give_guide(job, _learner(job, programme.name, now), html, as_json)


def _start_command(programme: Programme) -> Callable[..., None]:
    """Typer reads options from a signature, so one is made with an option for each of the file's questions."""

    def command(
        html: Path | None,
        as_json: bool | None,
        now: datetime | None,
        route: list[str] | None = None,
        **typed: str | None,
    ) -> None:
        given = {name: text for name, text in typed.items() if text is not None}
        _start(programme, html, bool(as_json), now or wall_clock(), route or [], given)

    options: dict[str, Any] = {
        question.name: Annotated[
            str | None, typer.Option(flag(question), metavar="", help=f"{question.ask} ({expected(question)})")
        ]
        for question in programme.questions
    }
    options |= ({"route": Routes} if programme.routes else {}) | {"html": Html, "as_json": AsJson, "now": Now}
    parameters = [
        Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=kind) for name, kind in options.items()
    ]
    command.__signature__, command.__annotations__ = Signature(parameters), options  # type: ignore[attr-defined]
    return command


for _programme in map(programmes.programme, programmes.names()):
    start.command(_programme.name, help=f"{_programme.title}.")(_start_command(_programme))


def _change_state(name: str | None, state: EnrolmentState, as_json: bool, now: datetime | None) -> None:
    clock = clock_at(now)
    with _following(name, clock()) as (job, learner):
        with between_cycles(job.store):
            job.store.save_enrolment(learner.enrolment.put(state))
        is_current = (
            not job.settings.write_notes or run_cycle(job.runtime, clock, athlete_id=job.athlete.id).status is Status.OK
        )
        learner = _learner(job, learner.programme.name, clock())
    _print(
        learner,
        views.step_report(learner, ("Your calendar follows with the next cycle." if not is_current else "")),
        as_json,
    )


def _give_guide(job: Job, learner: Learner, html: Path | None, as_json: bool) -> None:
    html = html or job.settings.home / "guides" / f"{job.athlete.id}-{learner.programme.name}.html"
    write_atomically(html, as_page(views.guide(learner, for_print=True), "guide").encode(), private=True)
    title, *rest = views.guide(learner)
    no_notes = (
        " Notes on your calendar are switched off; the setting write_notes switches them on."
        if not job.settings.write_notes
        else ""
    )
    _print(learner, [title, f"To print this guide, open {html}.{no_notes}", *rest], as_json)


@contextmanager
def _following(name: str | None, now: datetime) -> Iterator[tuple[Job, Learner]]:
    with open_runtime() as runtime:
        if not (runtime.chosen or runtime.athletes.latest()):
            raise _none_followed(name)
        yield (job := runtime.stored_job()), _learner(job, name, now)


def _learner(job: Job, name: str | None, now: datetime) -> Learner:
    assessment = assessment_at(job, now, evidence_at(job, now))
    found = [
        one for one in learners(job, assessment.memory, job.athlete.day_at(now)) if name in (None, one.programme.name)
    ]
    found = [one for one in found if one.enrolment.state is not EnrolmentState.STOPPED] or found[-1:]
    if not found:
        raise _none_followed(name)
    if found[1:]:
        raise InputError(f"You follow {listed(one.programme.name for one in found)}. Name one after the command.")
    return replace(found[0], health=assessment.health)


def _none_followed(name: str | None) -> InputError:
    choices = " | ".join(programmes.names())
    return InputError(
        f"You follow no programme{f' called {plain(name)}' if name else ''}. Begin with: stridewatch programme start {choices}"
    )


def _print(learner: Learner, report: list[Block], as_json: bool) -> None:
    if as_json:
        print_json(views.programme_document(learner))
    else:
        show(report)

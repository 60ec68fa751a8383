import sys
from dataclasses import replace
from typing import Annotated

import typer

from stridewatch.domain.memory.statement import Answers, Statement, statement_in
from stridewatch.worker.commands.athlete_option import chosen_athlete
from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.commands.options import AsJson, Now
from stridewatch.worker.usecases.tell import tell
from stridewatch.worker.views.documents import health_document, memo_document
from stridewatch.worker.views.output import print_json, show
from stridewatch.worker.views.told import told_report

WORST_SEVERITY = 10
MOST_DAYS = 3650

YesOrNo = bool | None


def command(
    words: Annotated[list[str], typer.Argument(metavar="[KIND] WORDS...", show_default=False)],
    severity: Annotated[int | None, typer.Option("--severity", min=0, max=WORST_SEVERITY, help="From 0 to 10.")] = None,
    days: Annotated[
        int | None, typer.Option("--days", min=1, max=MOST_DAYS, help="How many days it has lasted.")
    ] = None,
    sudden: Annotated[YesOrNo, typer.Option("--sudden/--gradual", help="How it began.")] = None,
    worsening: Annotated[YesOrNo, typer.Option("--worse/--not-worse", help="Whether it is growing.")] = None,
    limits: Annotated[YesOrNo, typer.Option("--limits/--no-limits", help="Whether it changes how you move.")] = None,
    as_json: AsJson = False,
    now: Now = None,
) -> None:
    """Record a report. This is no emergency service.

    \b
    tell symptom NAME       tell recovered [NAME]     tell blocked mon,2027-03-14
    tell preference TEXT    tell goal [TEXT]          tell history TEXT
    tell fuel TEXT          tell kit TEXT             tell snooze 2w [WHY]
    tell TEXT               tell worse                tell fine (I was misread)
    tell limit tue,thu 45min  tell unblocked DAYS     tell long-term TEXT (a goal)

    `tell symptom` alone lists the symptoms. `tell goal` alone confirms the calendar's A race.
    """
    statement = statement_in(words, Answers(severity, days, sudden, worsening, limits))
    if statement.emergency_warning:
        typer.echo(statement.emergency_warning, err=as_json)
    statement.check()  # before anyone is asked questions about it
    with open_runtime() as runtime:
        if statement.invites_questions and sys.stdin.isatty() and not as_json:
            statement = replace(statement, answers=_ask_for_the_rest(statement))
        told = tell(runtime, chosen_athlete(), statement, now)
    if as_json:
        print_json(
            {"recorded": [memo_document(memo) for memo in told.recorded], "health": health_document(told.health)}
        )
    else:
        show(told_report(told))


def _ask_for_the_rest(statement: Statement) -> Answers:
    given = statement.answers
    days = given.days or max(1, _whole_number("For how many days", MOST_DAYS))
    severity = _whole_number("How bad, from 0 to 10", WORST_SEVERITY) if given.severity is None else given.severity
    return Answers(
        severity=severity,
        days=days,
        sudden=statement.may_be_sudden and _yes_or_no(given.sudden, "Did it come suddenly, or is it sharp?"),
        worsening=_yes_or_no(given.worsening, "Is it getting worse?"),
        limits_movement=_yes_or_no(given.limits_movement, "Does it change how you walk, run or get through the day?"),
    )


def _yes_or_no(given: YesOrNo, question: str) -> bool:
    return typer.confirm(question) if given is None else given


def _whole_number(question: str, most: int) -> int:
    return min(most, abs(int(typer.prompt(question, type=int))))

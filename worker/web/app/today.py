"""Today: the verdict, the workout, and how the athlete feels."""

from dataclasses import replace
from functools import partial

from stridewatch.domain.errors import InputError
from stridewatch.domain.memory.complaints import open_complaints
from stridewatch.domain.memory.statement import Answers, in_a_message, statement_in
from stridewatch.worker.usecases import today as usecase
from stridewatch.worker.usecases.plan_overview import options_for
from stridewatch.worker.usecases.programmes import LogEntry, log_session, programmes_under_way
from stridewatch.worker.usecases.syncing import look_again
from stridewatch.worker.views.app.today import today_view
from stridewatch.worker.views.app.wording import without_commands
from stridewatch.worker.web.app.form import Form
from stridewatch.worker.web.app.reporting import record, with_any_warning
from stridewatch.worker.web.app.visit import Action, Done, Page, Screen, Visit

# One tap says these words.
TAPS = {
    "good": "text Feeling good.",
    "tired": "symptom tiredness",
    "sore": "symptom soreness",
    "pain": "symptom pain",
    "unwell": "symptom head cold",
    "fever": "symptom fever",
    "worse": "text worse",
    "misread": "text fine",
    "recovered": "recovered",
    "goal": "goal",
}


def page(visit: Visit, _: Form) -> Screen:
    today = usecase.today(visit.shown, visit.athlete_id, visit.now)
    assessment = today.assessment
    values = {
        "day": today_view(today, visit.now),
        "assessment": assessment,
        "complaints": list(open_complaints(assessment.memory, visit.today)),
        "options": options_for(visit.shown, assessment),
        "learners": programmes_under_way(visit.shown, assessment),
    }
    return Screen("today", "today", values)


def tap(visit: Visit, form: Form) -> Done:
    if form.text("tap") not in TAPS:
        raise InputError("Tap one of the answers.")
    return record(visit, statement_in(TAPS[form.text("tap")].split(), Answers()), is_in_own_words=False)


def say(visit: Visit, form: Form) -> Done:
    return record(visit, in_a_message(form.text("words")), is_in_own_words=True)


def answer(visit: Visit, form: Form) -> Done:
    answers = Answers(
        severity=form.whole_number("severity", "How bad it is", 0, 10),
        days=form.whole_number("days", "The number of days", 1, 3650),
        sudden=form.yes_or_no("sudden"),
        worsening=form.yes_or_no("worse"),
        limits_movement=form.yes_or_no("limits"),
    )
    statement = statement_in(["symptom", form.text("symptom")], answers)
    return record(visit, replace(statement, place=form.text("place")[:40]), is_in_own_words=False)


def log(visit: Visit, form: Form) -> Done:
    return with_any_warning(in_a_message(form.text("remark")), partial(_log, visit, form))


def _log(visit: Visit, form: Form) -> Done:
    entry = LogEntry(
        met=form.yes_or_no("met"),
        feeling=form.whole_number("feeling", "The feeling", 1, 5),
        fright=bool(form.yes_or_no("fright")),
        minutes=form.whole_number("minutes", "The minutes", 1, 600),
        remark=form.text("remark"),
        source=visit.seat.source,
    )
    if entry.met is None and not entry.fright:
        raise InputError("Say whether you managed the step.")
    log_session(visit.runtime, visit.athlete_id, form.text("programme"), entry, visit.now)
    return Done(["Logged."])


def refresh(visit: Visit, _: Form) -> Done:
    problems = look_again(visit.runtime, visit.athlete_id, visit.now)
    said = [without_commands(problem) or problem for problem in problems]
    return Done(said or ["Everything has been read."], is_trouble=bool(problems))


PAGES: dict[str, Page] = {"today": page}
ACTIONS: dict[str, Action] = {"tap": tap, "say": say, "answer": answer, "log": log, "refresh": refresh}

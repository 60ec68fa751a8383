"""Memory and health: what is remembered, to add to, correct or withdraw."""

from dataclasses import replace
from functools import partial

from stridewatch.domain.core.day_names import weekday_named
from stridewatch.domain.errors import InputError
from stridewatch.domain.memory.complaints import open_complaints
from stridewatch.domain.memory.memo import Topic
from stridewatch.domain.memory.statement import Answers, in_a_message, statement_in
from stridewatch.worker.usecases.briefing import assessment_of
from stridewatch.worker.usecases.memory import correct_memo, forget_memo, list_memory, search_memory
from stridewatch.worker.usecases.programmes import programmes_under_way
from stridewatch.worker.views.app.memory import HEADINGS, found_memos, memory_groups
from stridewatch.worker.web.app.form import Form
from stridewatch.worker.web.app.reporting import record, with_any_warning
from stridewatch.worker.web.app.visit import Action, Done, Page, Screen, Visit


def page(visit: Visit, query: Form) -> Screen:
    assessment = assessment_of(visit.shown, visit.athlete_id, visit.now)
    if words := query.text("search").split():
        groups = found_memos(search_memory(visit.shown, visit.athlete_id, words, with_superseded=False))
    else:
        groups = memory_groups(list_memory(visit.shown, visit.athlete_id), visit.today)
    values = {
        "assessment": assessment,
        "complaints": list(open_complaints(assessment.memory, visit.today)),
        "learners": programmes_under_way(visit.shown, assessment),
        "groups": groups,
        "search": query.text("search"),
        "headings": HEADINGS,
    }
    return Screen("memory", "memory", values)


def remember(visit: Visit, form: Form) -> Done:
    if form.text("heading") not in HEADINGS:
        raise InputError("Choose what kind of thing it is.")
    statement = statement_in([form.text("heading"), form.text("words")], Answers())
    done = record(visit, statement, is_in_own_words=False)
    if statement.topic is Topic.PREFERENCE and any(
        weekday_named(word, leniently=True) is not None for word in statement.text.split()
    ):
        return replace(done, said=[*done.said, 'To keep a weekday free, add it under "Weekdays without running".'])
    return done


def correct(visit: Visit, form: Form) -> Done:
    if not form.text("words"):
        raise InputError("Write what it should say, or withdraw it.")
    return with_any_warning(in_a_message(form.text("words")), partial(_correct, visit, form))


def _correct(visit: Visit, form: Form) -> Done:
    correct_memo(
        visit.runtime, visit.athlete_id, _entry_id(visit, form), form.text("words"), visit.now, visit.seat.source
    )
    return Done(["Corrected."])


def withdraw(visit: Visit, form: Form) -> Done:
    forget_memo(visit.runtime, visit.athlete_id, _entry_id(visit, form))
    return Done(["Withdrawn. Its words are erased."])


def _entry_id(visit: Visit, form: Form) -> str:
    """Only an entry that this visitor's page would show now can be changed."""
    if not any(memo.id == form.text("entry") for memo in list_memory(visit.shown, visit.athlete_id)):
        raise InputError("That entry has changed or gone since the page was shown. Nothing was changed.")
    return form.text("entry")


PAGES: dict[str, Page] = {"memory": page}
ACTIONS: dict[str, Action] = {"remember": remember, "correct": correct, "withdraw": withdraw}

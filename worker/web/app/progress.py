"""Progress: the trends, each session, and the athlete's word on a doubtful pair."""

from stridewatch.domain.assessment.review import Span
from stridewatch.domain.core.days import DAY, WEEK
from stridewatch.domain.core.wording import count
from stridewatch.worker.usecases.looking_back import review_training
from stridewatch.worker.usecases.sessions import list_sessions, merge_sessions, split_sessions
from stridewatch.worker.views.app.progress import day_view, progress_view, session_rows
from stridewatch.worker.web.app.form import Form, required
from stridewatch.worker.web.app.visit import Action, Done, Page, Screen, Visit

LISTED_AT_ONCE = 8 * WEEK


def page(visit: Visit, _: Form) -> Screen:
    review = review_training(visit.shown, visit.athlete_id, Span.WEEK, visit.today, visit.now)
    return Screen("progress", "progress", {"progress": progress_view(review)})


def sessions_page(visit: Visit, query: Form) -> Screen:
    last = query.day("until", "That") or visit.today
    before = last - LISTED_AT_ONCE
    counted = list_sessions(visit.shown, visit.athlete_id, before + DAY, last)
    rows = session_rows(counted.found.sessions, visit.seat.athlete, {})
    return Screen("sessions", "progress", {"rows": rows, "before": before, "last": last})


def day_page(visit: Visit, query: Form) -> Screen:
    day = required(query.day("on", "That"), "a day")
    review = review_training(visit.shown, visit.athlete_id, Span.SESSION, day, visit.now)
    return Screen("day", "progress", {"day": day_view(review)})


def merge(visit: Visit, form: Form) -> Done:
    merge_sessions(visit.runtime, visit.athlete_id, _recordings(form))
    return Done(["Those count as one session now."])


def split(visit: Visit, form: Form) -> Done:
    counted = split_sessions(visit.runtime, visit.athlete_id, _recordings(form))
    return Done([f"Those count as {count(len(counted.found.sessions), 'separate session')} from now on."])


def _recordings(form: Form) -> list[str]:
    return required(form.texts("recording") or None, "the recordings")


PAGES: dict[str, Page] = {"progress": page, "sessions": sessions_page, "day": day_page}
ACTIONS: dict[str, Action] = {"merge": merge, "split": split}

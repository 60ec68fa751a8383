"""What is planned and what was done on any days, from the store alone."""

from datetime import datetime

from stridewatch.domain.assessment.diary import Diary, diary
from stridewatch.domain.core.days import Days
from stridewatch.domain.errors import InputError
from stridewatch.domain.training.history import History
from stridewatch.domain.training.reconcile.sessions import reconcile
from stridewatch.worker.accounts.lookup import stored_person
from stridewatch.worker.runtime import Runtime
from stridewatch.worker.sync.assessing import assess_stored, stored_evidence

MOST_DAYS = 400
YEARS = range(1970, 2200)


def diary_of(runtime: Runtime, athlete_id: str | None, days: Days, now: datetime) -> Diary:
    if not (0 < len(days) <= MOST_DAYS and days.first.year in YEARS):
        raise InputError(f"The first day must be on or before the last, and within {MOST_DAYS} days of it.")
    person = stored_person(runtime, athlete_id)
    athlete, store = person.athlete, person.store
    line = assess_stored(store, athlete, now).timeline
    history, first = line.history, athlete.week_start(days.first)
    if line.index_of(first) < 0:
        evidence = stored_evidence(store, athlete, now, since=first)
        sessions = reconcile(evidence.recordings, store.overrides()).sessions
        history = History(
            athlete, history.today, sessions, evidence.unread_days(athlete, first, history.today, sessions)
        )
    return diary(days, store.pulled.events(days), history, line)

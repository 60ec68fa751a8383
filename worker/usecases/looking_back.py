"""Reviews and replays, from the store alone."""

from dataclasses import dataclass
from datetime import date, datetime

from stridewatch.domain.ability.portrait import portrayed_days
from stridewatch.domain.assessment.replay import replay
from stridewatch.domain.assessment.review import Past, Review, Span, first_day_needed, review
from stridewatch.domain.core.days import Days
from stridewatch.domain.core.finding import Finding
from stridewatch.domain.errors import InputError
from stridewatch.domain.health.level import Health
from stridewatch.domain.memory.memo import Memory
from stridewatch.domain.training.evidence import YEAR
from stridewatch.domain.training.reconcile.sessions import reconcile
from stridewatch.worker.accounts.lookup import stored_person
from stridewatch.worker.runtime import Runtime, wall_clock
from stridewatch.worker.sync.assessing import assess_stored, stored_evidence
from stridewatch.worker.sync.portrait import logbook_at_hand
from stridewatch.worker.usecases.memory import for_the_reader

MOST_REPLAYED_DAYS = 20 * 366


@dataclass(frozen=True, slots=True)
class Morning:
    day: date
    findings: list[Finding]
    health: Health


def review_training(
    runtime: Runtime, athlete_id: str | None, span: Span, day: date | None = None, now: datetime | None = None
) -> Review:
    """Reviews the session, week or block that holds that day, or the latest one."""
    now = now or wall_clock()
    person = stored_person(runtime, athlete_id)
    athlete, store = person.athlete, person.store
    today = athlete.day_at(now)
    if day and day > today:
        raise InputError(f"{day} has not come yet. Name a day that has.")
    evidence = stored_evidence(store, athlete, now, since=first_day_needed(day or today))
    sessions = reconcile(evidence.recordings, store.overrides()).sessions
    assessment = assess_stored(store, athlete, now)
    logbook = logbook_at_hand(store, athlete, now, Days(portrayed_days((day or today) - YEAR).first, today))
    past = Past(evidence, sessions, logbook, Memory(for_the_reader(runtime, store.memos.memory().memos)))
    return review(assessment, span, day, past)


def replay_mornings(runtime: Runtime, athlete_id: str | None, days: Days) -> list[Morning]:
    if not 0 < len(days) <= MOST_REPLAYED_DAYS:
        raise InputError("--from must be on or before --to, and within 20 years of it.")
    person = stored_person(runtime, athlete_id)
    athlete, store = person.athlete, person.store
    since = portrayed_days(days.first).first
    evidence = stored_evidence(store, athlete, athlete.morning_of(days.last), since)
    assessments = replay(athlete, days, evidence, store.overrides(), store.memos.memory())
    return [Morning(one.history.today, list(one.findings), one.health) for one in assessments]

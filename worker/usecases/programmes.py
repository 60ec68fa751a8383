"""Following a starter programme."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from pathlib import Path
from uuid import uuid4

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.core.wording import listed, plain
from stridewatch.domain.errors import InputError
from stridewatch.domain.memory.attempt import Attempt
from stridewatch.domain.memory.memo import Memo, Topic, memo_id
from stridewatch.domain.programme import guidance
from stridewatch.domain.programme.definition import Programme
from stridewatch.domain.programme.enrolment import EnrolmentState, Route
from stridewatch.domain.programme.learner import Learner
from stridewatch.providers.programmes import catalogue
from stridewatch.storage.athletes import Athletes
from stridewatch.worker.accounts.lookup import person_or_newcomer, stored_person
from stridewatch.worker.accounts.person import Person
from stridewatch.worker.cycle import Status, run_cycle
from stridewatch.worker.runtime import Runtime, clock_at, wall_clock
from stridewatch.worker.sync.assessing import assess_stored, update_checkpoint
from stridewatch.worker.sync.programmes import learners

LONGEST_REMARK = 500


@dataclass(frozen=True, slots=True)
class Following:
    learner: Learner
    guide_path: Path  # where their guide goes unless they name a file; `erase` removes it
    writes_notes: bool
    calendar_is_behind: bool = False


@dataclass(frozen=True, slots=True)
class LogEntry:
    day: date | None = None  # None: today, or the session that waits for the person's word
    met: bool | None = None
    feeling: int | None = None
    fright: bool = False
    minutes: int | None = None
    remark: str = ""
    source: str = "programme log"


def offered_programmes() -> list[Programme]:
    return [catalogue.programme(name) for name in catalogue.names()]


def earlier_answers(runtime: Runtime, athlete_id: str | None, name: str, now: datetime | None = None) -> dict[str, str]:
    """Gives the answers of a programme that is under way. A new start has none."""
    now = now or wall_clock()
    person = person_or_newcomer(runtime, athlete_id, now)
    return person.store.enrolments().to_start(name, person.athlete.day_at(now)).answers


def start_programme(
    runtime: Runtime,
    athlete_id: str | None,
    name: str,
    answers: Mapping[str, str],
    routes: Sequence[Route],
    now: datetime | None = None,
) -> Following:
    """It also changes the answers of one that is under way. Without new routes, the earlier ones stay."""
    now = now or wall_clock()
    person = person_or_newcomer(runtime, athlete_id, now)
    store = person.store
    with store.between_cycles():
        enrolment = store.enrolments().to_start(name, person.athlete.day_at(now))
        store.save_enrolment(replace(enrolment, answers=dict(answers), routes=tuple(routes) or enrolment.routes))
    return _following(person, name, now)


def programme_status(
    runtime: Runtime, athlete_id: str | None, name: str | None, now: datetime | None = None
) -> Following:
    """The name is needed only by someone who follows several."""
    return _following(_person(runtime, athlete_id, name), name, now or wall_clock())


def programmes_under_way(runtime: Runtime, assessment: Assessment) -> list[Learner]:
    history = assessment.history
    enrolments = stored_person(runtime, history.athlete.id).store.enrolments()
    everyone = learners(enrolments, history.athlete, assessment.memory, history.today)
    return [
        learner.as_assessed(assessment.memory, assessment.health, history)
        for learner in everyone
        if learner.enrolment.state is not EnrolmentState.STOPPED
    ]


def log_session(
    runtime: Runtime, athlete_id: str | None, name: str | None, entry: LogEntry, now: datetime | None = None
) -> Following:
    now = now or wall_clock()
    person = _person(runtime, athlete_id, name)
    learner = _following(person, name, now).learner
    attempt = Attempt(
        day=entry.day or learner.day_meant_by(entry.met),
        met=entry.met,
        feeling=entry.feeling,
        fright=entry.fright,
        minutes=entry.minutes,
        remark=entry.remark[:LONGEST_REMARK],
    )
    if refusal := guidance.why_not_logged(learner, attempt):
        raise InputError(f"Nothing was logged: {refusal}")
    memos = [learner.memo_of(attempt, uuid4(), entry.source, now)]
    if attempt.remark:
        # It is a report too, so that a symptom in it is heard.
        memos.append(Memo(memo_id(uuid4()), Topic.TEXT, attempt.day, attempt.remark, entry.source, now))
    with person.store.between_cycles():
        person.store.memos.add(memos)
        update_checkpoint(person.store, person.athlete, now)
    return _following(person, learner.programme.name, now)


def change_programme_state(
    runtime: Runtime, athlete_id: str | None, name: str | None, state: EnrolmentState, now: datetime | None = None
) -> Following:
    """Pauses, resumes or stops it, and runs a cycle so that the calendar follows at once."""
    clock = clock_at(now)
    person = _person(runtime, athlete_id, name)
    learner = _following(person, name, clock()).learner
    with person.store.between_cycles():
        person.store.save_enrolment(learner.enrolment.with_state(state))
    is_behind = False
    if person.settings.write_notes:
        is_behind = run_cycle(runtime, clock, athlete_id=person.athlete.id).status is not Status.OK
    return replace(_following(person, learner.programme.name, clock()), calendar_is_behind=is_behind)


def _person(runtime: Runtime, athlete_id: str | None, name: str | None) -> Person:
    if not (athlete_id or Athletes(runtime.database).latest()):
        raise _none_followed(name)
    return stored_person(runtime, athlete_id)


def _following(person: Person, name: str | None, now: datetime) -> Following:
    athlete = person.athlete
    assessment = assess_stored(person.store, athlete, now)
    everyone = learners(person.store.enrolments(), athlete, assessment.memory, athlete.day_at(now))
    named = [learner for learner in everyone if name in (None, learner.programme.name)]
    meant = [learner for learner in named if learner.enrolment.state is not EnrolmentState.STOPPED] or named[-1:]
    if not meant:
        raise _none_followed(name)
    if len(meant) > 1:
        raise InputError(f"You follow {listed(one.programme.name for one in meant)}. Name one after the command.")
    learner = meant[0].as_assessed(assessment.memory, assessment.health, assessment.history)
    guide_path = person.settings.guide_path(athlete.id, learner.programme.name)
    return Following(learner, guide_path, writes_notes=person.settings.write_notes)


def _none_followed(name: str | None) -> InputError:
    called = f" called {plain(name)}" if name else ""
    choices = " | ".join(catalogue.names())
    return InputError(f"You follow no programme{called}. Begin with: stridewatch programme start {choices}")

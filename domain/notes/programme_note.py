"""The one note of a starter programme: why you stand here, the session, and the next step."""

from collections.abc import Iterator
from datetime import date

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.core.days import WEEK, Days
from stridewatch.domain.core.wording import day_name, paragraphs
from stridewatch.domain.notes.changeset import Wishes
from stridewatch.domain.notes.ledger import Board, Standing
from stridewatch.domain.notes.note import Note
from stridewatch.domain.notes.week_note import garmin_credit, outages
from stridewatch.domain.programme import guidance
from stridewatch.domain.programme.attempt import HOW_TO_REPLY
from stridewatch.domain.programme.enrolment import EnrolmentState
from stridewatch.domain.programme.learner import Learner


def programme_wishes(assessment: Assessment, board: Board) -> Wishes:
    notes, withdrawn = [], []
    for learner in assessment.outlook.learners:
        key: str | None = _key(learner, board)
        if not learner.is_active and not any(copy.reply for copy in board.copies.get(key or "", ())):
            key = None  # one that holds replies has to stay, and so says how things stand
        withdrawn += [k for k in board.copies if k.startswith(f"programme:{learner.programme.name}:") and k != key]
        is_history = learner.ladder.stage is None and learner.latest and learner.today - learner.latest.day > WEEK
        if key and not is_history:
            notes.append(_note(key, learner, assessment))
    return Wishes(notes, withdrawn)


def is_no_runner(assessment: Assessment) -> bool:
    """Of someone with a programme. Its own sessions are not running, even where they are recorded as runs."""
    learners, history = assessment.outlook.learners, assessment.history
    if assessment.timeline.still_to_run or history.unread_runs(Days(date.min, history.today)):
        return False
    sports = history.athlete.run_sports - {
        s
        for one in learners
        if one.enrolment.state is not EnrolmentState.STOPPED and one.ladder.stage
        for s in one.programme.sports
    }
    return not any(session.sport in sports for session in history.sessions)


def _key(learner: Learner, board: Board) -> str:
    """A note that the person moved, edited or deleted is left alone. A fresh one comes with their next report."""
    stem = f"{learner.enrolment.subject}:"
    live = (key for key in sorted(board.copies) if key.startswith(stem) and board.standing(key) is Standing.LIVE)
    reports = sum(attempt.is_reported for attempt in learner.attempts)
    return next(live, f"{stem}{reports + learner.enrolment.resumed}")


def _note(key: str, learner: Learner, assessment: Assessment) -> Note:
    body = paragraphs(
        *guidance.remarks(learner),
        *_session(learner, assessment),
        outages(assessment),
        garmin_credit(assessment.history),
        *guidance.closing(learner, _in_this_weather(learner, assessment)),
    )
    return Note(key, _day(learner, assessment), guidance.heading(learner), body)


def _day(learner: Learner, assessment: Assessment) -> date:
    """It moves along once a week and with each session, so that it is near today without a write every day."""
    if commute := assessment.outlook.commutes.get(learner.programme.name):
        return commute.day
    latest = learner.latest.day if learner.latest else learner.enrolment.started_on
    return max(latest, assessment.history.this_week) if learner.ladder.stage and learner.is_active else latest


def _session(learner: Learner, assessment: Assessment) -> Iterator[str]:
    if (stage := learner.offered) is None:
        return
    if (commute := assessment.outlook.commutes.get(learner.programme.name)) and learner.programme.journey:
        yield commute.described(learner.programme.journey, learner.athlete.units)
    yield from guidance.briefing(learner, stage)
    yield f"Afterwards, add a new line below: {'done, or not yet' if stage.is_check else HOW_TO_REPLY}."


def _in_this_weather(learner: Learner, assessment: Assessment) -> str | None:
    commute, journey = assessment.outlook.commutes.get(learner.programme.name), learner.programme.journey
    instead = [gate.first_do for gate in commute.warnings(journey) if gate.first_do] if commute and journey else []
    return f"On {day_name(commute.day)}, {instead[0]}" if commute and instead else None

"""A starter programme has one note. It says why the person stands where they do, the session, and the next step."""

from collections.abc import Iterator
from datetime import date

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.core.days import WEEK, Days
from stridewatch.domain.core.wording import day_name, paragraphs
from stridewatch.domain.notes.changeset import Wishes
from stridewatch.domain.notes.ledger import Board, Standing
from stridewatch.domain.notes.note import Note, left_out
from stridewatch.domain.notes.week_note import garmin_credit, outages
from stridewatch.domain.programme import guidance
from stridewatch.domain.programme.attempt import HOW_TO_REPLY
from stridewatch.domain.programme.enrolment import EnrolmentState
from stridewatch.domain.programme.learner import Learner

UPDATED_AFTER_THE_END_FOR = WEEK  # then the note of a finished programme stays as a record


def programme_wishes(assessment: Assessment, board: Board) -> Wishes:
    notes = []
    withdrawn = []
    for learner in assessment.outlook.learners:
        key = _key(learner, board)
        posted = [other for other in board.copies if other.startswith(f"programme:{learner.programme.name}:")]
        has_replies = any(copy.reply for copy in board.copies.get(key, ()))
        # A note that holds replies has to stay, and so it says how things stand even in a pause.
        if not (learner.is_active or has_replies):
            withdrawn += posted
            continue
        withdrawn += [other for other in posted if other != key]
        if not _finished_a_while_ago(learner):
            notes.append(_note(key, learner, assessment))
    return Wishes(notes, withdrawn)


def is_no_runner(assessment: Assessment) -> bool:
    """Whether someone with a programme does no running. Its own sessions do not count, even if recorded as runs."""
    history = assessment.history
    if assessment.timeline.still_to_run or history.unread_runs(Days(date.min, history.today)):
        return False
    run_sports = set(history.athlete.run_sports)
    for learner in assessment.outlook.learners:
        if learner.enrolment.state is not EnrolmentState.STOPPED and learner.ladder.stage:
            run_sports.difference_update(learner.programme.sports)
    return not any(session.sport in run_sports for session in history.sessions)


def _finished_a_while_ago(learner: Learner) -> bool:
    if learner.ladder.stage is not None or learner.latest is None:
        return False
    return learner.today - learner.latest.day > UPDATED_AFTER_THE_END_FOR


def _key(learner: Learner, board: Board) -> str:
    """A note that the person moved, edited or deleted is left alone. A fresh one comes with their next report."""
    stem = f"{learner.enrolment.subject}:"
    for key in sorted(board.copies):
        if key.startswith(stem) and board.standing(key) is Standing.LIVE:
            return key
    reports = [attempt for attempt in learner.attempts if attempt.is_reported]
    return f"{stem}{len(reports) + learner.enrolment.resumed}"


def _note(key: str, learner: Learner, assessment: Assessment) -> Note:
    body = paragraphs(
        *guidance.remarks(learner),
        *_session(learner, assessment),
        outages(assessment),
        garmin_credit(assessment.history),
        *guidance.closing(learner, _in_this_weather(learner, assessment)),
    )
    return Note(
        key, _day(learner, assessment), guidance.heading(learner), body, cuts=left_out(*guidance.spare(learner))
    )


def _day(learner: Learner, assessment: Assessment) -> date:
    """The note moves along once a week and with each session, so that it is near today without a write every day."""
    if commute := assessment.outlook.commutes.get(learner.programme.name):
        return commute.day
    latest = learner.latest.day if learner.latest else learner.enrolment.started_on
    if learner.ladder.stage and learner.is_active:
        return max(latest, assessment.history.this_week)
    return latest


def _session(learner: Learner, assessment: Assessment) -> Iterator[str]:
    stage = learner.offered
    if stage is None:
        return
    commute = assessment.outlook.commutes.get(learner.programme.name)
    if commute and learner.programme.journey:
        yield commute.described(learner.programme.journey, learner.athlete.units)
    yield from guidance.briefing(learner, stage)
    if not learner.athlete.means.can_reply:
        yield f"Afterwards, if it went well, run: stridewatch programme log {learner.programme.name} --done"
        return
    how_to_reply = "done, or not yet" if stage.is_check else HOW_TO_REPLY
    yield f"Afterwards, add a new line below: {how_to_reply}."


def _in_this_weather(learner: Learner, assessment: Assessment) -> str | None:
    """Says what to do first, if the forecast for the next commute calls for something."""
    commute = assessment.outlook.commutes.get(learner.programme.name)
    journey = learner.programme.journey
    if not (commute and journey):
        return None
    for gate in commute.warnings(journey):
        if gate.first_do:
            return f"On {day_name(commute.day)}, {gate.first_do}"
    return None

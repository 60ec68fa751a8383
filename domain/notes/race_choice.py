"""Chooses the note for each race and hike.

A race has one note, which shows its readiness at first, then its card, and at last its result.
"""

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.checks.readiness import Readiness
from stridewatch.domain.assessment.next_step import RACE_NOTE_FROM
from stridewatch.domain.assessment.race_brief import CARD_FROM
from stridewatch.domain.core.days import DAY, Days
from stridewatch.domain.core.finding import Severity, race_subject, worst
from stridewatch.domain.notes.card_note import card_note, result_note
from stridewatch.domain.notes.hike_note import hike_note
from stridewatch.domain.notes.ledger import Board
from stridewatch.domain.notes.note import Note
from stridewatch.domain.notes.option import Option
from stridewatch.domain.notes.race_note import race_note
from stridewatch.domain.proposals.offers import Offers

RESULT_IS_NEWS_FOR = 3 * DAY  # after this, a result gets no new note
RESULT_IS_UPDATED_FOR = 13 * DAY  # after this, a note that is there stays as it is


def race_and_hike_notes(assessment: Assessment, board: Board, offers: Offers) -> list[Note]:
    notes = []
    one_race_a_day = {race.day: race for race in assessment.races}
    for race in one_race_a_day.values():
        if note := _note_before_the_race(race, assessment, board, offers):
            notes.append(note)
    notes += _result_notes(assessment, board)
    for day, plan in assessment.outlook.hikes.items():
        notes.append(hike_note(day, plan, assessment))
    return notes


def _note_before_the_race(race: Readiness, assessment: Assessment, board: Board, offers: Offers) -> Note | None:
    """A distant race gets a note only for a high finding, and keeps it for as long as a warning is left."""
    key = race_subject(race.day)
    findings = [finding for finding in assessment.findings if finding.subject == key]
    severity = worst(finding.severity for finding in findings)
    time_left = race.day - assessment.history.today
    still_warns = key in board.copies and severity is Severity.WARN
    if not (time_left <= RACE_NOTE_FROM or severity is Severity.HIGH or still_warns):
        return None

    proposal = None if severity is Severity.INFO else offers.for_subject(key)
    option = Option(proposal, assessment.history.athlete.means) if proposal else None
    readiness = race_note(race, findings, assessment, option)
    strategy = assessment.outlook.strategies.get(race.day)
    if strategy and time_left <= CARD_FROM:
        return card_note(strategy, assessment, readiness, option)
    return readiness


def _result_notes(assessment: Assessment, board: Board) -> list[Note]:
    timeline = assessment.timeline
    today = assessment.history.today
    notes = []
    for race in timeline.planned(Days(today - RESULT_IS_UPDATED_FOR, today)):
        run = timeline.done_as.get(race.event.id)
        if not (race.is_goal_race and run and run.race_s):
            continue
        if race_subject(race.day) in board.copies or today - race.day <= RESULT_IS_NEWS_FOR:
            notes.append(result_note(race, run, assessment))
    return notes

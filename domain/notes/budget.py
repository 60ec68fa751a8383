"""Which notes to have. A quiet calendar is the product: what does not fit becomes a line in the week note."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date

from stridewatch.domain.assessment import Assessment
from stridewatch.domain.checks.timeline import days_of
from stridewatch.domain.days import WEEK, Days
from stridewatch.domain.finding import Finding, Severity, plan_subject, race_subject
from stridewatch.domain.next_step import NEAR
from stridewatch.domain.notes.changeset import Wishes
from stridewatch.domain.notes.ledger import Board, Standing
from stridewatch.domain.notes.note import Note
from stridewatch.domain.notes.plan_note import plan_note
from stridewatch.domain.notes.race_note import race_note
from stridewatch.domain.notes.week_note import corrected_week_note, week_key, week_note

MOST_NEW_NOTES_A_WEEK = 3
MOST_PLAN_NOTES = 2
RACE_NOTE_FROM = 8 * WEEK
LONGEST_BLOCK = 18 * WEEK


def wanted_notes(assessment: Assessment, board: Board) -> Wishes:
    history = assessment.history
    if assessment.timeline.is_blind:
        return Wishes()
    plans, races = _plan_notes(assessment, board), list(_race_notes(assessment, board))
    notes = _within_budget([*plans[:1], *races, *plans[1:]], board, history.this_week)

    shown = [
        note.key for note in notes if board.standing(note.key) is not Standing.DISMISSED or board.would_create(note)
    ]
    weeks = [week_note(assessment, shown)]
    # The note before that one is two weeks old, and frozen.
    if (earlier := board.posted(week_key(history.this_week - WEEK))) and earlier.untouched:
        weeks.append(corrected_week_note(assessment.timeline, earlier))

    wanted = {note.key for note in notes}
    withdrawn = [key for key in board.copies if key not in wanted and _is_still_ahead(key, assessment)]
    return Wishes([*filter(None, weeks), *notes], withdrawn)


def _within_budget(notes: Sequence[Note], board: Board, this_week: date) -> list[Note]:
    """One place is always kept for the week note."""
    room = MOST_NEW_NOTES_A_WEEK - 1
    for entry in board.entries.values():
        is_new = entry.created_on is not None and entry.created_on in Days.week(this_week)
        room -= is_new and entry.standing is not Standing.ABSENT and not entry.key.startswith("week:")
    fitting = []
    for note in notes:
        if board.standing(note.key) is Standing.ABSENT and (room := room - 1) < 0:
            continue
        fitting.append(note)
    return fitting


def _plan_notes(assessment: Assessment, board: Board) -> list[Note]:
    history, line = assessment.history, assessment.timeline
    warnings = defaultdict(list)
    for finding in assessment.findings:
        if finding.severity is not Severity.INFO:
            warnings[finding.subject].append(finding)

    notes: list[Note] = []
    for days in map(days_of, line.ahead):
        key = plan_subject(days.first)
        if not (findings := warnings[key]):
            continue
        posted = board.posted(key)
        can_change = any(workout.day in days for workout in line.still_to_run)
        already_raised = _already_raised(key, days, assessment, board, notes)
        if posted or (can_change and _deserves_a_note(findings, already_raised, history.today)):
            # A note keeps its date, or it would be rewritten every day.
            day = posted.event.day if posted else max(history.today, min(finding.day for finding in findings))
            notes.append(plan_note(findings, day, history))

    def priority(note: Note) -> tuple[bool, bool, int, date]:
        is_pressing = note.severity is Severity.HIGH and note.day - history.today <= NEAR
        return not is_pressing, note.key not in board.copies, -note.severity.rank, note.day

    visible = [note for note in notes if note.key in board.copies or board.would_create(note)]
    return sorted(visible, key=priority)[:MOST_PLAN_NOTES]


def _deserves_a_note(findings: Sequence[Finding], already_raised: set[str], today: date) -> bool:
    return any(
        finding.severity is Severity.HIGH or (finding.code not in already_raised and finding.day - today <= NEAR)
        for finding in findings
    )


def _already_raised(key: str, week: Days, assessment: Assessment, board: Board, notes: Sequence[Note]) -> set[str]:
    """The rules that another note of this block has warned of."""
    races = [w.day for w in assessment.timeline.workouts if w.is_goal_race and w.day < week.first]
    since = max([week.first - LONGEST_BLOCK, *races])
    written = (entry for entry in board.entries.values() if entry.event_id and entry.key != key and entry.day > since)
    return {code for entry in written for code in entry.topics} | {c for n in notes if n.day > since for c in n.topics}


def _race_notes(assessment: Assessment, board: Board) -> Iterator[Note]:
    history = assessment.history
    for race in {race.day: race for race in assessment.races}.values():
        key = race_subject(race.day)
        note = race_note(race, [finding for finding in assessment.findings if finding.subject == key], history)
        still_warns = key in board.copies and note.severity is Severity.WARN
        if race.day - history.today <= RACE_NOTE_FROM or note.severity is Severity.HIGH or still_warns:
            yield note


def _is_still_ahead(key: str, assessment: Assessment) -> bool:
    """Notes on the past stay as a record, and so do kinds of note that this version does not know."""
    kind, _, subject = key.partition(":")
    first_day = {"plan": assessment.history.this_week, "race": assessment.history.today}.get(kind)
    return first_day is not None and subject >= first_day.isoformat()

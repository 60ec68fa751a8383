"""Which notes to have. A quiet calendar is the product: what does not fit becomes a line in the week note."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import date

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.next_step import NEAR, RACE_NOTE_FROM, health_first
from stridewatch.domain.assessment.race_brief import CARD_FROM
from stridewatch.domain.assessment.timeline import days_of
from stridewatch.domain.core.days import DAY, WEEK, Days
from stridewatch.domain.core.finding import Finding, Severity, plan_subject, race_subject, worst
from stridewatch.domain.notes.card_note import card_note, result_note
from stridewatch.domain.notes.changeset import Wishes
from stridewatch.domain.notes.confirmations import with_confirmations
from stridewatch.domain.notes.health_note import health_note
from stridewatch.domain.notes.hike_note import hike_note
from stridewatch.domain.notes.ledger import Board, Standing
from stridewatch.domain.notes.note import Note
from stridewatch.domain.notes.plan_note import offer, plan_note
from stridewatch.domain.notes.race_note import race_note
from stridewatch.domain.notes.week_note import corrected_week_note, week_key, week_note
from stridewatch.domain.proposals.offers import Offers
from stridewatch.domain.training.absence import absences

MOST_NEW_NOTES_A_WEEK = 3
MOST_PLAN_NOTES = 2
FAR = 4 * WEEK
LONGEST_BLOCK = 18 * WEEK


def wanted_notes(assessment: Assessment, board: Board, offers: Offers) -> Wishes:
    history, health = assessment.history, list(filter(None, [health_note(assessment, offers)]))
    over = [key for key in board.copies if key.startswith("health:") and key not in {note.key for note in health}]
    if not assessment.outlook.learners:
        wishes = _for_a_runner(assessment, board, offers, health, over)
    else:
        from stridewatch.domain.notes.programme_note import is_no_runner, programme_wishes

        wishes = programme_wishes(assessment, board)
        if is_no_runner(assessment):
            wishes = Wishes(health, [*over, week_key(history.this_week)]) + wishes
        else:
            wishes = _for_a_runner(assessment, board, offers, health, over) + wishes
    return with_confirmations(wishes, board, assessment.memory, history.today)


def _for_a_runner(assessment: Assessment, board: Board, offers: Offers, health: list[Note], over: list[str]) -> Wishes:
    history = assessment.history
    if assessment.timeline.is_blind:
        # Through an outage the notes stay as they are. Stubs do not pass, so the athlete is told of them.
        return Wishes(
            [
                *health,
                *filter(None, [None if history.unread_days and not assessment.outages else week_note(assessment, ())]),
            ],
            over,
        )
    plans, races = _plan_notes(assessment, board, offers), list(_race_notes(assessment, board, offers))
    if history.athlete.is_coached:
        # The proposals have been worked out, for the coach.
        quiet = replace(assessment, findings=[])
        cards = _race_notes(quiet, board, Offers(quiet, (), can_change_workouts=False))
        plans, races = (
            [],
            [note for note in cards if history.athlete.gets_cards and note.day - history.today <= CARD_FROM],
        )
    hidden = assessment.timeline.hidden_weeks
    plans, races = ([n for n in notes if history.athlete.week_start(n.day) not in hidden] for notes in (plans, races))
    wanted = {note.key for note in (*plans, *races)}
    withdrawn = over + [key for key in board.copies if key not in wanted and _is_still_ahead(key, assessment)]
    if assessment.is_partial:
        # Raising, withdrawing or correcting a note has lasting effects, so it waits for the whole picture.
        health = _within_budget(health, board, over, history.this_week)
        return Wishes([*filter(None, [week_note(assessment, list(board.copies))]), *health], over)
    notes = _within_budget([*health, *plans[:1], *races, *plans[1:]], board, withdrawn, history.this_week)

    shown = [n.key for n in notes if board.standing(n.key) is not Standing.DISMISSED or board.would_create(n)]
    weeks = [week_note(assessment, shown)]
    # The note before that one is two weeks old, and frozen.
    if (earlier := board.posted(week_key(history.this_week - WEEK))) and earlier.untouched:
        weeks.append(corrected_week_note(assessment.timeline, earlier))
    return Wishes([*filter(None, weeks), *notes], withdrawn)


def _within_budget(notes: Sequence[Note], board: Board, withdrawn: Collection[str], this_week: date) -> list[Note]:
    """One place is always kept for the week note. A serious health note is written even where no place is left."""
    room = MOST_NEW_NOTES_A_WEEK - 1
    for entry in board.entries.values():
        is_new = entry.created_on is not None and entry.created_on in Days.week(this_week)
        stays = entry.standing is not Standing.ABSENT and entry.key not in withdrawn
        room -= is_new and stays and not entry.key.startswith(("week:", "programme:"))
    fitting = []
    for note in notes:
        is_urgent = note.key.startswith("health:") and note.severity is Severity.HIGH
        if board.would_create(note) and (room := room - 1) < 0 and not is_urgent:
            continue
        fitting.append(note)
    return fitting


def _plan_notes(assessment: Assessment, board: Board, offers: Offers) -> list[Note]:
    """A note that is up stays until its findings clear. New ones fill the places left, the worst first."""
    history, line = assessment.history, assessment.timeline
    warnings = defaultdict(list)
    for finding in assessment.findings:
        if finding.severity is not Severity.INFO:
            warnings[finding.subject].append(finding)

    def note_for(key: str, offered: bool = False) -> Note:
        # A note keeps its date, or it would be rewritten every day.
        posted, first_day = board.posted(key), min(finding.day for finding in warnings[key])
        day = posted.event.day if posted else max(history.today, first_day)
        return plan_note(
            warnings[key], day, history, offers.for_subject(key) if offered else None, _held_back(assessment, day)
        )

    notes: list[Note] = []
    for days in map(days_of, line.ahead):
        if not (findings := warnings[key := plan_subject(days.first)]):
            continue
        can_change = any(workout.day in days for workout in line.still_to_run)
        already_raised = _already_raised(key, days, assessment, board, notes)
        audible = [] if assessment.health.rules_out_running else [f for f in findings if f in assessment.audible]
        if key in board.copies or (can_change and _deserves_a_note(audible, already_raised, history.today)):
            notes.append(note_for(key))

    chosen = [note for note in notes if note.key in board.copies]
    for note in sorted(filter(board.would_create, notes), key=lambda note: (-note.severity.rank, note.day)):
        # Distant weeks take one place at most, so that there is room for what comes up.
        far_ones = sum(other.day - history.today > FAR for other in (*chosen, note))
        if len(chosen) < MOST_PLAN_NOTES and (far_ones < 2 or note.day - history.today <= FAR):
            chosen.append(note)
    return [note_for(note.key, offered=True) for note in chosen]


def _held_back(assessment: Assessment, day: date) -> str | None:
    is_marked = absences(assessment.timeline.marked, Days(day, day), unwell=True)
    return health_first(assessment) if is_marked or assessment.health.rules_out_running else None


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


def _race_notes(assessment: Assessment, board: Board, offers: Offers) -> Iterator[Note]:
    for race in {race.day: race for race in assessment.races}.values():
        key = race_subject(race.day)
        findings = [finding for finding in assessment.findings if finding.subject == key]
        severity = worst(finding.severity for finding in findings)
        still_warns = key in board.copies and severity is Severity.WARN
        if race.day - assessment.history.today <= RACE_NOTE_FROM or severity is Severity.HIGH or still_warns:
            option = offers.for_subject(key) if severity is not Severity.INFO else None
            note, plan = race_note(race, findings, assessment, option), assessment.outlook.strategies.get(race.day)
            is_near = race.day - assessment.history.today <= CARD_FROM
            yield card_note(plan, assessment, note, offer(option) if option else None) if plan and is_near else note
    line, today = assessment.timeline, assessment.history.today
    for workout in line.planned(Days(today - 13 * DAY, today)):
        run = line.done_as.get(workout.event.id)
        # It is told once: in the note that is there, or in a new one within three days.
        if (
            run
            and run.race_s
            and workout.is_goal_race
            and (race_subject(workout.day) in board.copies or today - workout.day <= 3 * DAY)
        ):
            yield result_note(
                workout.day, workout.event.name, run, assessment.outlook.goals_s.get(workout.day), assessment
            )
    yield from (hike_note(day, *planned, assessment) for day, planned in assessment.outlook.hikes.items())


def _is_still_ahead(key: str, assessment: Assessment) -> bool:
    """Notes on the past stay as a record, and so do kinds of note that this version does not know."""
    kind, _, subject = key.partition(":")
    history = assessment.history
    if kind == "week":
        return key == week_key(history.today + DAY)  # written too early, as before a flight to the west
    if kind == "race" and any(w.is_goal_race and str(w.day) == subject for w in assessment.timeline.workouts):
        return subject > history.today.isoformat()  # today's race has been run
    first_day = {"plan": history.this_week, "race": history.today}.get(kind)
    return first_day is not None and subject >= first_day.isoformat()

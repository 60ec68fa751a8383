"""Chooses the notes. A quiet calendar is the product, so what does not fit goes into the week note."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.bearing import ABOUT_THE_LONGEST_RUN
from stridewatch.domain.assessment.checks.blocks import LONGEST_BLOCK
from stridewatch.domain.assessment.checks.compliance import MISSED_LONG_RUNS
from stridewatch.domain.assessment.checks.paces import PACES_MOVED
from stridewatch.domain.assessment.checks.return_too_fast import RETURN_TOO_FAST
from stridewatch.domain.assessment.deferral import OF_GROWTH, can_wait
from stridewatch.domain.assessment.next_step import health_step, worth_saying
from stridewatch.domain.assessment.race_brief import CARD_FROM
from stridewatch.domain.assessment.timeline import days_of
from stridewatch.domain.assessment.verdict import NEAR
from stridewatch.domain.core.days import DAY, WEEK, Days
from stridewatch.domain.core.finding import Finding, Severity, plan_subject
from stridewatch.domain.memory.memo import Topic
from stridewatch.domain.notes.changeset import Wishes
from stridewatch.domain.notes.confirmations import with_confirmations
from stridewatch.domain.notes.health_note import health_note
from stridewatch.domain.notes.ledger import Board, Standing
from stridewatch.domain.notes.note import Note, Posted
from stridewatch.domain.notes.option import Option
from stridewatch.domain.notes.plan_note import plan_note
from stridewatch.domain.notes.programme_note import is_no_runner, programme_wishes
from stridewatch.domain.notes.race_choice import race_and_hike_notes
from stridewatch.domain.notes.race_note import gives_an_all_clear
from stridewatch.domain.notes.survival import Survival
from stridewatch.domain.notes.week_note import corrected_week_note, week_key, week_note
from stridewatch.domain.proposals.offers import Offers
from stridewatch.domain.proposals.proposal import Proposal, follow_ons_of
from stridewatch.domain.training.absence import absences

MOST_NEW_NOTES_A_WEEK = 3
MOST_PLAN_NOTES = 2
ALWAYS_NEWS = frozenset(
    {RETURN_TOO_FAST, PACES_MOVED, "blocked_day", "over_time_limit", "missed_week", MISSED_LONG_RUNS}
)
FAR = 4 * WEEK  # only one plan note may lie further ahead than this


def wanted_notes(assessment: Assessment, board: Board, offers: Offers, survival: Survival) -> Wishes:
    history = assessment.history
    health = _health_wishes(assessment, board, offers)
    if not assessment.outlook.learners:
        wishes = _runner_wishes(assessment, board, offers, health)
    elif is_no_runner(assessment):
        no_week_note = Wishes(withdrawn=[week_key(history.this_week)])
        wishes = health + no_week_note + programme_wishes(assessment, board)
    else:
        wishes = _runner_wishes(assessment, board, offers, health) + programme_wishes(assessment, board)
    wishes += Wishes(withdrawn=[key for key in board.copies if board.entries[key].is_premature(history.today)])
    wishes = with_confirmations(wishes, board, assessment.memory, history.today)
    return Wishes([survival.fitted(note, board) for note in wishes.notes], wishes.withdrawn)


def _health_wishes(assessment: Assessment, board: Board, offers: Offers) -> Wishes:
    """Asks for the note of the open constraint, if there is one, and withdraws every other that we have a record of."""
    note = health_note(assessment, offers)
    found = {memo.subject for memo in assessment.memory.on(Topic.FOUND_NOTE)}
    posted = [key for key in board.copies if key.startswith("health:") and key not in found]
    if note is None:
        return Wishes(withdrawn=posted)
    return Wishes([note], withdrawn=[key for key in posted if key != note.key])


def _runner_wishes(assessment: Assessment, board: Board, offers: Offers, health: Wishes) -> Wishes:
    if assessment.timeline.is_blind:
        return health + _wishes_while_blind(assessment)

    this_week = assessment.history.this_week
    plans, races = _plan_and_race_notes(assessment, board, offers)
    if assessment.is_partial:
        # Raising, withdrawing or correcting a note has lasting effects, so it waits for the whole picture.
        notes = _within_budget(health.notes, board, health.withdrawn, this_week)
        if _can_stay_as_it_is(assessment, board):
            return Wishes(notes, health.withdrawn)
        # Beside such news, a race note may not go on saying that all is well.
        notes += [note for note in races if gives_an_all_clear(board.posted(note.key))]
        return _week_wishes(assessment, noted=list(board.copies)) + Wishes(notes, health.withdrawn)

    wanted = {note.key for note in plans + races}
    cleared = [key for key in board.copies if key not in wanted and _is_still_ahead(key, assessment)]
    withdrawn = [*health.withdrawn, *cleared]
    by_priority = [*health.notes, *plans[:1], *races, *plans[1:]]
    notes = _within_budget(by_priority, board, withdrawn, this_week)
    shown = [note.key for note in notes if _will_be_shown(note, board)]
    return _week_wishes(assessment, noted=shown) + _last_week_corrected(assessment, board) + Wishes(notes, withdrawn)


def _can_stay_as_it_is(assessment: Assessment, board: Board) -> bool:
    """Most failures are over by the next cycle, so the week note is not rewritten only to tell of one."""
    history, verdict = assessment.history, assessment.verdict
    has_news = verdict.health.is_open or worth_saying(verdict.warnings, history.today)
    return bool(verdict.unread) and not has_news and week_key(history.this_week) in board.copies


def _wishes_while_blind(assessment: Assessment) -> Wishes:
    """Through a short outage the notes stay as they are. The athlete is told of a long one, of stubs and of an old export."""
    waits_for_files = not assessment.history.athlete.means.can_reply and assessment.history.sessions
    if assessment.history.unread_days and not (assessment.outages or waits_for_files):
        return Wishes()
    return _week_wishes(assessment, noted=())


def _week_wishes(assessment: Assessment, noted: Collection[str]) -> Wishes:
    note = week_note(assessment, noted)
    return Wishes([note]) if note else Wishes()


def _last_week_corrected(assessment: Assessment, board: Board) -> Wishes:
    """Only last week's note is corrected. The one before it is two weeks old, and frozen."""
    posted = board.posted(week_key(assessment.history.this_week - WEEK))
    if posted is None or not posted.untouched:
        return Wishes()
    note = corrected_week_note(assessment.timeline, posted)
    return Wishes([note]) if note else Wishes()


def _will_be_shown(note: Note, board: Board) -> bool:
    return board.standing(note.key) is not Standing.DISMISSED or board.would_create(note)


def _within_budget(notes: Sequence[Note], board: Board, withdrawn: Collection[str], this_week: date) -> list[Note]:
    """Drops the new notes that find no place this week. A serious health note is written even without one."""
    places = _places_left(board, withdrawn, this_week)
    fitting = []
    for note in notes:
        if board.would_create(note):
            is_urgent = note.key.startswith("health:") and note.severity is Severity.HIGH
            if places <= 0 and not is_urgent:
                continue
            places -= 1
        fitting.append(note)
    return fitting


def _places_left(board: Board, withdrawn: Collection[str], this_week: date) -> int:
    places = MOST_NEW_NOTES_A_WEEK - 1  # one is always kept for the week note
    for entry in board.entries.values():
        is_new = entry.created_on is not None and entry.created_on in Days.week(this_week)
        stays = entry.standing is not Standing.ABSENT and entry.key not in withdrawn
        if is_new and stays and not entry.key.startswith(("week:", "programme:")):
            places -= 1
    return places


def _is_still_ahead(key: str, assessment: Assessment) -> bool:
    """Whether the note may be withdrawn. Notes on the past stay as a record, and so do kinds that we do not know."""
    history = assessment.history
    kind, _, day = key.partition(":")
    if kind == "week":
        return key == week_key(history.today + DAY)  # written too early, as before a flight to the west
    if kind == "plan":
        return day >= history.this_week.isoformat()
    if kind == "race":
        today = history.today.isoformat()
        if any(workout.is_goal_race and str(workout.day) == day for workout in assessment.timeline.workouts):
            return day > today  # today's race has been run
        return day >= today
    return False


def _plan_and_race_notes(assessment: Assessment, board: Board, offers: Offers) -> tuple[list[Note], list[Note]]:
    """Returns the plan notes and the race notes that the athlete may see."""
    athlete = assessment.history.athlete
    # These are made for a coached athlete too, because making them works out the proposals that the coach is offered.
    plans = _plan_notes(assessment, board, offers)
    races = race_and_hike_notes(assessment, board, offers)
    if athlete.is_coached:
        plans = []
        races = _cards_without_findings(assessment, board) if athlete.gets_cards else []

    def outside_hidden_weeks(notes: list[Note]) -> list[Note]:
        return [note for note in notes if athlete.week_start(note.day) not in assessment.timeline.hidden_weeks]

    return outside_hidden_weeks(plans), outside_hidden_weeks(races)


def _cards_without_findings(assessment: Assessment, board: Board) -> list[Note]:
    quiet = replace(assessment, findings=[])
    no_offers = Offers(quiet, stored=(), can_change_workouts=False)
    notes = race_and_hike_notes(quiet, board, no_offers)
    return [note for note in notes if note.day - assessment.history.today <= CARD_FROM]


def _plan_notes(assessment: Assessment, board: Board, offers: Offers) -> list[Note]:
    warnings = defaultdict(list)
    for finding in assessment.findings:
        if finding.severity is not Severity.INFO:
            warnings[finding.subject].append(finding)

    def note_for(key: str, proposal: Proposal | None) -> Note:
        option = Option(proposal, assessment.history.athlete.means) if proposal else None
        day = _day_of_plan_note(board.posted(key), warnings[key], assessment.history.today)
        return plan_note(warnings[key], day, assessment.history, option, instead=_health_advice(assessment, day))

    def candidates() -> list[Note]:
        found: list[Note] = []
        for week in assessment.timeline.ahead:
            days = days_of(week)
            key = plan_subject(days.first)
            # A note that is up stays until its findings clear.
            is_up = key in board.copies
            if warnings[key] and (is_up or _deserves_a_note(days, warnings[key], assessment, board, offers, found)):
                found.append(note_for(key, proposal=None))
        return found

    # A repair is slow to work out, so only the chosen notes get one. The nearest may answer the others too.
    today = assessment.history.today
    nearest = min(_chosen_plan_notes(candidates(), board, today), key=lambda note: note.key, default=None)
    if nearest is None:
        return []
    first = note_for(nearest.key, offers.for_subject(nearest.key))
    others = [note.key for note in _chosen_plan_notes(candidates(), board, today) if note.key != nearest.key]
    return [first, *(note_for(key, offers.for_subject(key)) for key in others)]


def _day_of_plan_note(posted: Posted | None, warnings: Sequence[Finding], today: date) -> date:
    if posted:
        return posted.event.day  # a note keeps its date, or it would be rewritten every day
    return max(today, min(finding.day for finding in warnings))


def _health_advice(assessment: Assessment, day: date) -> str | None:
    """Returns what is said in place of training advice, if the athlete is not to run on that day."""
    marked_unwell = absences(assessment.timeline.marked, Days(day, day), unwell=True)
    if marked_unwell or assessment.health.rules_out_running:
        return health_step(assessment)
    return None


def _deserves_a_note(
    week: Days,
    warnings: Sequence[Finding],
    assessment: Assessment,
    board: Board,
    offers: Offers,
    earlier_notes: Sequence[Note],
) -> bool:
    """Whether a week that can still change has a high finding, or a near warning that is new to this block."""
    if assessment.health.rules_out_running or assessment.waits_for_recovery(week.first):
        return False
    if not any(workout.day in week for workout in assessment.timeline.still_to_run):
        return False
    key, today = plan_subject(week.first), assessment.history.today
    if any(key in offer.covers and key != offer.subject for offer in offers.made.values()):
        return False  # another note's option answers it
    has_missed_runs = any(finding.code == "missed_run" for finding in assessment.findings)
    already_raised = _already_raised(week, assessment, board, earlier_notes)
    audible, left_for_later = assessment.audible, follow_ons_of(offers.made.values())
    for finding in warnings:
        if finding not in audible or can_wait(finding, left_for_later, today):
            continue
        if (
            has_missed_runs
            and finding.code in OF_GROWTH
            and finding.severity is Severity.WARN
            and week.first == today + DAY
        ):
            continue  # what this week comes to is known tomorrow
        is_near = finding.day - today <= NEAR
        needs_an_answer = (
            finding.code in ALWAYS_NEWS
            or (finding.code in OF_GROWTH and key in assessment.follow_ons and key not in board.entries)
            or (finding.code in ABOUT_THE_LONGEST_RUN & OF_GROWTH and has_missed_runs)
        )
        if finding.severity is Severity.HIGH or (is_near and (needs_an_answer or finding.code not in already_raised)):
            return True
    return False


def _already_raised(week: Days, assessment: Assessment, board: Board, earlier_notes: Sequence[Note]) -> set[str]:
    """Returns the rules that another note of this week's block has warned of."""
    block_start = week.first - LONGEST_BLOCK
    for workout in assessment.timeline.workouts:
        if workout.is_goal_race and workout.day < week.first:
            block_start = max(block_start, workout.day)

    own_key = plan_subject(week.first)
    raised: set[str] = set()
    for entry in board.entries.values():
        if entry.event_id and entry.key != own_key and entry.day > block_start:
            raised.update(entry.topics)
    for note in earlier_notes:
        if note.day > block_start:
            raised.update(note.topics)
    return raised


def _chosen_plan_notes(candidates: Sequence[Note], board: Board, today: date) -> list[Note]:
    """Keeps the notes that are up. New ones fill the places left, the worst first."""

    def is_far(note: Note) -> bool:
        return note.day - today > FAR

    chosen = [note for note in candidates if note.key in board.copies]
    new = [note for note in candidates if board.would_create(note)]
    for note in sorted(new, key=lambda note: (-note.severity.rank, note.day)):
        if len(chosen) >= MOST_PLAN_NOTES and RETURN_TOO_FAST not in note.topics:
            continue  # only a return after a break cannot wait for a place
        # Distant weeks take one place at most, so that there is room for what comes up.
        if is_far(note) and any(is_far(other) for other in chosen):
            continue
        chosen.append(note)
    return chosen

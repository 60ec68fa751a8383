"""Tries on the live service what the sandbox can only assume. No result names anything of the athlete's."""

from dataclasses import replace
from datetime import date
from functools import partial

from stridewatch.domain.core.days import DAY, Days
from stridewatch.domain.notes.changeset import Change, ChangeKind, WriteState, changes_to_remove_all
from stridewatch.domain.notes.ledger import observe
from stridewatch.domain.notes.note import Note
from stridewatch.domain.training.event import WORKOUT
from stridewatch.domain.workout.draft import WORKOUT_PREFIX, Draft
from stridewatch.providers.errors import Unavailable
from stridewatch.providers.http import Pause
from stridewatch.worker.sync.protocols import ActivitySource, LapSource, NoteTarget, WorkoutWriter
from stridewatch.worker.sync.publish import Publisher
from stridewatch.worker.sync.read_back import read_back

TEST_KEY = "test:doctor"
OLD_TEST_NOTES_WITHIN_DAYS = 30
TEST_WORKOUT_ID = f"{WORKOUT_PREFIX}test"
TEST_WORKOUT_IN = 300 * DAY  # far beyond what is sent to a watch
TEST_STEPS = "- 1km Z1 Pace\n\n3x\n- 400mtr 4:00-4:10/km Pace\n- 90s Z1 Pace\n\n- 1km Z1 Pace"
TEST_REPEATS = (1, 3, 3, 1)  # of each of those steps


def try_a_note(publisher: Publisher) -> str:
    body = "A test note, with a comma; é and 🏃.\n\nIt removes itself."
    note = Note(TEST_KEY, publisher.today + DAY, "stridewatch test", body)
    no_notes = observe([], [])

    created = publisher.publish([Change(ChangeKind.CREATE, TEST_KEY, note)], no_notes)
    ids = [write.event_id for write in created.writes if write.event_id and write.state is WriteState.VERIFIED]
    changed = replace(note, body=f"{body} Changed.")
    first_copy = _test_notes_to_remove(publisher.target, note, ids)[:1]
    updated = publisher.publish(
        [Change(ChangeKind.UPDATE, TEST_KEY, changed, one.posted) for one in first_copy], no_notes
    )
    removed = publisher.publish(_test_notes_to_remove(publisher.target, note, ids), no_notes)

    if problems := [*created.problems, *updated.problems, *removed.problems]:
        raise Unavailable(" ".join(problems))
    return "It was written, changed and removed, and read back each time."


def _test_notes_to_remove(target: NoteTarget, note: Note, ids: list[str]) -> list[Change]:
    """An earlier test may have left one. Lists lag, so this test's own is asked for by its id too."""
    listed = target.events(Days(note.day, note.day).padded(OLD_TEST_NOTES_WITHIN_DAYS)).items
    found = {event.id: event for event in listed if event.note_key == TEST_KEY}
    for event_id in ids:
        if event := target.event(event_id):
            found[event.id] = event
    return changes_to_remove_all(observe([], found.values()), even_theirs=True)


def try_a_workout(writer: WorkoutWriter, today: date, pause: Pause) -> str:
    day = today + TEST_WORKOUT_IN
    draft = Draft(day, WORKOUT, "stridewatch test", TEST_STEPS, "Run", external_id=TEST_WORKOUT_ID)
    ids = set()
    try:
        created = writer.create_workout(draft)
        ids.add(created.id)
        event = read_back(lambda: writer.event(created.id), draft.is_shown_by, pause)
        if not (event and draft.is_shown_by(event)):
            raise Unavailable("The workout came back altered.")
        if (repeats := tuple(step.repeats for step in event.steps)) != TEST_REPEATS:
            raise Unavailable(f"Its steps came back with the repeats {repeats}, and not {TEST_REPEATS}.")
        moved = replace(draft, day=day + DAY, name="stridewatch test, moved")
        writer.update_workout(event.id, moved, present=Draft.of(event))
        if not moved.is_shown_by(read_back(lambda: writer.event(created.id), moved.is_shown_by, pause)):
            raise Unavailable("The workout came back altered once it was moved.")
    finally:
        _remove_test_workouts(writer, day, ids, pause)
    return "It was written, moved and removed, and its four steps were read as they were meant."


def _remove_test_workouts(writer: WorkoutWriter, day: date, ids: set[str], pause: Pause) -> None:
    """An earlier test may have left one too."""
    listed = writer.events(Days(day - TEST_WORKOUT_IN, day + 2 * DAY)).items
    for event_id in ids | {event.id for event in listed if event.external_id == TEST_WORKOUT_ID}:
        writer.delete_event(event_id)
        if read_back(partial(writer.event, event_id), lambda seen: seen is None, pause):
            raise Unavailable("The test workout is still on the calendar, 300 days ahead. Delete it there.")


def try_laps(activities: ActivitySource, source: LapSource, days: Days, run_sports: frozenset[str]) -> str:
    runs = [one for one in activities.activities(days).items if one.has_laps_to_fetch and one.sport in run_sports]
    if not runs:
        return "Not tried: no run of six weeks has been analysed."
    run = max(runs, key=lambda one: one.start_local)
    laps = source.laps([run.id]).get(run.id)
    if not laps:
        raise Unavailable("The latest analysed run came without laps.")
    share = sum(lap.moving_s for lap in laps) / (run.moving_s or 1)
    with_distance, with_pulse = sum(bool(lap.distance_m) for lap in laps), sum(bool(lap.heart_rate) for lap in laps)
    return f"{len(laps)} laps, {with_distance} with a distance and {with_pulse} with a heart rate, for {share:.0%} of the run's time."

"""Checking an install: the settings, the store, the credentials, the clock and the stubs."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from email.utils import parsedate_to_datetime
from functools import partial

import httpx

from stridewatch.domain.core.days import DAY, Days
from stridewatch.domain.errors import InputError
from stridewatch.domain.notes.changeset import Change, ChangeKind, WriteState, changes_to_remove_all
from stridewatch.domain.notes.ledger import observe
from stridewatch.domain.notes.note import Note
from stridewatch.domain.notes.pushes import Push
from stridewatch.domain.training.evidence import recent_days
from stridewatch.providers import push
from stridewatch.providers.errors import NeedsLogin, ProviderError, Unavailable
from stridewatch.worker.accounts.clients import strava_client
from stridewatch.worker.accounts.lookup import current_person
from stridewatch.worker.accounts.parts import parts_of, publisher_for
from stridewatch.worker.accounts.person import Person
from stridewatch.worker.runtime import Runtime, wall_clock
from stridewatch.worker.sync.protocols import ActivitySource, NoteTarget
from stridewatch.worker.sync.publish import Publisher

CLOCK_SLACK_S = 300
NEAR_DAYS = 14
TEST_KEY = "test:doctor"
OLD_TEST_NOTES_WITHIN_DAYS = 30


@dataclass(frozen=True, slots=True)
class Check:
    name: str
    ok: bool
    said: str
    needs_a_person: bool = False  # trying again will not mend it


def examine(runtime: Runtime, athlete_id: str | None, write_test: bool) -> list[Check]:
    now = wall_clock()
    person = current_person(runtime, athlete_id, now)
    with person.store.between_cycles():
        return [_run(name, check) for name, check in _checks(runtime, person, now, write_test)]


def _run(name: str, check: Callable[[], str]) -> Check:
    try:
        return Check(name, ok=True, said=check())
    except (ProviderError, InputError) as error:
        return Check(name, ok=False, said=str(error), needs_a_person=isinstance(error, NeedsLogin | InputError))


def _checks(
    runtime: Runtime, person: Person, now: datetime, write_test: bool
) -> Iterator[tuple[str, Callable[[], str]]]:
    athlete = person.athlete
    parts = parts_of(runtime, person)
    days = recent_days(athlete, athlete.day_at(now))
    writing = "on" if person.settings.write_notes else "off, so cycles only preview"
    yield "settings", lambda: f"Athlete {athlete.id}, {athlete.zone.key}. write_notes is {writing}."
    yield "store", runtime.database.check
    yield "calendar", lambda: f"{len(parts.plan.events(days.padded(NEAR_DAYS)).items)} entries near today."
    activities, wellness = parts.activities, parts.wellness
    if activities and wellness:
        yield "activities", lambda: _stubs(activities, days)
        yield "wellness", lambda: f"{len(wellness.wellness(days).items)} days."
        yield "clock", lambda: _clock(runtime.client, person.settings.intervals.base_url)
    if strava := strava_client(runtime, person, now):
        yield "strava", lambda: f"{len(strava.activities(days).items)} activities."
    for address in runtime.settings.notify.addresses:
        yield "push", partial(_test_push, address)
    if write_test:
        yield "test note", lambda: _write_test(publisher_for(runtime, person, now, authority="the command doctor"))


def _test_push(address: str) -> str:
    push.send(address, Push("test", "stridewatch: a test", "Pushes reach this phone."))
    return f"{push.described(address)} took a test push."


def _stubs(source: ActivitySource, days: Days) -> str:
    found = source.activities(days).items
    stubs = sum(recording.unread is not None for recording in found)
    cure = " Link your watch straight to Intervals.icu, or import your Strava export." if stubs else ""
    return f"{len(found)} in six weeks, {stubs} of them unreadable.{cure}"


def _clock(client: httpx.Client, base_url: str) -> str:
    try:
        stated = client.get(f"{base_url}/athlete/0").headers.get("Date")
        if not stated:
            return "Intervals.icu did not say its time."
        off_s = abs((parsedate_to_datetime(stated) - wall_clock()).total_seconds())
    except (httpx.HTTPError, ValueError, TypeError):
        raise Unavailable("Intervals.icu could not be asked for the time.") from None
    if off_s > CLOCK_SLACK_S:
        raise InputError(f"This machine's clock is {off_s / 60:.0f} min off Intervals.icu's. Switch on network time.")
    return f"Within {off_s:.0f} s of Intervals.icu's."


def _write_test(publisher: Publisher) -> str:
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

"""What a fresh listing changes in the store. Providers have no deletion feed, so absence is the only sign of one."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Generic, TypeVar

from stridewatch.domain.training.event import Event
from stridewatch.domain.training.recording import Recording, Unread
from stridewatch.domain.training.wellness import Wellness

T = TypeVar("T")

# People delete a run or two. They do not delete all of six weeks.
SUDDENLY_EMPTY_FROM = 3


@dataclass(frozen=True, slots=True)
class Refresh(Generic[T]):
    changed: Sequence[T]
    gone: Collection[str] = ()


def refresh_recordings(stored: Iterable[Recording], listed: Iterable[Recording], is_whole: bool) -> Refresh[Recording]:
    """`is_whole`: every listed row could be identified, so one that is absent was deleted."""
    before = {recording.ref: recording for recording in stored}
    now = {recording.ref: recording for recording in sorted(listed, key=lambda recording: not recording.unread)}
    changed = [
        recording
        for ref, recording in now.items()
        if recording != before.get(ref) and not (recording.unread and ref in before and not before[ref].unread)
    ]
    # If a brand's data comes to be withheld, its stubs may arrive under new ids.
    withheld = {stub.start_local for stub in now.values() if stub.unread is Unread.STUB and not stub.strava_id}
    gone = [ref for ref, old in before.items() if ref not in now and (old.unread or old.start_local not in withheld)]
    return Refresh(changed, gone if is_whole else ())


def refresh_events(stored: Iterable[Event], listed: Iterable[Event], bad_ids: Collection[str | None]) -> Refresh[Event]:
    before, now = {event.id: event for event in stored}, {event.id: event for event in listed}
    gone = [] if None in bad_ids else [id_ for id_ in before if id_ not in now and id_ not in bad_ids]
    return Refresh([event for id_, event in now.items() if event != before.get(id_)], gone)


def refresh_wellness(stored: Iterable[Wellness], listed: Iterable[Wellness], today: date) -> Refresh[Wellness]:
    known = set(stored)
    rows = {row.day: row if row.day < today else _without_fitness(row) for row in listed}
    return Refresh([row for row in rows.values() if row not in known])


def _without_fitness(row: Wellness) -> Wellness:
    # Today's figures count workouts that are only planned, and would pass for real ones after an outage.
    return replace(row, fitness=None, fatigue=None, fitness_load=None, fatigue_load=None)

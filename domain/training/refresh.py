"""Works out what a fresh listing changes in the store.

Providers have no feed of deletions, so absence from a listing is the only sign of one.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from math import isclose
from typing import Generic, TypeVar

from stridewatch.domain.training.event import Event
from stridewatch.domain.training.recording import Recording, Unread
from stridewatch.domain.training.wellness import Wellness

T = TypeVar("T")

# People delete a run or two. They do not delete all of six weeks.
SUDDENLY_EMPTY_FROM = 3
CORRECTED_BEYOND_SHARE = 0.01  # a provider may shift a distance by less when it works a file through again


@dataclass(frozen=True, slots=True)
class Refresh(Generic[T]):
    changed: Sequence[T]
    gone: Collection[str] = ()


def refresh_recordings(stored: Iterable[Recording], listed: Iterable[Recording], is_whole: bool) -> Refresh[Recording]:
    """`is_whole` says that every listed row could be identified, so that one which is absent was deleted."""
    before = {recording.ref: recording for recording in stored}
    # Where a recording is listed twice, the readable row comes last and so wins.
    unread_first = sorted(listed, key=lambda recording: not recording.unread)
    now = {recording.ref: _with_what_we_know(recording, before.get(recording.ref)) for recording in unread_first}
    changed = [recording for ref, recording in now.items() if _replaces(recording, before.get(ref))]
    if not is_whole:
        return Refresh(changed)

    # If a brand's data comes to be withheld, its stubs may arrive under new ids.
    withheld_starts = {stub.start_local for stub in now.values() if stub.unread is Unread.STUB and not stub.strava_id}
    gone = []
    for ref, recording in before.items():
        is_withheld = not recording.unread and recording.start_local in withheld_starts
        if ref not in now and not is_withheld:
            gone.append(ref)
    return Refresh(changed, gone)


def _with_what_we_know(listed: Recording, stored: Recording | None) -> Recording:
    """A listing has no laps, so those that were fetched are kept."""
    if stored and stored.laps_of_analysis:
        listed = replace(listed, laps=stored.laps, laps_of_analysis=stored.laps_of_analysis)
    return _with_its_correction(listed, stored)


def _with_its_correction(listed: Recording, stored: Recording | None) -> Recording:
    """A figure that changes after we first saw it was corrected, as after a run on a treadmill."""
    if stored is None:
        return listed
    from_m = _if_changed(stored.corrected_from_m or stored.distance_m, listed.distance_m)
    from_s = _if_changed(stored.corrected_from_s or stored.moving_s, listed.moving_s)
    return replace(listed, corrected_from_m=from_m, corrected_from_s=from_s) if from_m or from_s else listed


def _if_changed(first: float | None, now: float | None) -> float | None:
    return first if first and now and not isclose(first, now, rel_tol=CORRECTED_BEYOND_SHARE) else None


def _replaces(listed: Recording, stored: Recording | None) -> bool:
    if stored is None:
        return True
    if listed.unread and not stored.unread:
        return False  # figures that were once read are kept
    return listed != stored


def refresh_events(stored: Iterable[Event], listed: Iterable[Event], bad_ids: Collection[str | None]) -> Refresh[Event]:
    """`bad_ids` are those of the rows that could not be read, with None for a row that has no id."""
    before = {event.id: event for event in stored}
    now = {event.id: event for event in listed}
    changed = [event for event in now.values() if event != before.get(event.id)]
    if None in bad_ids:
        return Refresh(changed, gone=[])  # any absent event could be that row
    gone = [event_id for event_id in before if event_id not in now and event_id not in bad_ids]
    return Refresh(changed, gone)


def refresh_wellness(stored: Iterable[Wellness], listed: Iterable[Wellness], today: date) -> Refresh[Wellness]:
    known = set(stored)
    rows = {row.day: row if row.day < today else _without_fitness(row) for row in listed}
    return Refresh([row for row in rows.values() if row not in known])


def _without_fitness(row: Wellness) -> Wellness:
    # Today's figures count workouts that are only planned, and would pass for real ones after an outage.
    return replace(row, fitness=None, fatigue=None, fitness_load=None, fatigue_load=None)

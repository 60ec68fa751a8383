"""What was counted, and the athlete's own word on which recordings are one session."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from stridewatch.domain.ability.effort import Effort
from stridewatch.domain.core.days import EARLIEST, LATEST, Days
from stridewatch.domain.core.units import Units
from stridewatch.domain.errors import InputError
from stridewatch.domain.training.reconcile.overrides import after_merge, after_split
from stridewatch.domain.training.reconcile.sessions import Override, Reconciled, reconcile
from stridewatch.domain.training.recording import FROM_FILES, INTERVALS, STRAVA, Recording
from stridewatch.domain.training.session import Session
from stridewatch.storage.store import Store
from stridewatch.worker.accounts.lookup import stored_person
from stridewatch.worker.runtime import Runtime
from stridewatch.worker.sync.portrait import stored_efforts

COPIES_WITHIN_DAYS = 2

_Ruling = Callable[[Sequence[Override], Sequence[Recording], Sequence[Session]], Sequence[Override]]


@dataclass(frozen=True, slots=True)
class Counted:
    found: Reconciled
    units: Units
    efforts: Mapping[str, Effort | None] = field(default_factory=dict)  # by a session's first recording


def list_sessions(runtime: Runtime, athlete_id: str | None, first: date | None, last: date | None) -> Counted:
    if first and last and first > last:
        raise InputError(f"--from {first} is after --to {last}. Swap them.")
    person = stored_person(runtime, athlete_id)
    days = Days(first or EARLIEST, last or LATEST)
    return Counted(
        _during(person.store, days), person.athlete.units, stored_efforts(person.store, person.athlete, days)
    )


def merge_sessions(runtime: Runtime, athlete_id: str | None, refs: Sequence[str]) -> Counted:
    """Returns the sessions that those recordings now make."""
    return _overrule(runtime, athlete_id, refs, after_merge)


def split_sessions(runtime: Runtime, athlete_id: str | None, refs: Sequence[str]) -> Counted:
    """Returns the sessions that those recordings now make."""
    return _overrule(runtime, athlete_id, refs, after_split)


def _overrule(runtime: Runtime, athlete_id: str | None, refs: Sequence[str], ruling: _Ruling) -> Counted:
    person = stored_person(runtime, athlete_id)
    store = person.store
    with store.between_cycles():
        recordings = [_named(store, ref) for ref in dict.fromkeys(ref.strip(" ,") for ref in refs)]
        around = Days.spanning(recording.day for recording in recordings).padded(1)
        store.replace_overrides(ruling(store.overrides(), recordings, _during(store, around).sessions))
        sessions = _during(store, around).sessions
    named = {recording.ref for recording in recordings}
    touched = tuple(session for session in sessions if named.intersection(session.recordings))
    return Counted(Reconciled(touched, doubts=()), person.athlete.units)


def _during(store: Store, days: Days) -> Reconciled:
    return reconcile(store.pulled.recordings(days.padded(COPIES_WITHIN_DAYS)), store.overrides()).during(days)


def _named(store: Store, ref: str) -> Recording:
    """A bare id will do."""
    spellings = [ref, *(f"{provider}:{ref}" for provider in (INTERVALS, STRAVA, *FROM_FILES))]
    found = store.pulled.recordings_by_ref(spellings)
    if not found:
        raise InputError(f"No recording {ref!r} is stored. `stridewatch sessions` lists their names.")
    return found[0]

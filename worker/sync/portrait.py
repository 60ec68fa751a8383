"""Reading two years of runs is slow, so a cycle keeps their portrait until a recording or the day changes."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from uuid import uuid4

from stridewatch.domain.ability.effort import USUAL_WITHIN, Effort
from stridewatch.domain.ability.estimate import Logbook
from stridewatch.domain.ability.paces import Paces
from stridewatch.domain.ability.portrait import Portrait, logbook_of, portrait, portrayed_days
from stridewatch.domain.ability.racing import CalendarDays
from stridewatch.domain.core.days import Days
from stridewatch.domain.training.athlete import Athlete
from stridewatch.domain.training.evidence import YEAR, Evidence, started_by
from stridewatch.domain.training.reconcile.sessions import reconcile
from stridewatch.storage.pulled import PACES, PORTRAIT
from stridewatch.storage.store import Store


@dataclass(frozen=True, slots=True)
class Kept:
    basis: str  # whatever else it depends on
    portrait: Portrait
    stamp: str = ""  # it is new whenever the portrait is


def current_portrait(store: Store, athlete: Athlete, now: datetime, evidence: Evidence, keep: bool = False) -> Portrait:
    """Only a caller that holds the lock may `keep` it."""
    today = athlete.day_at(now)
    past = CalendarDays.of([event for event in evidence.events if event.day <= today], athlete.run_sports)
    settings = (sorted(athlete.run_sports), athlete.stubs_are_runs, athlete.first_weekday)
    basis = repr((today, len(evidence.recordings), sorted(past.races), sorted(past.workouts), settings))
    kept = store.state(PORTRAIT, Kept)
    if kept and kept.basis == basis:
        return kept.portrait

    logbook = stored_logbook(store, athlete, now, portrayed_days(today))
    fresh = portrait(logbook, athlete, today, store.state(PACES, Paces))
    if keep or store.keeps_its_portrait:
        store.save_state(PORTRAIT, Kept(basis, fresh, uuid4().hex))
        if fresh.paces:
            store.save_state(PACES, fresh.paces)
    return fresh


def stored_logbook(store: Store, athlete: Athlete, now: datetime | None, days: Days) -> Logbook:
    recordings = store.pulled.recordings(days.padded(1))
    sessions = reconcile(started_by(recordings, now, athlete) if now else recordings, store.overrides()).sessions
    return logbook_of(athlete, sessions, store.pulled.events(days))


def logbook_at_hand(store: Store, athlete: Athlete, now: datetime, days: Days) -> Logbook:
    """A process that answers many questions keeps it for as long as the stored portrait, which goes with any change."""
    kept = store.state(PORTRAIT, Kept)
    if not (kept and kept.stamp):
        return stored_logbook(store, athlete, now, days)
    held = _holder(kept.stamp, days)
    if not held:
        held.append(stored_logbook(store, athlete, now, days))
    return held[0]


@lru_cache(maxsize=2)
def _holder(_stamp: str, _days: Days) -> list[Logbook]:
    return []


def stored_efforts(store: Store, athlete: Athlete, days: Days) -> dict[str, Effort | None]:
    """A run is judged by those of a year before it, and the first ones of a history by those that follow."""
    logbook = stored_logbook(store, athlete, None, Days(days.first - YEAR, days.last + USUAL_WITHIN))
    return {one.run.ref: one.effort for one in logbook.during(days)}

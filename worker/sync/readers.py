"""The readers of the feeds. Each brings one stretch of days from its source into the store."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Protocol

from stridewatch.domain.core.days import DAY, Days
from stridewatch.domain.training.event import ABSENCES, WORKOUT, Event
from stridewatch.domain.training.evidence import YEAR
from stridewatch.domain.training.refresh import (
    SUDDENLY_EMPTY_FROM,
    refresh_events,
    refresh_recordings,
    refresh_wellness,
)
from stridewatch.providers.errors import Unavailable
from stridewatch.providers.intervals.client import NAME as INTERVALS_NAME
from stridewatch.providers.rows import BadRow
from stridewatch.storage.pulled import Pulled
from stridewatch.worker.sync.protocols import ActivitySource, NoteTarget, PlanSource, WellnessSource


class Reader(Protocol):
    def read(self, days: Days) -> list[BadRow]:
        """Returns the rows that could not be read. If the source fails, it raises and deletes nothing."""


@dataclass(frozen=True, slots=True)
class ActivityReader:
    source: ActivitySource
    provider: str  # as its recordings name it
    name: str  # as people do
    pulled: Pulled
    today: date
    trust_empty: bool

    def read(self, days: Days) -> list[BadRow]:
        listing = self.source.activities(days)
        if listing.bad_rows and not listing.items:
            raise Unavailable(f"{self.name} listed activities, but none of them could be read.")
        # After a flight east, a run can be dated tomorrow by the profile's zone.
        listed = [recording for recording in listing.items if recording.day in Days(days.first, days.last + DAY)]
        stored = self.pulled.recordings(days, self.provider)
        if not (listed or self.trust_empty):
            _refuse_sudden_emptiness(f"{self.name} lists no activities", len(stored))

        # One whose date was changed is stored outside these days.
        known = {recording.ref for recording in stored}
        stored += self.pulled.recordings_by_ref([one.ref for one in listed if one.ref not in known])
        refresh = refresh_recordings(stored, listed, is_whole=all(row.id for row in listing.bad_rows))
        unreadable = {f"{self.provider}:{row.id}" for row in listing.bad_rows}
        self.pulled.change_recordings(refresh.changed, set(refresh.gone) - unreadable, self.today)
        return [row for row in listing.bad_rows if row.start_local is None or row.start_local.date() in days]


@dataclass(frozen=True, slots=True)
class WellnessReader:
    source: WellnessSource
    pulled: Pulled
    today: date
    trust_empty: bool

    def read(self, days: Days) -> list[BadRow]:
        listing = self.source.wellness(days)
        listed = [row for row in listing.items if row.day in days]
        stored = self.pulled.wellness(days)
        if not (listed or self.trust_empty):
            listed_before = sum(not row.is_imported for row in stored)
            _refuse_sudden_emptiness(f"{INTERVALS_NAME} lists no wellness", listed_before)
        self.pulled.change_wellness(refresh_wellness(stored, listed, self.today).changed)
        return listing.bad_rows


@dataclass(frozen=True, slots=True)
class CalendarReader:
    plan: PlanSource
    notes: NoteTarget
    pulled: Pulled
    recent: Days  # they end today

    def read(self, days: Days) -> list[BadRow]:
        if self.recent.last in days:
            days = self._with_absences_and_the_year_ahead(days)
        listing = self.plan.events(days)
        if self.notes is not self.plan:
            listing.extend(self.notes.events(days))
        if listing.bad_rows and not listing.items and not any(row.id for row in listing.bad_rows):
            raise Unavailable(f"{INTERVALS_NAME} listed calendar entries, but none of them could be read.")
        listed = [event for event in listing.items if event.day in days]
        stored = [event for event in self.pulled.events(days) if event.day in days]
        if not (listed or listing.bad_rows) and self._one_is_still_there(stored, days):
            raise Unavailable(f"{INTERVALS_NAME} lists an empty calendar, although its entries are still there.")

        refresh = refresh_events(stored, listed, {row.id for row in listing.bad_rows})
        self.pulled.change_events([*refresh.changed, *self._stand_ins(listing.bad_rows, stored)], refresh.gone)
        return listing.bad_rows

    def _with_absences_and_the_year_ahead(self, days: Days) -> Days:
        """The list goes by start date, so it must reach back to any absence that still matters."""
        began = [event.day for event in self.pulled.events(self.recent) if event.category in ABSENCES]
        return Days(min([days.first, *began]), self.recent.last + YEAR)

    def _one_is_still_there(self, stored: Sequence[Event], days: Days) -> bool:
        """Asks for one of the athlete's own entries by its id."""
        witness = next((event for event in stored if event.note_key is None), None)
        if witness is None:
            return False
        found = self.plan.event(witness.id)
        return found is not None and found.day in days

    def _stand_ins(self, bad_rows: Sequence[BadRow], stored: Sequence[Event]) -> Iterator[Event]:
        """A coming entry that could not be read may be a run, so its week is a lower bound."""
        known = {event.id for event in stored}
        for row in bad_rows:
            if row.id and row.id not in known and row.start_local and row.start_local.date() >= self.recent.last:
                day = row.start_local.date()
                yield Event(row.id, WORKOUT, day, day, "Unreadable entry", sport="Run")


def _refuse_sudden_emptiness(what: str, number_stored: int) -> None:
    if number_stored >= SUDDENLY_EMPTY_FROM:
        raise Unavailable(
            f"{what} where there were {number_stored} before, so they were kept. "
            "If you deleted them, run `stridewatch sync --trust-empty`."
        )

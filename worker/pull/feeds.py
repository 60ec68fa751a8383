"""One stretch of one feed, from the provider into the store. Each reader returns the rows it could not read."""

from collections.abc import Sized
from dataclasses import dataclass
from datetime import date

from stridewatch.domain.core.days import DAY, Days
from stridewatch.domain.training.event import ABSENCES, WORKOUT, Event
from stridewatch.domain.training.evidence import YEAR, recent_days
from stridewatch.domain.training.recording import INTERVALS, Recording
from stridewatch.domain.training.refresh import (
    SUDDENLY_EMPTY_FROM,
    refresh_events,
    refresh_recordings,
    refresh_wellness,
)
from stridewatch.providers.errors import Unavailable
from stridewatch.providers.intervals.client import NAME
from stridewatch.providers.rows import BadRow, Listing
from stridewatch.worker.job import Job


@dataclass(frozen=True, slots=True)
class FeedReader:
    job: Job
    today: date
    trust_empty: bool

    def activities(self, days: Days) -> list[BadRow]:
        return self.keep_recordings(self.job.intervals.activities(days), days, INTERVALS, NAME)

    def keep_recordings(self, listing: Listing[Recording], days: Days, provider: str, name: str) -> list[BadRow]:
        pulled = self.job.store.pulled
        stored = pulled.recordings(days, provider)
        # After a flight east, a run can be dated tomorrow by the profile's zone.
        listed = [recording for recording in listing.items if recording.day in Days(days.first, days.last + DAY)]
        if listing.bad_rows and not listing.items:
            raise Unavailable(f"{name} listed activities, but none of them could be read.")
        self._refuse_sudden_emptiness(listed, stored, f"{name} lists no activities")
        known = {recording.ref for recording in stored}
        stored += pulled.recordings_by_ref([one.ref for one in listed if one.ref not in known])
        refresh = refresh_recordings(stored, listed, is_whole=all(row.id for row in listing.bad_rows))
        unreadable = {f"{provider}:{row.id}" for row in listing.bad_rows}
        pulled.change_recordings(refresh.changed, set(refresh.gone) - unreadable, self.today)
        return [row for row in listing.bad_rows if row.start_local is None or row.start_local.date() in days]

    def wellness(self, days: Days) -> list[BadRow]:
        listing, stored = self.job.intervals.wellness(days), self.job.store.pulled.wellness(days)
        listed = [row for row in listing.items if row.day in days]
        self._refuse_sudden_emptiness(listed, stored, f"{NAME} lists no wellness")
        self.job.store.pulled.change_wellness(refresh_wellness(stored, listed, self.today).changed)
        return listing.bad_rows

    def calendar(self, days: Days) -> list[BadRow]:
        pulled, calendar = self.job.store.pulled, self.job.calendar
        if self.today in days:
            # The list goes by start date, so it must reach back to any absence that still matters.
            recent = pulled.events(recent_days(self.job.athlete, self.today))
            days = Days(min([days.first, *(e.day for e in recent if e.category in ABSENCES)]), self.today + YEAR)
        listing = calendar.events(days)
        stored = [event for event in pulled.events(days) if event.day in days]
        listed = [event for event in listing.items if event.day in days]
        if listing.bad_rows and not listing.items and not any(row.id for row in listing.bad_rows):
            raise Unavailable(f"{NAME} listed calendar entries, but none of them could be read.")
        witness = next((event for event in stored if event.note_key is None), None)
        if witness and not (listed or listing.bad_rows) and (found := calendar.event(witness.id)) and found.day in days:
            raise Unavailable(f"{NAME} lists an empty calendar, although its entries are still there.")
        refresh = refresh_events(stored, listed, {row.id for row in listing.bad_rows})
        # One that could not be read may be a run, so its week is a lower bound.
        unreadable = [
            Event(row.id, WORKOUT, day, day, "Unreadable entry", sport="Run")
            for row in listing.bad_rows
            if row.id and row.start_local and (day := row.start_local.date()) >= self.today
            if all(event.id != row.id for event in stored)
        ]
        pulled.change_events([*refresh.changed, *unreadable], refresh.gone)
        return listing.bad_rows

    def _refuse_sudden_emptiness(self, listed: Sized, stored: Sized, what: str) -> None:
        if not len(listed) and len(stored) >= SUDDENLY_EMPTY_FROM and not self.trust_empty:
            raise Unavailable(
                f"{what} where there were {len(stored)} before, so they were kept. "
                "If you deleted them, run `stridewatch sync --trust-empty`."
            )

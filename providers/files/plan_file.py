"""The plan of an athlete without an account. It is their own file, which we only read."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path

from stridewatch.domain.core.days import ALWAYS, Days
from stridewatch.domain.core.units import Units
from stridewatch.domain.errors import InputError
from stridewatch.domain.plan.build.guide import Zones
from stridewatch.domain.plan.build.placed import dated_drafts
from stridewatch.domain.plan.reading import Hints
from stridewatch.domain.training.event import Event
from stridewatch.domain.workout.draft import Draft
from stridewatch.providers.errors import Refused, Unavailable
from stridewatch.providers.files.plans.read import read_plan_file
from stridewatch.providers.rows import Listing

_READ_ONLY = "Without an account the plan is a file. `stridewatch plan fix` repairs it."


@dataclass(frozen=True, slots=True)
class PlanFile:
    plan_path: Path | None
    race_date: date | None
    units: Units | None

    can_change_workouts = False

    def events(self, days: Days) -> Listing[Event]:
        try:
            drafts = self._drafts()
        except InputError as error:
            # The cure is a setting here, since a cycle has no options.
            raise Unavailable(
                str(error).replace("Say --units km or --units mi", "Set athlete.units to km or mi")
            ) from None
        return Listing([_as_event(draft) for draft in drafts if draft.day in days])

    def event(self, event_id: str) -> Event | None:
        return next((event for event in self.events(ALWAYS).items if event.id == event_id), None)

    def create_workout(self, draft: Draft) -> Event:
        raise Refused(_READ_ONLY)

    def update_workout(self, event_id: str, draft: Draft, present: Draft | None = None) -> Event:
        raise Refused(_READ_ONLY)

    def delete_event(self, event_id: str) -> None:
        raise Refused(_READ_ONLY)

    def _drafts(self) -> list[Draft]:
        if self.plan_path is None:
            return []
        written = read_plan_file(self.plan_path, Hints(units=self.units)).plan
        if not written.has_days or not (written.start or self.race_date):
            raise InputError(f"{self.plan_path} needs days, and either dates or the setting files.race_date.")
        return dated_drafts(written, None, self.race_date, Zones(written.units))


def _as_event(draft: Draft) -> Event:
    return Event(
        id=draft.external_id or "",
        category=draft.category,
        day=draft.day,
        last_day=draft.day,
        name=draft.name,
        description=draft.description,
        sport=draft.sport,
        distance_m=draft.distance_m,
        moving_s=draft.moving_s,
    )

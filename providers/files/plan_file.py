"""The plan of an athlete without an account. It is their own file, which we only read."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path

from stridewatch.domain.core.units import Units
from stridewatch.domain.errors import InputError
from stridewatch.domain.plan.build.guide import Zones
from stridewatch.domain.plan.build.placed import dated_drafts
from stridewatch.domain.plan.reading import Hints
from stridewatch.domain.plan.written import WrittenPlan
from stridewatch.domain.training.event import Event
from stridewatch.domain.workout.draft import Draft
from stridewatch.providers.errors import Unavailable
from stridewatch.providers.files.plans.read import read_plan_file


@dataclass(frozen=True, slots=True)
class PlanFile:
    plan_path: Path | None
    race_date: date | None
    units: Units | None

    def events(self) -> list[Event]:
        try:
            drafts = self._drafts()
        except InputError as error:
            # The cure is a setting here, since a cycle has no options.
            raise Unavailable(
                str(error).replace("Say --units km or --units mi", "Set athlete.units to km or mi")
            ) from None
        return [_as_event(draft) for draft in drafts]

    def needs_a_race_date(self) -> bool:
        """Whether its runs have days, but no dates."""
        written = self._written()
        return written is not None and written.has_days and not (written.start or self.race_date)

    def _written(self) -> WrittenPlan | None:
        return read_plan_file(self.plan_path, Hints(units=self.units)).plan if self.plan_path else None

    def _drafts(self) -> list[Draft]:
        written = self._written()
        if written is None:
            return []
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

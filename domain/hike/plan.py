"""A hike's plan is its timetable, with the weather and the walker's health where those are known."""

from dataclasses import dataclass

from stridewatch.domain.core.units import Units
from stridewatch.domain.health.level import Health
from stridewatch.domain.hike.timetable import Timetable
from stridewatch.domain.outdoors.exposure import AtTheTop, Threat, threats
from stridewatch.domain.outdoors.weather import Conditions

OFF_THE_TOP_MIN = 60  # before thunder


@dataclass(frozen=True, slots=True)
class HikePlan:
    table: Timetable
    units: Units
    weather: Conditions | None = None  # at the start, for the whole outing
    tops: tuple[AtTheTop, ...] = ()
    health: Health | None = None

    @property
    def threats(self) -> list[Threat]:
        return list(threats(self.weather, self.tops, self.units))

    @property
    def thunder_at(self) -> float | None:
        """It is in the timetable's minutes."""
        begins = next((threat.begins for threat in self.threats if threat.begins), None)
        return self.table.time_of(begins.time()) if begins else None

    @property
    def turnaround(self) -> float:
        if self.thunder_at is None:
            return self.table.turnaround
        return min(self.table.turnaround, self.thunder_at - OFF_THE_TOP_MIN)

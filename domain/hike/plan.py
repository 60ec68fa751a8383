"""A hike's plan is its timetable, with the weather and the walker's health where those are known."""

from dataclasses import dataclass

from stridewatch.domain.core.units import Units
from stridewatch.domain.health.level import Health
from stridewatch.domain.hike.timetable import Timetable
from stridewatch.domain.outdoors.exposure import AtTheTop, Threat, threats
from stridewatch.domain.outdoors.weather import Conditions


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

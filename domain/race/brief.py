"""What a strategy is made from."""

from dataclasses import dataclass
from datetime import date, time
from enum import StrEnum

from stridewatch.domain.core.units import Units
from stridewatch.domain.outdoors.course import Course, Station
from stridewatch.domain.outdoors.place import Place
from stridewatch.domain.outdoors.weather import Conditions
from stridewatch.domain.race.prediction import Prediction, is_trail
from stridewatch.domain.training.athlete import Level


class Style(StrEnum):
    EVEN = "even"
    NEGATIVE = "negative"
    POSITIVE = "positive"


@dataclass(frozen=True, slots=True)
class Setup:
    """What the athlete has said about one race. It is stored."""

    goals_s: tuple[int, ...] = ()
    style: Style = Style.EVEN
    start: time | None = None
    place: Place | None = None
    course: Course | None = None
    stations: tuple[Station, ...] = ()
    fuel: str = ""  # as rehearsed
    leg_m: float | None = None  # of a relay
    is_first_race: bool | None = None

    @property
    def main_goal_s(self) -> int | None:
        """The main goal is the B goal where several are given, and otherwise the only one."""
        if len(self.goals_s) > 1:
            return self.goals_s[1]
        return self.goals_s[0] if self.goals_s else None


@dataclass(frozen=True, slots=True)
class Form:
    """What the history says. Without an account there is none."""

    prediction: Prediction | None = None
    easy_s_per_km: float | None = None
    has_raced: bool = True
    has_raced_this_far: bool = True
    is_undertrained: bool = False
    health_is_open: bool = False
    health_advice: str = ""  # where running is ruled out


@dataclass(frozen=True, slots=True)
class RaceBrief:
    distance_m: float
    setup: Setup
    name: str = ""
    day: date | None = None
    level: Level = Level.INTERMEDIATE
    units: Units = Units.KM
    form: Form | None = None
    weather: Conditions | None = None
    climb_m: float = 0  # as its text states, where there is no course
    darkness_s: tuple[tuple[float, float], ...] = ()  # from the start

    @property
    def total_climb_m(self) -> float:
        return self.setup.course.climb_m if self.setup.course else self.climb_m

    @property
    def is_trail(self) -> bool:
        return is_trail(self.distance_m, self.total_climb_m)

    @property
    def stations(self) -> list[Station]:
        listed = self.setup.stations or (self.setup.course.stations if self.setup.course else ())
        return sorted(
            (station for station in listed if 200 < station.at_m < self.distance_m - 200), key=lambda s: s.at_m
        )

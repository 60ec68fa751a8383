"""A brief holds all that a race strategy is made from: the race, the athlete's wishes, their form and the weather."""

from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from enum import StrEnum

from stridewatch.domain.ability.prediction import Prediction
from stridewatch.domain.core.units import Units
from stridewatch.domain.outdoors.course import Course, Station
from stridewatch.domain.outdoors.exposure import AtTheTop, Threat, threats
from stridewatch.domain.outdoors.place import Place
from stridewatch.domain.outdoors.weather import Conditions
from stridewatch.domain.plan.week import is_trail
from stridewatch.domain.race.goal import main_goal_of
from stridewatch.domain.training.athlete import Level

SHORT_UP_TO_M = 10_100  # a 10K, even one that measures a little long
VERY_LONG_ABOVE_M = 30_000  # such a race is prepared for and paced like a marathon
SAME_DISTANCE_WITHIN = 0.005  # as a share, so that 21 km is a half marathon
AT_THE_LINE_M = 200  # a station this near the start or the finish is not one on the way


class Style(StrEnum):
    EVEN = "even"
    NEGATIVE = "negative"
    POSITIVE = "positive"


@dataclass(frozen=True, slots=True)
class Setup:
    """The athlete has said this about one race. It is stored."""

    goals_s: tuple[int, ...] = ()  # one goal, or A, B and perhaps C
    style: Style = Style.EVEN
    start: time | None = None
    place: Place | None = None
    course: Course | None = None
    stations: tuple[Station, ...] = ()
    fuel: str = ""  # as rehearsed
    leg_m: float | None = None  # the athlete's leg of a relay
    is_first_race: bool | None = None

    @property
    def main_goal_s(self) -> int | None:
        return main_goal_of(self.goals_s)


@dataclass(frozen=True, slots=True)
class Form:
    """The history says this about the athlete. Without an account there is no form."""

    prediction: Prediction | None = None
    easy_s_per_km: float | None = None
    has_raced: bool = True
    has_raced_this_far: bool = True
    is_undertrained: bool = False
    health_is_open: bool = False
    health_advice: str = ""  # given only where running is ruled out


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
    climb_m: float = 0  # as the event's text states it
    is_off_road: bool = False  # the calendar has it as a trail run
    darkness_s: tuple[tuple[float, float], ...] = ()  # each dusk and dawn, counted from the start
    zone: tzinfo | None = None  # of the place where it is run
    tops: tuple[AtTheTop, ...] = ()  # where a forecast was asked for

    @property
    def total_climb_m(self) -> float:
        """The organiser's figure outranks ours."""
        return self.climb_m or (self.setup.course.climb_m if self.setup.course else 0)

    @property
    def is_trail(self) -> bool:
        return is_trail(self.distance_m, self.total_climb_m)

    @property
    def lacks_its_climb(self) -> bool:
        """Taken as flat, a mountain ultra would get a time that is wrong by many hours."""
        return self.is_off_road and self.is_trail and not (self.total_climb_m or self.setup.course)

    @property
    def is_short(self) -> bool:
        return self.distance_m <= SHORT_UP_TO_M

    @property
    def is_very_long(self) -> bool:
        return self.distance_m > VERY_LONG_ABOVE_M

    @property
    def is_hot(self) -> bool:
        return self.weather is not None and self.weather.is_hot

    @property
    def threats(self) -> list[Threat]:
        return list(threats(self.weather, self.tops, self.units))

    @property
    def stations(self) -> list[Station]:
        """Returns the stations on the way, in order. The athlete's own list wins over the course's waypoints."""
        stations = self.setup.stations
        if not stations and self.setup.course:
            stations = tuple(station for station in self.setup.course.stations if station.is_aid)
        on_the_way = [station for station in stations if AT_THE_LINE_M < station.at_m < self.distance_m - AT_THE_LINE_M]
        return sorted(on_the_way, key=lambda station: station.at_m)

    @property
    def time_limit_s(self) -> float | None:
        """A station that the athlete has listed at the finish line gives it."""
        at_the_line = (one for one in self.setup.stations if one.at_m >= self.distance_m - AT_THE_LINE_M)
        return next((one.cutoff_s for one in at_the_line), None)

    def has_distance(self, standard_m: float) -> bool:
        return abs(self.distance_m / standard_m - 1) < SAME_DISTANCE_WITHIN

    def moment(self, time_s: float) -> datetime | None:
        """Says what the clocks at the race show at that time after the start, if its day and start are known."""
        if not (self.day and self.setup.start):
            return None
        start = datetime.combine(self.day, self.setup.start, self.zone or UTC)
        return (start.astimezone(UTC) + timedelta(seconds=time_s)).astimezone(start.tzinfo)

    def in_zone(self, zone: tzinfo) -> "RaceBrief":
        """A cut-off at a time of day stays at that time, even where the clocks change during the race."""
        if self.zone or not (self.day and self.setup.start):
            return replace(self, zone=zone)
        start = datetime.combine(self.day, self.setup.start, zone)

        def moved(station: Station) -> Station:
            if not (station.cutoff_s and station.is_cutoff_by_the_clock):
                return station
            closes = start + timedelta(seconds=station.cutoff_s)  # this adds on the wall clock
            return replace(station, cutoff_s=closes.timestamp() - start.timestamp())

        return replace(self, zone=zone, setup=replace(self.setup, stations=tuple(map(moved, self.setup.stations))))

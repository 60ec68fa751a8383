"""A route is cut into legs, and each is timed by Naismith's rule, with Langmuir's correction for descents."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, time
from itertools import accumulate, pairwise
from math import atan, ceil, degrees

from stridewatch.domain.outdoors.course import Course, Station, Top
from stridewatch.domain.outdoors.place import Place
from stridewatch.domain.outdoors.slopes import turns
from stridewatch.domain.outdoors.track import TOP_ABOVE_THE_START_M
from stridewatch.domain.outdoors.water import MILD_C

# Each kind of ground multiplies the time by its factor.
TERRAIN_FACTORS = {
    "road": 0.9,
    "path": 1.0,
    "trail": 1.0,
    "rough": 1.25,
    "snow": 1.5,
    "scramble": 1.6,
    "bushwhack": 1.6,
}
HARD_TERRAIN = ("scramble", "snow", "bushwhack")
UP_M_PER_MIN = 10  # Naismith: an hour for 600 m
DOWN_M_PER_MIN = 30  # Langmuir: 10 min for 300 m
GENTLE_DEGREES = 5  # from this angle on, a descent saves time
STEEP_DEGREES = 12  # beyond this angle, a descent costs time
NEARLY_STEEP_DEGREES = 9  # the rule times such a descent as a gain, although a little steeper it would be a loss
LEAST_SHARE_OF_FLAT_TIME = 0.5  # however much a descent saves
LIGHT_PACK_KG = 10
SLOWER_PER_KG = 0.02  # as a share of the time, for each kg more than a light pack

LONGEST_LEG_M = 3000
TURN_M = 100  # a top or a valley counts once the height has changed this much after it
WAYPOINT_CLEARANCE_M = 100  # a waypoint this near the start or the finish ends no leg
TURN_CLEARANCE_M = 200  # nor does a top or a valley this near to them, or to a waypoint


@dataclass(frozen=True, slots=True)
class Leg:
    name: str
    distance_m: float
    up_m: float
    down_m: float
    terrain: str = "path"
    water_at_end: bool = False
    exit_at_end: bool = False  # the route can be left there
    exit_by: str = ""  # how, as in "bus to the village"

    @property
    def is_hard(self) -> bool:
        return self.terrain in HARD_TERRAIN

    @property
    def angle(self) -> float:
        return degrees(atan((self.up_m + self.down_m) / self.distance_m)) if self.distance_m else 0


@dataclass(frozen=True, slots=True)
class Hike:
    """A hike is a route and the way that it is walked. One that is on the calendar is stored."""

    legs: tuple[Leg, ...]
    start: time
    sunset: time | None = None
    pace_kmh: float = 5
    fitness: float = 1  # a factor on the time
    pack_kg: float = 8
    break_min: float = 10  # for each hour of walking
    temp_c: float = MILD_C
    margin_min: float = 60  # of daylight, to be left at the finish
    sunrise: time | None = None
    place: Place | None = None
    tops: tuple[Top, ...] = ()
    finish: Place | None = None
    day: date | None = None

    @property
    def distance_m(self) -> float:
        return sum(leg.distance_m for leg in self.legs)

    @property
    def up_m(self) -> float:
        return sum(leg.up_m for leg in self.legs)

    @property
    def highest(self) -> tuple[Leg, float, float]:
        """Returns the leg that ends highest, the distance to its end, and how far that is above the start."""
        distances_m = accumulate(leg.distance_m for leg in self.legs)
        rises_m = accumulate(leg.up_m - leg.down_m for leg in self.legs)
        return max(zip(self.legs, distances_m, rises_m, strict=True), key=lambda point: point[-1])

    def moving_min(self, leg: Leg, as_if_steep: bool = False) -> float:
        flat_min = 60 * leg.distance_m / 1000 / self.pace_kmh
        walking_min = flat_min + leg.up_m / UP_M_PER_MIN
        if as_if_steep or leg.angle > STEEP_DEGREES:
            walking_min += leg.down_m / DOWN_M_PER_MIN
        elif leg.angle >= GENTLE_DEGREES:
            walking_min -= leg.down_m / DOWN_M_PER_MIN
        walking_min = max(walking_min, LEAST_SHARE_OF_FLAT_TIME * flat_min)
        pack_factor = 1 + SLOWER_PER_KG * max(0, self.pack_kg - LIGHT_PACK_KG)
        return walking_min * TERRAIN_FACTORS[leg.terrain] * self.fitness * pack_factor

    def careful_min(self, leg: Leg, backwards: bool = False) -> float:
        """Few walkers make the rule's gain on a descent, so what safety rests on is timed without it. Breaks count."""
        if backwards:
            leg = replace(leg, up_m=leg.down_m, down_m=leg.up_m)
        if leg.angle >= NEARLY_STEEP_DEGREES:
            return self.with_breaks_min(self.moving_min(leg, as_if_steep=True))
        return self.with_breaks_min(self.moving_min(replace(leg, down_m=0)))

    def with_breaks_min(self, moving_min: float) -> float:
        return moving_min * (1 + self.break_min / 60)


def with_its_top(hike: Hike) -> Hike:
    """A table of legs has no heights, but with that of the start it gives one for the forecast up high."""
    leg, at_m, rise_m = hike.highest
    if hike.place is None or hike.place.height_m is None or rise_m < TOP_ABOVE_THE_START_M:
        return hike
    above_the_start = replace(hike.place, height_m=round(hike.place.height_m + rise_m))
    return replace(hike, tops=(Top(at_m, above_the_start, leg.name),))


def legs_of(course: Course, terrain: str) -> tuple[Leg, ...]:
    """Cuts a course at its waypoints, at its tops and valleys, and every few kilometres."""
    waypoints: dict[float, list[Station]] = {}
    for station in course.stations:
        if WAYPOINT_CLEARANCE_M < station.at_m < course.distance_m - WAYPOINT_CLEARANCE_M:
            same_spot_m = next((at_m for at_m in waypoints if abs(at_m - station.at_m) < WAYPOINT_CLEARANCE_M), None)
            waypoints.setdefault(same_spot_m or station.at_m, []).append(station)
    fixed_m = [0, *waypoints, course.distance_m]
    turns_m = [index * course.spacing_m for index in turns(course, TURN_M)]
    clear_m = [at_m for at_m in turns_m if all(abs(at_m - other_m) > TURN_CLEARANCE_M for other_m in fixed_m)]
    cuts_m = _with_long_gaps_divided(sorted({*fixed_m, *clear_m}))

    legs = []
    for number, (from_m, to_m) in enumerate(pairwise(cuts_m), 1):
        here = waypoints.get(to_m, [])
        is_a_top = any(abs(top.at_m - to_m) <= TURN_CLEARANCE_M for top in course.tops)
        up_m, down_m = course.climb_between(from_m, to_m)
        by_number = f"Leg {number}, to the top" if is_a_top else f"Leg {number}"
        leg = Leg(
            name=here[0].name if here else by_number,
            distance_m=to_m - from_m,
            up_m=up_m,
            down_m=down_m,
            terrain=terrain,
            water_at_end=any(station.has_water for station in here),
            exit_at_end=any(station.is_exit for station in here),
        )
        legs.append(leg)
    return tuple(legs)


def _with_long_gaps_divided(marks_m: Sequence[float]) -> list[float]:
    cuts_m = [0.0]
    for from_m, to_m in pairwise(marks_m):
        gap_m = to_m - from_m
        parts = ceil(gap_m / LONGEST_LEG_M)
        cuts_m.extend(from_m + gap_m * part / parts for part in range(1, parts))
        cuts_m.append(to_m)
    return cuts_m

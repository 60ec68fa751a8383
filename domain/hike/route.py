"""A route as legs, and how long each takes: Naismith's rule, with Langmuir's correction for descents."""

from dataclasses import dataclass
from datetime import time
from itertools import pairwise
from math import atan, ceil, degrees

from stridewatch.domain.outdoors.course import Course
from stridewatch.domain.outdoors.place import Place

TERRAIN = {"road": 0.9, "path": 1.0, "trail": 1.0, "rough": 1.25, "snow": 1.5, "scramble": 1.6, "bushwhack": 1.6}
TURN_M, LONGEST_LEG_M = 100, 3000
UP_M_PER_MIN, DOWN_M_PER_MIN = 10, 30
GENTLE_DEGREES, STEEP_DEGREES = 5, 12  # between them a descent saves time; beyond, it costs time


@dataclass(frozen=True, slots=True)
class Leg:
    name: str
    distance_m: float
    up_m: float
    down_m: float
    terrain: str = "path"
    water_at_end: bool = False

    @property
    def angle(self) -> float:
        return degrees(atan((self.up_m + self.down_m) / self.distance_m)) if self.distance_m else 0


@dataclass(frozen=True, slots=True)
class Hike:
    """It is stored, for a hike on the calendar."""

    legs: tuple[Leg, ...]
    start: time
    sunset: time | None = None
    pace_kmh: float = 5
    fitness: float = 1
    pack_kg: float = 8
    break_min: float = 10
    temp_c: float = 18
    margin_min: float = 60
    sunrise: time | None = None
    place: Place | None = None

    @property
    def distance_m(self) -> float:
        return sum(leg.distance_m for leg in self.legs)

    @property
    def up_m(self) -> float:
        return sum(leg.up_m for leg in self.legs)

    def moving_min(self, leg: Leg, as_if_steep: bool = False) -> float:
        flat = 60 * leg.distance_m / 1000 / self.pace_kmh
        is_steep = as_if_steep or leg.angle > STEEP_DEGREES
        descent = leg.down_m / DOWN_M_PER_MIN * (1 if is_steep else -1 if leg.angle >= GENTLE_DEGREES else 0)
        base = max(flat + leg.up_m / UP_M_PER_MIN + descent, flat / 2)
        return base * TERRAIN[leg.terrain] * self.fitness * (1 + 0.02 * max(0, self.pack_kg - 10))


def legs_of(course: Course, terrain: str) -> tuple[Leg, ...]:
    """Cut at waypoints, at tops and valleys, and every few kilometres."""
    named = {station.at_m: station.name for station in course.stations if 100 < station.at_m < course.distance_m - 100}
    turns = [
        at_m for at_m in _turns(course) if all(abs(at_m - other) > 200 for other in (0, course.distance_m, *named))
    ]
    cuts = [0.0]
    for from_m, to_m in pairwise(sorted({0, *turns, *named, course.distance_m})):
        parts = ceil((to_m - from_m) / LONGEST_LEG_M)
        cuts += [*(from_m + (to_m - from_m) * part / parts for part in range(1, parts)), to_m]
    return tuple(
        Leg(named.get(to_m, f"Leg {number}"), to_m - from_m, *course.climb_between(from_m, to_m), terrain)
        for number, (from_m, to_m) in enumerate(pairwise(cuts), 1)
    )


def _turns(course: Course) -> list[float]:
    heights, turns, extreme, direction = course.heights, [], 0, 0
    for index, height in enumerate(heights):
        change = height - heights[extreme]
        if change * direction > 0:
            extreme = index
        elif abs(change) >= TURN_M:
            turns += [extreme * course.spacing_m] if direction else []
            extreme, direction = index, 1 if change > 0 else -1
    return turns

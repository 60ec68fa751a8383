"""Fuel steps say what to eat and drink, and when. They are general guidance (ACSM 2016, ISSN 2019), and not a diet."""

import re
from dataclasses import dataclass
from math import ceil

from stridewatch.domain.race.brief import RaceBrief
from stridewatch.domain.race.pacing import Clock
from stridewatch.domain.workout.race_name import HALF_MARATHON_M

NEEDS_FUEL_ABOVE_S = 90 * 60
GEL_G = 25  # of carbohydrate
MOST_G_PER_H = 90  # the top of the guidance, whatever was rehearsed
FIRST_GEL_S = 40 * 60
GEL_EVERY_S = 45 * 60
NO_FUEL_IN_LAST_S = 15 * 60
ONE_GEL_HALF_UP_TO_S = 2 * 3600  # a slower half marathon is fuelled like a marathon
ONE_GEL_AT_M = 10_000
HOURLY_FOOD_ABOVE_S = 4 * 3600  # on trails

NEEDS_WATER_ABOVE_S = 75 * 60
NEEDS_WATER_ABOVE_M = 20_000  # however fast it is run
WATER_EVERY_M = 4000
LONG_RACE_WATER_EVERY_M = 5000
LONG_RACE_WATER_ABOVE_M = 25_000
NO_WATER_IN_LAST_M = 1000

NEARBY_M = 1500  # a step moves to a station that is this near

_WATER = "water"
# It matches "60 g/h", "70 grams per hour" and "2 gels an hour".
_RATE = re.compile(r"(?P<amount>\d{1,3}) ?(?P<unit>g|grams?|gels?) ?(?:/|per|an?) ?h", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class FuelStep:
    at_s: int
    at_m: float
    what: str
    is_water: bool = False


def fuel_steps(brief: RaceBrief, clock: Clock) -> list[FuelStep]:
    if brief.is_trail and clock.total_s > HOURLY_FOOD_ABOVE_S:
        return _hourly_food(brief, clock)
    if brief.is_short:
        return []
    # Two steps that have moved to the same station become one.
    steps = dict.fromkeys(_water_steps(brief, clock) + _gel_steps(brief, clock))
    return sorted(steps, key=lambda step: step.at_s)


def gel_interval_s(rehearsed: str) -> int:
    """Returns the time between gels, in whole minutes. A rehearsed rate, such as "60 g/h", can only shorten it."""
    rate = _RATE.search(rehearsed)
    if rate is None:
        return GEL_EVERY_S
    g_per_h = int(rate["amount"])
    if rate["unit"].lower().startswith("gel"):
        g_per_h *= GEL_G
    g_per_h = min(MOST_G_PER_H, max(1, g_per_h))
    interval_min = ceil(60 * GEL_G / g_per_h)
    return min(GEL_EVERY_S, 60 * interval_min)


def _hourly_food(brief: RaceBrief, clock: Clock) -> list[FuelStep]:
    food = _with_reminder("30 to 50 g of carbohydrate", brief)
    times_s = range(3600, round(clock.total_s) - NO_FUEL_IN_LAST_S, 3600)
    return [FuelStep(at_s, clock.place_at(at_s), food) for at_s in times_s]


def _water_steps(brief: RaceBrief, clock: Clock) -> list[FuelStep]:
    if clock.total_s <= NEEDS_WATER_ABOVE_S and brief.distance_m <= NEEDS_WATER_ABOVE_M:
        return []
    every_m = LONG_RACE_WATER_EVERY_M if brief.distance_m > LONG_RACE_WATER_ABOVE_M else WATER_EVERY_M
    if brief.is_hot:
        every_m //= 2
    places_m = range(every_m, round(brief.distance_m) - NO_WATER_IN_LAST_M, every_m)
    return [_step_near(brief, clock, _WATER, at_m) for at_m in places_m]


def _gel_steps(brief: RaceBrief, clock: Clock) -> list[FuelStep]:
    if clock.total_s <= NEEDS_FUEL_ABOVE_S:
        return []
    gel = _with_reminder(f"gel ({GEL_G} g)", brief)
    if brief.has_distance(HALF_MARATHON_M) and clock.total_s <= ONE_GEL_HALF_UP_TO_S:
        return [_step_near(brief, clock, gel, ONE_GEL_AT_M)]
    latest_s = round(clock.total_s) - NO_FUEL_IN_LAST_S
    times_s = range(FIRST_GEL_S, latest_s + 1, gel_interval_s(brief.setup.fuel))
    return [_step_near(brief, clock, gel, clock.place_at(at_s), at_s) for at_s in times_s]


def _step_near(brief: RaceBrief, clock: Clock, what: str, at_m: float, at_s: int | None = None) -> FuelStep:
    """Puts a step at that point, or at a station nearby. A step that moves takes the station's time too."""
    nearest = min(brief.stations, key=lambda station: abs(station.at_m - at_m), default=None)
    if nearest and abs(nearest.at_m - at_m) <= NEARBY_M:
        at_m = nearest.at_m
        at_s = None
    if at_s is None:
        at_s = round(clock.at(at_m))
    return FuelStep(at_s, at_m, what, is_water=what == _WATER)


def _with_reminder(food: str, brief: RaceBrief) -> str:
    return food if brief.setup.fuel else f"{food}, needs rehearsal"

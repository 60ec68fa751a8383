"""What to eat and drink, and when. General guidance from ACSM 2016 and ISSN 2019, and not a diet."""

import re
from dataclasses import dataclass
from math import ceil

from stridewatch.domain.race.brief import RaceBrief
from stridewatch.domain.race.pacing import Clock
from stridewatch.domain.workout.title import HALF_MARATHON_M

GEL_G, FIRST_GEL_S, GEL_EVERY_S, NO_GEL_IN_LAST_S = 25, 40 * 60, 45 * 60, 15 * 60
NEEDS_FUEL_ABOVE_S, NEEDS_WATER_ABOVE_S = 90 * 60, 75 * 60
NEARBY_M = 1500


@dataclass(frozen=True, slots=True)
class FuelStep:
    at_s: int
    at_m: float
    what: str
    is_water: bool = False


def gel_interval_s(rehearsed: str) -> int:
    """Shorter for a rehearsed rate such as "60 g/h", up to 90 g/h."""
    rate = re.search(r"(\d{1,3}) ?(g|grams?|gels?) ?(?:/|per|an?) ?h", rehearsed, re.IGNORECASE)
    grams = int(rate[1]) * (GEL_G if rate[2].lower().startswith("gel") else 1) if rate else 1
    return min(GEL_EVERY_S, 60 * ceil(60 * GEL_G / min(90, max(1, grams))))


def fuel_steps(brief: RaceBrief, clock: Clock) -> list[FuelStep]:
    distance_m, total_s = brief.distance_m, clock.total_s
    is_half, unrehearsed = (
        abs(distance_m / HALF_MARATHON_M - 1) < 0.005,
        "" if brief.setup.fuel else ", needs rehearsal",
    )
    if brief.is_trail and total_s > 4 * 3600:
        hours = range(3600, round(total_s) - NO_GEL_IN_LAST_S, 3600)
        return [FuelStep(at_s, clock.place_at(at_s), f"30 to 50 g of carbohydrate{unrehearsed}") for at_s in hours]

    def step(at_m: float, what: str, at_s: int | None = None) -> FuelStep:
        near = min(
            (station.at_m for station in brief.stations), key=lambda station_m: abs(station_m - at_m), default=None
        )
        if near is not None and abs(near - at_m) <= NEARBY_M:
            at_m, at_s = near, None
        return FuelStep(round(clock.at(at_m)) if at_s is None else at_s, at_m, what, what == "water")

    steps, gel = [], f"gel ({GEL_G} g){unrehearsed}"
    if distance_m > 10_100 and (total_s > NEEDS_WATER_ABOVE_S or distance_m > 20_000):
        every_m = (5000 if distance_m > 25_000 else 4000) // (2 if brief.weather and brief.weather.is_hot else 1)
        steps += [step(at_m, "water") for at_m in range(every_m, round(distance_m) - 1000, every_m)]
    if distance_m > 10_100 and total_s > (7200 if is_half else NEEDS_FUEL_ABOVE_S):
        times = range(FIRST_GEL_S, round(total_s) - NO_GEL_IN_LAST_S + 1, gel_interval_s(brief.setup.fuel))
        steps += [step(clock.place_at(at_s), gel, at_s) for at_s in times]
    elif is_half and total_s > NEEDS_FUEL_ABOVE_S:
        steps.append(step(10_000, gel))
    return sorted(dict.fromkeys(steps), key=lambda one: one.at_s)

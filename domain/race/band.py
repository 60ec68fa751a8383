"""Gives the marks of a pace band, which is worn on the wrist."""

from dataclasses import dataclass
from math import ceil

from stridewatch.domain.race.arrivals import arrivals
from stridewatch.domain.race.hills import hills
from stridewatch.domain.race.strategy import Strategy

MOST_MARKS = 45  # a marathon still has a mark at every kilometre
SHORTEST_LAST_STEP = 0.01  # as a share of a step: a mark any closer to the finish would repeat it


@dataclass(frozen=True, slots=True)
class Mark:
    at_m: float
    at_s: int
    has_fuel: bool = False  # this is the nearest mark to a serving
    is_uphill: bool = False  # a hill that matters takes up most of the way to this mark, or most of it lies there
    cutoff_s: float | None = None
    name: str = ""


def even_marks(plan: Strategy) -> list[Mark]:
    """There is one for each kilometre or mile, or for every few in an ultra. The last is the finish."""
    if plan.clock is None:
        return []
    distance_m = plan.brief.distance_m
    unit_m = plan.brief.units.metres
    step_m = unit_m * ceil(distance_m / unit_m / MOST_MARKS)
    steps = ceil(distance_m / step_m - SHORTEST_LAST_STEP)
    places_m = [*(step * step_m for step in range(1, steps)), distance_m]
    fuel_m = {min(places_m, key=lambda at_m: abs(at_m - serving.at_m)) for serving in plan.servings}
    climbs = [hill.slope for hill in hills(plan) if hill.slope.rise_m > 0]

    def is_uphill(at_m: float) -> bool:
        shared_m = ((min(at_m, one.to_m) - max(at_m - step_m, one.from_m), one) for one in climbs)
        return any(2 * length_m >= min(step_m, one.length_m) for length_m, one in shared_m)

    return [Mark(at_m, plan.time_at(at_m), at_m in fuel_m, is_uphill(at_m)) for at_m in places_m]


def marks_to_wear(plan: Strategy) -> list[Mark]:
    """A trail has no kilometre signs, so there its stations are the marks."""
    if plan.clock and plan.brief.is_trail and 0 < len(plan.brief.stations) < MOST_MARKS:
        stations = [arrival.station for arrival in arrivals(plan)]
        return [Mark(one.at_m, plan.time_at(one.at_m), cutoff_s=one.cutoff_s, name=one.name) for one in stations]
    return even_marks(plan)

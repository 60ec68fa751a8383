"""Says what the runner takes from the start, and what the crew hands over wherever they meet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from stridewatch.domain.race.arrivals import Arrival, arrivals
from stridewatch.domain.race.fuel import ANY_FOOD
from stridewatch.domain.race.fuel_words import packed
from stridewatch.domain.race.strategy import Strategy


@dataclass(frozen=True, slots=True)
class HandOver:
    at_m: float  # 0 for the start
    things: tuple[str, ...]  # they last until the next meeting


def hand_overs(plan: Strategy) -> list[HandOver]:
    """Where no station is marked for the crew, they may be at any."""
    if plan.clock is None:
        return []
    is_any_marked = any(station.has_crew for station in plan.brief.stations)
    spans: list[list[Arrival]] = [[]]
    for arrival in arrivals(plan):
        spans[-1].append(arrival)
        if plan.brief.stations and (arrival.station.has_crew or not is_any_marked):
            spans.append([])

    found = []
    nights_begun = 0
    for legs in filter(None, spans):
        things = list(_supplies(plan, legs))
        if plan.brief.is_trail and any(leg.in_the_dark for leg in legs):
            nights = sum(dusk_s < legs[-1].late_s for dusk_s, _ in plan.brief.darkness_s)
            if nights > nights_begun:
                things.append("headlamp, with a fresh battery" if nights_begun else "headlamp and spare battery")
            nights_begun = nights
        if any(one.is_cold and legs[0].from_m < one.top.at_m <= legs[-1].station.at_m for one in plan.brief.tops):
            things.append("warm layers for the top")
        found.append(HandOver(legs[0].from_m, tuple(things)))
    return found


def _supplies(plan: Strategy, legs: Sequence[Arrival]) -> Iterator[str]:
    """Food is for all the legs. Water is for the first, since each station has more."""
    servings = [step for leg in legs for step in leg.servings]
    if servings:
        is_any_food = any(step.product and step.product.name == ANY_FOOD for step in servings)
        yield f"{packed(servings)} of {ANY_FOOD}" if is_any_food else packed(servings)
    if plan.brief.is_trail and plan.brief.stations:
        yield f"water, {legs[0].water_text}"

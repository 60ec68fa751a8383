"""An arrival says when the runner reaches a station, and what the leg before it takes."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from stridewatch.domain.ability.trail import TRAIL_RANGE
from stridewatch.domain.core.wording import duration
from stridewatch.domain.outdoors.course import Station
from stridewatch.domain.outdoors.water import MILD_C, RESERVE_L, litres
from stridewatch.domain.race.brief import RaceBrief
from stridewatch.domain.race.fade import window_s
from stridewatch.domain.race.fuel import FuelStep
from stridewatch.domain.race.strategy import Strategy

MOST_CARRIED_L = 3.0
ROAD_RANGE = (0.97, 1.1)  # a good day and a slow one, as shares of the time; a convention


@dataclass(frozen=True, slots=True)
class Arrival:
    """The climb, the water, the fuel and the darkness are those of the leg that ends at this station."""

    station: Station
    from_m: float
    climb_m: float | None
    time_s: float | None
    leg_s: float = 0  # on the move
    early_s: float = 0  # on a good day
    late_s: float = 0  # on a slow one
    stop_s: float = 0
    carry_l: float = 0
    servings: tuple[FuelStep, ...] = ()
    in_the_dark: bool = False  # on any day from a good one to a slow one
    ends_in_the_dark: bool = False  # at some time in the window
    window_s: tuple[float, float] | None = None  # for the crew, on a day that goes to plan

    @property
    def margin_s(self) -> float | None:
        if self.station.cutoff_s and self.time_s:
            return self.station.cutoff_s - self.time_s
        return None

    @property
    def water_text(self) -> str:
        return f"{self.carry_l:.1f} L" if self.carry_l <= MOST_CARRIED_L else f"{MOST_CARRIED_L:g} L and a refill"

    @property
    def cutoff_text(self) -> str:
        if self.margin_s is None:
            return ""
        if self.margin_s < 0:
            return f"{duration(max(60, -self.margin_s))} OVER the cut-off"
        inside = f"{duration(self.margin_s)} inside the cut-off"
        is_tight = self.late_s > (self.station.cutoff_s or 0)
        return f"{inside}; a slow day misses it" if is_tight else inside


def day_range(brief: RaceBrief) -> tuple[float, float]:
    return TRAIL_RANGE if brief.is_trail else ROAD_RANGE


def arrivals(plan: Strategy) -> Iterator[Arrival]:
    """The last is the finish. Without stations, the ends of the card's segments stand in for them."""
    brief = plan.brief
    stations = {station.at_m: station for station in brief.stations}
    if not stations:
        stations = {segment.stretch.to_m: Station("", segment.stretch.to_m) for segment in plan.segments}
    stations[brief.distance_m] = Station("Finish", brief.distance_m, cutoff_s=brief.time_limit_s)
    for from_m, to_m in pairwise([0, *stations]):
        yield _arrival(plan, from_m, stations[to_m])


def _arrival(plan: Strategy, from_m: float, station: Station) -> Arrival:
    brief, clock, course = plan.brief, plan.clock, plan.brief.setup.course
    climb_m = course.climb_between(from_m, station.at_m)[0] if course and course.has_heights else None
    if clock is None:
        return Arrival(station, from_m, climb_m, time_s=None)

    left_s, time_s = plan.time_at(from_m), plan.time_at(station.at_m)
    fast_share, slow_share = day_range(brief)
    earliest_start_s = fast_share * left_s
    from_s, until_s = window_s(clock.forecast_at(station.at_m), clock.total_s, brief.is_trail and climb_m is None)
    late_s = max(slow_share * time_s, until_s)
    leg_s = clock.moving_s(station.at_m) - clock.moving_s(from_m)
    temp_c = brief.weather.temp_c if brief.weather else MILD_C
    return Arrival(
        station=station,
        from_m=from_m,
        climb_m=climb_m,
        time_s=time_s,
        leg_s=leg_s,
        early_s=min(fast_share * time_s, from_s),
        late_s=late_s,
        stop_s=clock.stops_s.get(station.at_m, 0),
        window_s=(min(from_s, time_s), max(until_s, time_s)),  # a runner who keeps to the plan is not missed
        carry_l=litres(leg_s, climb_m or 0, temp_c) + RESERVE_L,
        servings=tuple(step for step in plan.servings if left_s < step.at_s <= time_s),
        in_the_dark=_is_dark_between(earliest_start_s, late_s, brief),
        ends_in_the_dark=_is_dark_between(from_s, until_s, brief),
    )


def _is_dark_between(from_s: float, until_s: float, brief: RaceBrief) -> bool:
    return any(dusk_s < until_s and from_s < dawn_s for dusk_s, dawn_s in brief.darkness_s)

"""An arrival says when the runner reaches a station, and what the leg before it takes."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from stridewatch.domain.ability.trail import TRAIL_RANGE
from stridewatch.domain.core.wording import duration
from stridewatch.domain.outdoors.course import Station
from stridewatch.domain.outdoors.water import MILD_C, RESERVE_L, litres
from stridewatch.domain.race.brief import AT_THE_LINE_M, RaceBrief
from stridewatch.domain.race.fade import window_s
from stridewatch.domain.race.pacing import stop_s
from stridewatch.domain.race.strategy import Strategy

ROAD_RANGE = (0.97, 1.1)  # a good day and a slow one, as shares of the time; a convention


@dataclass(frozen=True, slots=True)
class Arrival:
    """The climb, the water to carry and the darkness are those of the leg that ends at this station."""

    station: Station
    climb_m: float | None
    time_s: float | None
    early_s: float = 0
    late_s: float = 0
    stop_s: float = 0
    carry_l: float = 0
    in_the_dark: bool = False
    window_s: tuple[float, float] | None = None  # for the crew, on a day that goes to plan

    @property
    def margin_s(self) -> float | None:
        if self.station.cutoff_s and self.time_s:
            return self.station.cutoff_s - self.time_s
        return None

    @property
    def cutoff_text(self) -> str:
        if self.margin_s is None:
            return ""
        if self.margin_s < 0:
            return f"{duration(-self.margin_s)} OVER the cut-off"
        inside = f"{duration(self.margin_s)} inside the cut-off"
        is_tight = self.late_s > (self.station.cutoff_s or 0)
        return f"{inside}, but OVER it on a slow day" if is_tight else inside


def arrivals(plan: Strategy) -> Iterator[Arrival]:
    brief = plan.brief
    stations = {station.at_m: station for station in brief.stations}
    finish = _finish(brief)
    if brief.is_trail or finish.cutoff_s:
        stations[brief.distance_m] = finish
    marks_m = [segment.stretch.to_m for segment in plan.segments] if brief.is_trail else sorted(stations)
    for from_m, to_m in pairwise([0, *marks_m]):
        yield _arrival(plan, from_m, stations.get(to_m) or Station("", to_m, stop_s=0))


def _finish(brief: RaceBrief) -> Station:
    """A station that the athlete has listed at the finish line gives the race its cut-off."""
    at_the_line = [station for station in brief.setup.stations if station.at_m >= brief.distance_m - AT_THE_LINE_M]
    cutoff_s = at_the_line[0].cutoff_s if at_the_line else None
    return Station("Finish", brief.distance_m, cutoff_s=cutoff_s, stop_s=0)


def _arrival(plan: Strategy, from_m: float, station: Station) -> Arrival:
    brief, clock, course = plan.brief, plan.clock, plan.brief.setup.course
    climb_m = course.climb_between(from_m, station.at_m)[0] if course and course.has_heights else None
    if clock is None:
        return Arrival(station, climb_m, time_s=None)

    left_s, time_s = plan.time_at(from_m), plan.time_at(station.at_m)
    fast_share, slow_share = TRAIL_RANGE if brief.is_trail else ROAD_RANGE
    earliest_start_s = fast_share * left_s
    from_s, until_s = window_s(clock.forecast_at(station.at_m), clock.total_s, brief.is_trail and climb_m is None)
    late_s = max(slow_share * time_s, until_s)
    temp_c = brief.weather.temp_c if brief.weather else MILD_C
    return Arrival(
        station=station,
        climb_m=climb_m,
        time_s=time_s,
        early_s=fast_share * time_s,
        late_s=late_s,
        stop_s=stop_s(station.stop_s, brief) if brief.is_trail else 0,
        window_s=(min(from_s, time_s), max(until_s, time_s)),  # a runner who keeps to the plan is not missed
        carry_l=litres(time_s - left_s, climb_m or 0, temp_c) + RESERVE_L,
        in_the_dark=any(dusk_s < late_s and earliest_start_s < dawn_s for dusk_s, dawn_s in brief.darkness_s),
    )

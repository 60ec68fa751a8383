"""An arrival says when the runner reaches a station of a trail race, and what the leg before it takes."""

from collections.abc import Iterator
from dataclasses import dataclass

from stridewatch.domain.ability.trail import TRAIL_RANGE
from stridewatch.domain.core.wording import duration
from stridewatch.domain.outdoors.course import Station
from stridewatch.domain.outdoors.water import MILD_C, RESERVE_L, litres
from stridewatch.domain.race.brief import AT_THE_LINE_M, RaceBrief
from stridewatch.domain.race.pacing import stop_s
from stridewatch.domain.race.strategy import Segment, Strategy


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
    stations[brief.distance_m] = _finish(brief)
    for segment in plan.segments:
        to_m = segment.stretch.to_m
        station = stations.get(to_m) or Station("", to_m, stop_s=0)
        yield _arrival(brief, segment, station)


def _finish(brief: RaceBrief) -> Station:
    """A station that the athlete has listed at the finish line gives the race its cut-off."""
    at_the_line = [station for station in brief.setup.stations if station.at_m >= brief.distance_m - AT_THE_LINE_M]
    cutoff_s = at_the_line[0].cutoff_s if at_the_line else None
    return Station("Finish", brief.distance_m, cutoff_s=cutoff_s, stop_s=0)


def _arrival(brief: RaceBrief, segment: Segment, station: Station) -> Arrival:
    climb_m = None
    if course := brief.setup.course:
        climb_m, _ = course.climb_between(segment.stretch.from_m, segment.stretch.to_m)
    if segment.total_s is None or segment.split_s is None:
        return Arrival(station, climb_m, time_s=None)

    fast_share, slow_share = TRAIL_RANGE
    earliest_start_s = fast_share * (segment.total_s - segment.split_s)
    late_s = slow_share * segment.total_s
    temp_c = brief.weather.temp_c if brief.weather else MILD_C
    return Arrival(
        station=station,
        climb_m=climb_m,
        time_s=segment.total_s,
        early_s=fast_share * segment.total_s,
        late_s=late_s,
        stop_s=stop_s(station.stop_s, brief),
        carry_l=litres(segment.split_s, climb_m or 0, temp_c) + RESERVE_L,
        in_the_dark=any(dusk_s < late_s and earliest_start_s < dawn_s for dusk_s, dawn_s in brief.darkness_s),
    )

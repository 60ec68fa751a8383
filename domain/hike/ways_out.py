"""Says for the end of each leg how to get off the route soonest."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from stridewatch.domain.hike.route import Leg
from stridewatch.domain.hike.timetable import TimedLeg, Timetable


@dataclass(frozen=True, slots=True)
class WayOut:
    point: TimedLeg  # from the end of this leg
    exit: Leg | None  # to the end of this one; None is the start or the finish
    is_back: bool
    minutes: float  # with breaks; 0 if the exit is right there
    hard_ground: str = ""  # that it crosses


def ways_out(table: Timetable) -> list[WayOut]:
    """The finish needs none. Of two that take as long, the way back wins, since it is known ground."""
    return [
        min(_ways_from(table, index), key=lambda way: (round(way.minutes), not way.is_back))
        for index in range(len(table.legs) - 1)
    ]


def _ways_from(table: Timetable, index: int) -> Iterator[WayOut]:
    hike, legs = table.hike, table.hike.legs

    def way(over: Sequence[Leg], exit: Leg | None, is_back: bool) -> WayOut:
        minutes = sum(hike.careful_min(leg, backwards=is_back) for leg in over)
        return WayOut(table.legs[index], exit, is_back, minutes, next((leg.terrain for leg in over if leg.is_hard), ""))

    yield way(legs[: index + 1], None, is_back=True)
    yield way(legs[index + 1 :], None, is_back=False)
    for other, leg in enumerate(legs[:-1]):
        if leg.exit_at_end:
            first, last = sorted((index, other))
            yield way(legs[first + 1 : last + 1], leg, is_back=other < index)

"""Says for the end of each leg how to get off the route soonest."""

from collections.abc import Iterator
from dataclasses import dataclass

from stridewatch.domain.hike.route import Leg
from stridewatch.domain.hike.timetable import TimedLeg, Timetable


@dataclass(frozen=True, slots=True)
class WayOut:
    point: TimedLeg  # from the end of this leg
    exit: Leg | None  # to the end of this one; None is the start or the finish
    is_back: bool
    minutes: float  # with breaks; 0 if the exit is right there


def ways_out(table: Timetable) -> list[WayOut]:
    """The finish needs none. Of two that take as long, the way back wins, since it is known ground."""
    return [
        min(_ways_from(table, index), key=lambda way: (round(way.minutes), not way.is_back))
        for index in range(len(table.legs) - 1)
    ]


def _ways_from(table: Timetable, index: int) -> Iterator[WayOut]:
    point = table.legs[index]
    for ahead in table.legs[index:-1]:
        if ahead.leg.exit_at_end:
            yield WayOut(point, ahead.leg, is_back=False, minutes=ahead.end - point.end)
    yield WayOut(point, None, is_back=False, minutes=table.finish - point.end)

    back_min = 0.0
    for behind in reversed(table.legs[: index + 1]):
        if behind.leg.exit_at_end and back_min:
            yield WayOut(point, behind.leg, is_back=True, minutes=back_min)
        back_min += table.hike.back_min(behind.leg)
    yield WayOut(point, None, is_back=True, minutes=back_min)

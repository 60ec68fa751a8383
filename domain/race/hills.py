"""Picks the hills that matter on a course, and says what pace to expect on each."""

from dataclasses import dataclass

from stridewatch.domain.core.wording import whole_name
from stridewatch.domain.outdoors.course import Course, grade_factor
from stridewatch.domain.outdoors.slopes import Slope, slopes
from stridewatch.domain.race.brief import RaceBrief
from stridewatch.domain.race.pacing import Clock
from stridewatch.domain.race.strategy import Strategy

# A hill matters from this rise, or from this share of the whole course's climb if that is more.
LEAST_RISE_M = 15
LEAST_SHARE_OF_THE_CLIMB = 0.03
LEAST_GRADE = 0.02
DESCENT_TIMES_AS_BIG = 2  # a descent matters from twice that size
TURN_SHARE = 1 / 3  # of the least rise: a smaller dip does not end a hill
MOST_ON_A_ROAD = 6
MOST_ON_TRAILS = 10
HIKED_FROM_GRADE = 0.1
NAMED_WITHIN_M = 500
LONGEST_NAME = 30  # characters


@dataclass(frozen=True, slots=True)
class Hill:
    slope: Slope
    name: str  # of a waypoint at its end, or else of the station before it
    s_per_km: float | None  # None in an effort plan

    @property
    def time_s(self) -> float | None:
        return self.s_per_km and self.s_per_km * self.slope.length_m / 1000

    @property
    def is_hiked(self) -> bool:
        return self.slope.grade >= HIKED_FROM_GRADE


def hills(plan: Strategy) -> list[Hill]:
    """They come in the order of the race. On trails, where every climb has its descent, only the climbs are named."""
    brief, course = plan.brief, plan.brief.setup.course
    if not (course and course.has_heights):
        return []
    least_m = max(LEAST_RISE_M, LEAST_SHARE_OF_THE_CLIMB * course.climb_m)

    def size_m(slope: Slope) -> float:
        if slope.rise_m > 0:
            return slope.rise_m
        return 0 if brief.is_trail else -slope.rise_m / DESCENT_TIMES_AS_BIG

    notable = [one for one in slopes(course, TURN_SHARE * least_m) if size_m(one) >= least_m]
    steep = [one for one in notable if abs(one.grade) >= LEAST_GRADE]
    biggest = sorted(steep, key=size_m, reverse=True)[: MOST_ON_TRAILS if brief.is_trail else MOST_ON_A_ROAD]
    return [
        Hill(slope, _name(slope, course, brief), _pace(slope, course, plan.clock) if plan.clock else None)
        for slope in sorted(biggest, key=lambda slope: slope.from_m)
    ]


def _name(slope: Slope, course: Course, brief: RaceBrief) -> str:
    at_its_end = [one for one in (*brief.stations, *course.stations) if abs(one.at_m - slope.to_m) <= NAMED_WITHIN_M]
    if at_its_end and (name := whole_name(at_its_end[0].name, "", LONGEST_NAME)):
        return f"to {name}"
    before = [one for one in brief.stations if one.at_m <= slope.from_m + NAMED_WITHIN_M]
    if brief.is_trail and before and (name := whole_name(before[-1].name, "", LONGEST_NAME)):
        return f"after {name}"
    return ""


def _pace(slope: Slope, course: Course, clock: Clock) -> float:
    """The clock takes grades over longer steps, which would flatten a short hill, so it gives only the level pace."""
    level_m = course.flat_m(slope.to_m) - course.flat_m(slope.from_m)
    moving_s = clock.moving_s(slope.to_m) - clock.moving_s(slope.from_m)
    on_the_hill_m = max(level_m, slope.length_m * grade_factor(slope.grade)) if slope.rise_m > 0 else level_m
    return 1000 * moving_s / level_m * on_the_hill_m / slope.length_m

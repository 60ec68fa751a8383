"""Finds a course's tops and valleys, and the slopes between them."""

from dataclasses import dataclass
from itertools import pairwise

from stridewatch.domain.outdoors.course import Course

# A slope begins and ends where the ground is at least this steep, as a share of the slope's mean grade.
STEEP_ENOUGH_SHARE = 0.5


@dataclass(frozen=True, slots=True)
class Slope:
    from_m: float
    to_m: float
    rise_m: float  # negative for a descent

    @property
    def length_m(self) -> float:
        return self.to_m - self.from_m

    @property
    def grade(self) -> float:
        return self.rise_m / self.length_m


def turns(course: Course, turn_m: float) -> list[int]:
    """Returns the index of each top and valley. One counts once the height has changed by `turn_m` after it."""
    found = []
    direction = 0  # 1 is up, -1 is down, and 0 is not known yet
    extreme = 0  # the index of the highest point of this climb so far, or the lowest of this descent
    for index, height in enumerate(course.heights):
        change_m = height - course.heights[extreme]
        goes_on = change_m * direction > 0
        if goes_on:
            extreme = index
        elif abs(change_m) >= turn_m:
            if direction:
                found.append(extreme)
            extreme = index
            direction = 1 if change_m > 0 else -1
    return found


def slopes(course: Course, turn_m: float) -> list[Slope]:
    ends = [0, *turns(course, turn_m), len(course.heights) - 1]
    return [_steep_part(course, first, last) for first, last in pairwise(ends)]


def _steep_part(course: Course, first: int, last: int) -> Slope:
    """The level ground before a hill is no part of it. What is left gains the most over a gentler, even slope."""
    heights = course.heights
    rise_m = heights[last] - heights[first]
    direction = 1 if rise_m > 0 else -1
    gentle_m = STEEP_ENOUGH_SHARE * abs(rise_m) / (last - first)  # from one height to the next

    def excess_m(index: int) -> float:
        return direction * heights[index] - gentle_m * index

    best = (first, last)
    foot = first
    for index in range(first + 1, last + 1):
        if excess_m(index) - excess_m(foot) > excess_m(best[1]) - excess_m(best[0]):
            best = (foot, index)
        foot = min(foot, index, key=excess_m)
    first, last = best
    return Slope(first * course.spacing_m, last * course.spacing_m, heights[last] - heights[first])

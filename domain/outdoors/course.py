"""A course's profile, with the noise taken out, and what its slopes cost."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, pairwise

from stridewatch.domain.outdoors.place import Place

RESAMPLE_M, SMOOTH_OVER_M, CLIMB_THRESHOLD_M = 20, 200, 10
KEPT_EVERY_M = 100
ROAD_GRADE_OVER_M = 500  # over less, noise would slow a flat course by 3%
HILLY_M_PER_KM = 10
# Pace on a slope over pace on the flat, read from Strava's equal-heart-rate curve of 2017.
_GRADES = (-0.30, -0.20, -0.15, -0.10, -0.05, 0, 0.05, 0.10, 0.15, 0.20, 0.30)
_FACTORS = (1.50, 1.08, 0.93, 0.88, 0.92, 1, 1.18, 1.48, 1.85, 2.28, 3.15)


@dataclass(frozen=True, slots=True)
class Station:
    name: str
    at_m: float
    cutoff_s: float | None = None  # from the start
    stop_s: float | None = None


@dataclass(frozen=True)
class Course:
    distance_m: float
    climb_m: float
    heights: tuple[float, ...]  # evenly spaced, from start to finish
    stations: tuple[Station, ...] = ()
    place: Place | None = None

    @property
    def is_hilly(self) -> bool:
        return 1000 * self.climb_m / self.distance_m >= HILLY_M_PER_KM

    @property
    def spacing_m(self) -> float:
        return self.distance_m / (len(self.heights) - 1)

    def scaled_to(self, distance_m: float) -> "Course":
        factor = distance_m / self.distance_m
        return replace(
            self, distance_m=distance_m, stations=tuple(replace(s, at_m=s.at_m * factor) for s in self.stations)
        )

    def climb_between(self, from_m: float, to_m: float) -> tuple[float, float]:
        return up_and_down(self.heights[round(from_m / self.spacing_m) : round(to_m / self.spacing_m) + 1])

    def flat_m(self, at_m: float) -> float:
        """The flat distance that takes as long as the course does up to that point."""
        marks, costs = self._costs
        return interpolated(marks, costs, at_m)

    @cached_property
    def _costs(self) -> tuple[list[float], list[float]]:
        every = max(1, round((SMOOTH_OVER_M if self.is_hilly else ROAD_GRADE_OVER_M) / self.spacing_m))
        indices = [*range(0, len(self.heights) - 1, every), len(self.heights) - 1]
        lengths = [((b - a) * self.spacing_m, self.heights[b] - self.heights[a]) for a, b in pairwise(indices)]
        costs = accumulate((length * grade_factor(rise / length) for length, rise in lengths), initial=0.0)
        return [index * self.spacing_m for index in indices], list(costs)


def course_from(distances_m: Sequence[float], heights: Sequence[float]) -> Course:
    """From points that have a height, by their distance along the track."""
    length_m = distances_m[-1]
    count, half = max(2, round(length_m / RESAMPLE_M)), SMOOTH_OVER_M // RESAMPLE_M // 2
    even = [interpolated(distances_m, heights, length_m * index / count) for index in range(count + 1)]
    sums = list(accumulate(even, initial=0.0))
    reaches = (min(half, index, count - index) for index in range(count + 1))
    smooth = [(sums[index + reach + 1] - sums[index - reach]) / (2 * reach + 1) for index, reach in enumerate(reaches)]
    kept = max(1, round(length_m / KEPT_EVERY_M))
    return Course(
        length_m, up_and_down(smooth)[0], tuple(round(smooth[round(count * i / kept)], 1) for i in range(kept + 1))
    )


def up_and_down(heights: Sequence[float]) -> tuple[float, float]:
    """A change counts once it reaches the threshold."""
    up, down, anchor = 0.0, 0.0, heights[0]
    for height in heights:
        if abs(change := height - anchor) >= CLIMB_THRESHOLD_M:
            up, down, anchor = up + max(change, 0), down + max(-change, 0), height
    return up, down


def grade_factor(grade: float) -> float:
    """Beyond 30% everyone hikes, and as in Naismith's rule the time goes with the height."""
    steepness = max(1, abs(grade) / _GRADES[-1])
    return interpolated(_GRADES, _FACTORS, grade / steepness) * steepness


def interpolated(xs: Sequence[float], ys: Sequence[float], x: float) -> float:
    index = min(max(1, bisect_left(xs, x)), len(xs) - 1)
    share = (x - xs[index - 1]) / (xs[index] - xs[index - 1] or 1)
    return ys[index - 1] + min(1, max(0, share)) * (ys[index] - ys[index - 1])

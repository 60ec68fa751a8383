"""A course is a height profile with the noise taken out, and it knows what its slopes cost."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from stridewatch.domain.outdoors.heights import climbed_so_far, smoothed, window_for_m
from stridewatch.domain.outdoors.place import Place

RESAMPLE_M = 10
HILL_GRADE_OVER_M = 200
NOISY_FROM_M = 300  # smoothing over so much is worth a remark
KEPT_EVERY_M = 100  # the spacing of the heights that a course keeps
ROAD_GRADE_OVER_M = 500  # over less, noise would slow a flat course by 3%
HILLY_M_PER_KM = 10  # of climb

# Each grade has the pace on that slope over the pace on the flat, read from Strava's equal-heart-rate curve of 2017.
_FACTOR_BY_GRADE = {
    -0.30: 1.50,
    -0.20: 1.08,
    -0.15: 0.93,
    -0.10: 0.88,
    -0.05: 0.92,
    0: 1,
    0.05: 1.18,
    0.10: 1.48,
    0.15: 1.85,
    0.20: 2.28,
    0.30: 3.15,
}
_GRADES = tuple(_FACTOR_BY_GRADE)
_FACTORS = tuple(_FACTOR_BY_GRADE.values())
_STEEPEST_GRADE = max(_GRADES)


@dataclass(frozen=True, slots=True)
class Station:
    name: str
    at_m: float
    cutoff_s: float | None = None  # counted from the start
    stop_s: float | None = None
    is_aid: bool = True  # and not merely a waypoint, such as a summit or a junction
    is_cutoff_by_the_clock: bool = False  # it was given as a time of day, so a clock change moves it
    has_crew: bool = False
    has_water: bool = False  # for a walker. On a race, every aid station is taken to have some.
    is_exit: bool = False  # a walker can leave the route here


@dataclass(frozen=True, slots=True)
class Top:
    """A top is a high point, whose weather is not that of the start."""

    at_m: float
    place: Place
    name: str = ""


@dataclass(frozen=True)
class Course:
    distance_m: float
    climb_m: float
    heights: tuple[float, ...]  # evenly spaced, from start to finish
    stations: tuple[Station, ...] = ()
    place: Place | None = None
    climbed_m: tuple[float, ...] = ()  # from the start to each height. An earlier release stored none.
    has_heights: bool = True  # without them it is taken as level, and its climb is unknown
    remarks: tuple[str, ...] = ()  # on how its file was taken
    tops: tuple[Top, ...] = ()
    finish: Place | None = None

    @property
    def is_hilly(self) -> bool:
        return 1000 * self.climb_m / self.distance_m >= HILLY_M_PER_KM

    @property
    def spacing_m(self) -> float:
        return self.distance_m / (len(self.heights) - 1)

    def scaled_to(self, distance_m: float) -> "Course":
        factor = distance_m / self.distance_m
        stations = tuple(replace(station, at_m=station.at_m * factor) for station in self.stations)
        tops = tuple(replace(top, at_m=top.at_m * factor) for top in self.tops)
        return replace(self, distance_m=distance_m, stations=stations, tops=tops)

    def climb_between(self, from_m: float, to_m: float) -> tuple[float, float]:
        """Returns the metres up and the metres down between two points."""
        first = round(from_m / self.spacing_m)
        last = round(to_m / self.spacing_m)
        climbed_m = self.climbed_m or climbed_so_far(self.heights)
        up_m = climbed_m[last] - climbed_m[first]
        return up_m, max(0, up_m - (self.heights[last] - self.heights[first]))

    def flat_m(self, at_m: float) -> float:
        """Returns the flat distance that takes as long as the course does up to that point."""
        marks_m, flats_m = self._flat_distances
        return interpolated(marks_m, flats_m, at_m)

    @cached_property
    def _flat_distances(self) -> tuple[list[float], list[float]]:
        """Returns marks along the course, and for each the flat distance that it is worth."""
        grade_over_m = HILL_GRADE_OVER_M if self.is_hilly else ROAD_GRADE_OVER_M
        step = max(1, round(grade_over_m / self.spacing_m))
        last = len(self.heights) - 1
        indices = [*range(0, last, step), last]
        flats_m = [0.0]
        for start, end in pairwise(indices):
            length_m = (end - start) * self.spacing_m
            rise_m = self.heights[end] - self.heights[start]
            flats_m.append(flats_m[-1] + length_m * grade_factor(rise_m / length_m))
        return [index * self.spacing_m for index in indices], flats_m


def course_from(distances_m: Sequence[float], heights: Sequence[float]) -> Course:
    """Builds a course from the heights of a track's points, and their distances along it."""
    length_m = distances_m[-1]
    steps = max(2, round(length_m / RESAMPLE_M))
    resampled = [interpolated(distances_m, heights, length_m * index / steps) for index in range(steps + 1)]
    window_m = window_for_m(resampled, length_m / steps) if length_m else 0
    smooth = smoothed(resampled, window_m / RESAMPLE_M)
    climbed_m = climbed_so_far(smooth)
    kept_steps = max(1, round(length_m / KEPT_EVERY_M))
    kept = [round(steps * index / kept_steps) for index in range(kept_steps + 1)]
    remark = f"Its heights are noisy, so they were averaged over {round(window_m, -2):.0f} m."
    return Course(
        distance_m=length_m,
        climb_m=climbed_m[-1],
        heights=tuple(round(smooth[index], 1) for index in kept),
        climbed_m=tuple(round(climbed_m[index], 1) for index in kept),
        remarks=(remark,) if window_m >= NOISY_FROM_M else (),
    )


def grade_factor(grade: float) -> float:
    """Beyond 30% everyone hikes, and as in Naismith's rule the time goes with the height."""
    times_steeper = max(1, abs(grade) / _STEEPEST_GRADE)
    return interpolated(_GRADES, _FACTORS, grade / times_steeper) * times_steeper


def interpolated(positions: Sequence[float], values: Sequence[float], at: float) -> float:
    """Interpolates linearly between rising positions. Beyond either end, the value at that end holds."""
    after = min(max(1, bisect_left(positions, at)), len(positions) - 1)
    before = after - 1
    gap = positions[after] - positions[before]
    share = (at - positions[before]) / (gap or 1)
    return values[before] + min(1, max(0, share)) * (values[after] - values[before])

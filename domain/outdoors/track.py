"""Makes a course of the points of a file, with its gaps, its faulty heights and its tops."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from stridewatch.domain.core.wording import count
from stridewatch.domain.outdoors.course import Course, Top, course_from
from stridewatch.domain.outdoors.place import distance_m
from stridewatch.domain.outdoors.slopes import turns
from stridewatch.domain.outdoors.waypoints import Point, Waypoint, stations_along

HIGHEST_M = 9000  # above any summit, so such a height is a fault
SEA_LEVEL_WITHIN_M = 30  # beside a greater height, a zero stands for a missing one
LEAST_SHARE_WITH_HEIGHTS = 0.1
TRANSFER_FROM_M = 500  # a wider gap between two parts is not on foot

TOP_ABOVE_THE_START_M = 300  # a lower hill has the weather of the start
TOP_TURN_M = 100
TOPS_APART_M = 10_000  # along the course; nearer ones share their weather
MOST_TOPS = 3
NAMED_WITHIN_M = 400  # a waypoint this near gives a top its name


class Track(NamedTuple):
    points: Sequence[Point]
    along_m: Sequence[float]
    transfers: Sequence[int]  # the indices of the points that follow one
    remarks: Sequence[str]


def joined(parts: Sequence[Sequence[Point]]) -> Track:
    """Lays the parts end to end."""
    points: list[Point] = []
    along_m: list[float] = []
    transfers, left_out_m = [], 0.0
    for part in parts:
        for number, point in enumerate(part):
            step_m = distance_m(points[-1].place, point.place) if points else 0
            if number == 0 and step_m >= TRANSFER_FROM_M:
                transfers.append(len(points))
                left_out_m, step_m = left_out_m + step_m, 0
            along_m.append(along_m[-1] + step_m if along_m else 0)
            points.append(point)
    remark = f"Its {len(parts)} tracks were joined in their order"
    remark += f", without the {left_out_m / 1000:.1f} km between them." if transfers else "."
    return Track(points, along_m, transfers, [remark] if len(parts) > 1 else [])


def for_a_race_of(race_m: float, parts: Sequence[Sequence[Point]]) -> Track:
    """An organiser's file often holds a track for each distance. Takes one alone where it fits better than all together."""
    whole = joined(parts)
    best = min([whole, *(joined([part]) for part in parts)], key=lambda track: abs(track.along_m[-1] - race_m))
    if best is whole:
        return whole
    return best._replace(
        remarks=[f"Of its {len(parts)} tracks, the one of {best.along_m[-1] / 1000:.1f} km was taken."]
    )


def course_of(track: Track, waypoints: Sequence[Waypoint]) -> Course:
    heights = _sound_heights(track.points)
    course = _profile(track, heights)
    stations = sorted(stations_along(track.points, track.along_m, waypoints), key=lambda station: station.at_m)
    course = replace(
        course, stations=tuple(stations), place=track.points[0].place, remarks=(*track.remarks, *course.remarks)
    )
    if not course.has_heights:
        return course
    start = replace(track.points[0].place, height_m=round(next(iter(heights.values()))))
    return replace(course, place=start, tops=_tops(course, track, heights), finish=track.points[-1].place)


def _tops(course: Course, track: Track, heights: Mapping[int, float]) -> tuple[Top, ...]:
    """Returns the highest few, in the order in which they come."""
    last = len(course.heights) - 1
    highest = max(range(last + 1), key=course.heights.__getitem__)
    summits = [
        index
        for index in {*turns(course, TOP_TURN_M), highest}
        if course.heights[index] >= course.heights[0] + TOP_ABOVE_THE_START_M
        and course.heights[index] >= course.heights[max(0, index - 1)]
    ]
    tops: list[Top] = []
    for index in sorted(summits, key=lambda index: -course.heights[index]):
        at_m = index * course.spacing_m
        if len(tops) < MOST_TOPS and all(abs(at_m - top.at_m) >= TOPS_APART_M for top in tops):
            point = min(bisect_left(track.along_m, at_m), len(track.points) - 1)
            height_m = round(heights.get(point, course.heights[index]))
            names = [one.name for one in course.stations if abs(one.at_m - at_m) <= NAMED_WITHIN_M]
            tops.append(Top(at_m, replace(track.points[point].place, height_m=height_m), names[0] if names else ""))
    return tuple(sorted(tops, key=lambda top: top.at_m))


def _profile(track: Track, heights: Mapping[int, float]) -> Course:
    length_m = track.along_m[-1]
    if len(heights) < max(2, LEAST_SHARE_WITH_HEIGHTS * len(track.points)):
        remark = "It has no heights, so its climb is unknown and it is taken as level."
        return replace(course_from([0, length_m], [0, 0]), has_heights=False, remarks=(remark,))

    # What a transfer climbs is not climbed on foot, so the next part goes on from the height of the last.
    measured_at_m: list[float] = []
    heights_m: list[float] = []
    shift_m, transfers = 0.0, list(track.transfers)
    for index, height_m in heights.items():
        while transfers and transfers[0] <= index:
            del transfers[0]
            shift_m = heights_m[-1] - height_m if heights_m else 0
        measured_at_m.append(track.along_m[index])
        heights_m.append(height_m + shift_m)
    # The course is taken as level before its first height and after its last.
    course = course_from([0.0, *measured_at_m, length_m], [heights_m[0], *heights_m, heights_m[-1]])
    missing = len(track.points) - len(heights)
    remarks = [f"Missing heights were filled in at {count(missing, 'point')}."] if missing else []
    return replace(course, remarks=(*remarks, *course.remarks))


def _sound_heights(points: Sequence[Point]) -> dict[int, float]:
    """Gives them by the index of their point."""
    given = [
        (index, point.height_m)
        for index, point in enumerate(points)
        if point.height_m is not None and abs(point.height_m) < HIGHEST_M
    ]
    stretches = [list(stretch) for _, stretch in groupby(given, key=lambda pair: pair[1] == 0)]
    heights: dict[int, float] = {}
    for number, stretch in enumerate(stretches):
        beside = [before[-1] for before in stretches[max(0, number - 1) : number]]
        beside += [after[0] for after in stretches[number + 1 : number + 2]]
        is_at_sea_level = any(abs(height_m) <= SEA_LEVEL_WITHIN_M for _, height_m in beside)
        if stretch[0][1] or is_at_sea_level:
            heights.update(stretch)
    return heights

"""Makes a course of the points of a file, with its gaps, its faulty heights and its waypoints."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from math import cos, hypot, radians
from typing import NamedTuple

from stridewatch.domain.core.wording import count, folded
from stridewatch.domain.outdoors.course import Course, Station, course_from
from stridewatch.domain.outdoors.place import Place, distance_m

HIGHEST_M = 9000  # above any summit, so such a height is a fault
SEA_LEVEL_WITHIN_M = 30  # beside a greater height, a zero stands for a missing one
LEAST_SHARE_WITH_HEIGHTS = 0.1
TRANSFER_FROM_M = 500  # a wider gap between two parts is not on foot

DEGREE_M = 111_200  # of latitude
NEAR_THE_TRACK_M = 300  # a waypoint farther off is left out
PASS_TOLERANCE_M = 40  # how much farther off than the nearest point the course may be, and still pass a waypoint
SAME_PASS_M = 1000  # points this close along the course belong to one pass
SAME_SPOT_M = 150
ENOUGH_POINTS_TO_SEARCH = 20_000  # a denser track is thinned before waypoints are looked for

_AID = re.compile(
    r"\b(?:aid|water|food|drinks?|feed|fuel|gels?|station|check ?point|refresh\w*|refuel\w*|crew|drop ?bags?|life ?base"
    r"|ravit\w*|\w*verpflegung\w*|avitualla\w*|abastecimento|ristoro|wa|(?:a|as|cp|vp|ws) ?\d+)\b|エイド|給水"
)


class Point(NamedTuple):
    latitude: float
    longitude: float
    height_m: float | None

    @property
    def place(self) -> Place:
        return Place(self.latitude, self.longitude)


class Waypoint(NamedTuple):
    name: str
    point: Point
    label: str = ""  # its type, its symbol and its description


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


def course_of(track: Track, waypoints: Sequence[Waypoint]) -> Course:
    course = _profile(track)
    stations = sorted(_stations(waypoints, track), key=lambda station: station.at_m)
    return replace(
        course, stations=tuple(stations), place=track.points[0].place, remarks=(*track.remarks, *course.remarks)
    )


def _profile(track: Track) -> Course:
    length_m = track.along_m[-1]
    heights = _sound_heights(track.points)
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


def _stations(waypoints: Sequence[Waypoint], track: Track) -> Iterator[Station]:
    """A waypoint stands for every pass. Where several share a spot, each has a pass of its own, in their order."""
    every = max(1, len(track.points) // ENOUGH_POINTS_TO_SEARCH)
    thinned = list(zip(track.points[::every], track.along_m[::every], strict=True))
    for waypoint in waypoints:
        is_aid = _looks_like_aid(waypoint)
        twins = [
            other
            for other in waypoints
            if distance_m(other.point.place, waypoint.point.place) < SAME_SPOT_M and _looks_like_aid(other) == is_aid
        ]
        passes_m = _passes_m(waypoint.point, thinned)
        if len(twins) > 1 and passes_m:
            turn = next(number for number, twin in enumerate(twins) if twin is waypoint)
            passes_m = [passes_m[min(turn, len(passes_m) - 1)]]
        yield from (Station(waypoint.name, at_m, is_aid=is_aid) for at_m in passes_m)


def _looks_like_aid(waypoint: Waypoint) -> bool:
    words = f"{waypoint.name} {waypoint.label}".replace("_", " ")
    return bool(_AID.search(folded(words)) or _AID.search(words))


def _passes_m(waypoint: Point, track: Sequence[tuple[Point, float]]) -> list[float]:
    # Over a few hundred metres the earth is flat enough, and this is faster than the haversine.
    east_scale = cos(radians(waypoint.latitude))
    approaches = []
    for point, at_m in track:
        north, east = point.latitude - waypoint.latitude, east_scale * (point.longitude - waypoint.longitude)
        if (off_m := DEGREE_M * hypot(north, east)) <= NEAR_THE_TRACK_M:
            approaches.append((off_m, at_m))
    passes_m: list[float] = []
    approaches.sort()
    for off_m, at_m in approaches:
        if off_m <= approaches[0][0] + PASS_TOLERANCE_M and all(abs(at_m - other) >= SAME_PASS_M for other in passes_m):
            passes_m.append(at_m)
    return sorted(passes_m)

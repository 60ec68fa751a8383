"""Reads a race's course or a hike's route from GPX."""

import codecs
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate, pairwise
from math import cos, hypot, radians
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from stridewatch.domain.errors import InputError
from stridewatch.domain.outdoors.course import Course, Station, course_from
from stridewatch.domain.outdoors.place import Place, distance_m
from stridewatch.providers.files.disk import decoded, read_bytes

LARGEST_BYTES = 20 * 2**20
MOST_POINTS = 200_000
MOST_WAYPOINTS = 200
SHORTEST_M = 100
LONGEST_M = 1_000_000
HIGHEST_M = 9000  # above any summit, so such a height is a fault
LONGEST_NAME_CHARS = 60

DEGREE_M = 111_200  # of latitude

NEAR_THE_TRACK_M = 300  # a waypoint farther off is not a station
PASS_TOLERANCE_M = 40  # how much farther off than the nearest point the course may be, and still pass a waypoint
SAME_PASS_M = 500  # points this close along the course belong to one pass
ENOUGH_POINTS_TO_SEARCH = 20_000  # a denser track is thinned before waypoints are looked for

# The zero is the other half of a character in UTF-16.
_BEFORE_THE_FIRST_TAG = codecs.BOM_UTF8 + codecs.BOM_UTF16 + b"\0 \t\r\n"
_DECLARATION = re.compile(r"<\?xml[^>]*\?>")


class _Point(NamedTuple):
    latitude: float
    longitude: float
    height_m: float | None


class _Waypoint(NamedTuple):
    name: str
    point: _Point


class _Approach(NamedTuple):
    """Says how far off a waypoint the course is at one of its points. The nearest sorts first."""

    off_m: float
    at_m: float


def is_gpx(content: bytes) -> bool:
    """Says whether the content is XML rather than a table."""
    return content.lstrip(_BEFORE_THE_FIRST_TAG).startswith(b"<")


def read_course(path: Path) -> Course:
    return course_in(read_bytes(path, LARGEST_BYTES), str(path))


def course_in(content: bytes, name: str) -> Course:
    """Messages call the file `name`."""
    try:
        points, waypoints = _points_and_waypoints(_document(content), name)
    except DefusedXmlException:
        raise InputError(f"{name} declares XML entities, which no GPX needs. Export it again.") from None
    except (ParseError, ValueError):
        raise InputError(f"{name} is not readable GPX. Export it again.") from None

    steps_m = (_distance_m(here, there) for here, there in pairwise(points))
    along_m = list(accumulate(steps_m, initial=0.0))
    if not SHORTEST_M <= along_m[-1] <= LONGEST_M:
        raise InputError(
            f"{name} has no track or route of 100 m to 1,000 km. Export the course again, with its points."
        )
    return replace(
        _profile(points, along_m, name),
        stations=_stations(waypoints, points, along_m),
        place=Place(points[0].latitude, points[0].longitude),
    )


def _document(content: bytes) -> Element:
    """A file that was edited often keeps a declaration of an encoding that it no longer has."""
    # UTF-8 goes before the declared encoding, since bytes are hardly ever valid UTF-8 by chance.
    for encoding in ("utf-8", None):
        # The parser raises the last two for an encoding that it does not have.
        with suppress(ParseError, LookupError, ValueError):
            return _parsed(content.lstrip(), encoding)
    return _parsed(_DECLARATION.sub("", decoded(content)).strip())


def _parsed(source: bytes | str, encoding: str | None = None) -> Element:
    parser = DefusedXMLParser(target=TreeBuilder(), encoding=encoding, forbid_dtd=True)
    parser.feed(source)
    root: Element = parser.close()
    return root


def _points_and_waypoints(root: Element, name: str) -> tuple[list[_Point], list[_Waypoint]]:
    """The points are those of all tracks, or of all routes where there is no track."""
    on_tracks = root.findall("{*}trk/{*}trkseg/{*}trkpt")
    on_routes = root.findall("{*}rte/{*}rtept")
    marked = root.findall("{*}wpt")
    if len(on_tracks) + len(on_routes) + len(marked) > MOST_POINTS or len(marked) > MOST_WAYPOINTS:
        raise InputError(
            f"{name} has over {MOST_POINTS:,} points or {MOST_WAYPOINTS} waypoints. Simplify it in a route planner."
        )
    points = [point for point in map(_point, on_tracks or on_routes) if _is_on_earth(point)]
    waypoints = [_Waypoint(element.findtext("{*}name") or "Waypoint", _point(element)) for element in marked]
    return points, waypoints


def _point(element: Element) -> _Point:
    height = element.findtext("{*}ele")
    return _Point(
        latitude=float(element.get("lat", "")),
        longitude=float(element.get("lon", "")),
        height_m=float(height) if height else None,
    )


def _is_on_earth(point: _Point) -> bool:
    return abs(point.latitude) <= 90 and abs(point.longitude) <= 180


def _distance_m(here: _Point, there: _Point) -> float:
    return distance_m(Place(here.latitude, here.longitude), Place(there.latitude, there.longitude))


def _profile(points: Sequence[_Point], along_m: Sequence[float], name: str) -> Course:
    measured_at_m = []
    heights_m = []
    for at_m, point in zip(along_m, points, strict=True):
        if point.height_m is not None and abs(point.height_m) < HIGHEST_M:
            measured_at_m.append(at_m)
            heights_m.append(point.height_m)
    if len(heights_m) < max(2, len(points) / 2) or not any(heights_m):
        raise InputError(f"{name} has no heights. Add them in a route planner, or leave the file out.")
    # The course is taken as level before its first height and after its last.
    return course_from([0.0, *measured_at_m, along_m[-1]], [heights_m[0], *heights_m, heights_m[-1]])


def _stations(
    waypoints: Sequence[_Waypoint], points: Sequence[_Point], along_m: Sequence[float]
) -> tuple[Station, ...]:
    every = max(1, len(points) // ENOUGH_POINTS_TO_SEARCH)
    track = list(zip(points[::every], along_m[::every], strict=True))
    stations: list[Station] = []
    for waypoint in waypoints:
        if approaches := _approaches(waypoint.point, track):
            previous_m = stations[-1].at_m if stations else 0.0
            name = " ".join(waypoint.name.split())[:LONGEST_NAME_CHARS]
            stations.append(Station(name, _passed_at_m(approaches, previous_m)))
    return tuple(sorted(stations, key=lambda station: station.at_m))


def _approaches(waypoint: _Point, track: Sequence[tuple[_Point, float]]) -> list[_Approach]:
    # Over a few hundred metres the earth is flat enough, and this is faster than the haversine.
    east_scale = cos(radians(waypoint.latitude))
    approaches = []
    for point, at_m in track:
        north = point.latitude - waypoint.latitude
        east = east_scale * (point.longitude - waypoint.longitude)
        off_m = DEGREE_M * hypot(north, east)
        if off_m <= NEAR_THE_TRACK_M:
            approaches.append(_Approach(off_m, at_m))
    return approaches


def _passed_at_m(approaches: Sequence[_Approach], previous_m: float) -> float:
    """Where a course passes a waypoint twice, the first pass after the previous station is taken."""
    nearest_m = min(approaches).off_m
    passing = [approach for approach in approaches if approach.off_m <= nearest_m + PASS_TOLERANCE_M]
    later = (approach for approach in passing if approach.at_m > previous_m + SAME_PASS_M)
    first = next(later, passing[0])
    return min(approach for approach in passing if abs(approach.at_m - first.at_m) < SAME_PASS_M).at_m

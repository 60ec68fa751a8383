"""Courses and routes in GPX."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from math import cos, hypot, isfinite, radians
from pathlib import Path

import gpxpy
from gpxpy.geo import Location, haversine_distance
from gpxpy.gpx import GPX, GPXException

from stridewatch.domain.errors import InputError
from stridewatch.domain.outdoors.course import Course, Station, course_from
from stridewatch.domain.outdoors.place import Place
from stridewatch.providers.files.disk import decoded, read_bytes

LARGEST_BYTES, MOST_POINTS, MOST_WAYPOINTS, LONGEST_M = 20 * 2**20, 200_000, 200, 1_000_000
NEAR_THE_TRACK_M = 300


def read_course(path: Path) -> Course:
    return course_in(decoded(read_bytes(path, LARGEST_BYTES)), str(path))


def course_in(text: str, name: str) -> Course:
    gpx = _parsed(text, name)
    tracked: Sequence[Location] = [point for track in gpx.tracks for part in track.segments for point in part.points]
    points = [
        p
        for p in tracked or [p for route in gpx.routes for p in route.points]
        if abs(p.latitude) <= 90 and abs(p.longitude) <= 180
    ]
    steps = (haversine_distance(a.latitude, a.longitude, b.latitude, b.longitude) for a, b in pairwise(points))
    along = list(accumulate(steps, initial=0.0))
    if not 100 <= along[-1] <= LONGEST_M:
        raise InputError(
            f"{name} has no track or route of 100 m to 1,000 km. Export the course again, with its points."
        )
    known = [
        (at_m, p.elevation)
        for at_m, p in zip(along, points, strict=True)
        if p.elevation is not None and isfinite(p.elevation) and abs(p.elevation) < 9000
    ]
    if len(known) < max(2, len(points) / 2) or not any(height for _, height in known):
        raise InputError(f"{name} has no heights. Add them in a route planner, or leave the file out.")
    known = [(0.0, known[0][1]), *known, (along[-1], known[-1][1])]
    course = course_from([at_m for at_m, _ in known], [height for _, height in known])
    return replace(course, stations=_stations(gpx, points, along), place=Place(points[0].latitude, points[0].longitude))


def _parsed(text: str, name: str) -> GPX:
    if re.search(r"<!(?:DOCTYPE|ENTITY)", text, re.IGNORECASE):
        raise InputError(f"{name} declares XML entities, which no GPX needs. Export it again.")
    if text.count("pt ") > MOST_POINTS or text.count("<wpt") > MOST_WAYPOINTS:
        raise InputError(
            f"{name} has over {MOST_POINTS:,} points or {MOST_WAYPOINTS} waypoints. Simplify it in a route planner."
        )
    try:
        # The text is already decoded, and times are half of the parsing work.
        return gpxpy.parse(re.sub(r"<time>[^<]*</time>|<\?xml[^>]*\?>", "", text).strip())
    except (GPXException, ValueError, RecursionError):
        raise InputError(f"{name} is not readable GPX. Export it again.") from None


def _stations(gpx: GPX, points: Sequence[Location], along: Sequence[float]) -> tuple[Station, ...]:
    """Where a course passes a waypoint twice, the first pass after the waypoint before it is taken."""
    stations, after_m, every = [], 0.0, max(1, len(points) // 20_000)
    for waypoint in gpx.waypoints:
        east = cos(radians(waypoint.latitude))
        offsets = (
            (111_200 * hypot(p.latitude - waypoint.latitude, east * (p.longitude - waypoint.longitude)), at_m)
            for p, at_m in zip(points[::every], along[::every], strict=True)
        )
        if near := [(off_m, at_m) for off_m, at_m in offsets if off_m <= NEAR_THE_TRACK_M]:
            passes = [(off_m, at_m) for off_m, at_m in near if off_m <= min(near)[0] + 40]
            first_m = next((at_m for _, at_m in passes if at_m > after_m + 500), passes[0][1])
            after_m = min((off_m, at_m) for off_m, at_m in passes if abs(at_m - first_m) < 500)[1]
            stations.append(Station(" ".join((waypoint.name or "Waypoint").split())[:60], after_m))
    return tuple(sorted(stations, key=lambda station: station.at_m))

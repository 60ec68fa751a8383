"""Reads a race's course or a hike's route from GPX."""

import codecs
import re
from contextlib import suppress
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from stridewatch.domain.errors import InputError
from stridewatch.domain.outdoors.course import Course
from stridewatch.domain.outdoors.track import course_of, for_a_race_of, joined
from stridewatch.domain.outdoors.waypoints import Point, Waypoint
from stridewatch.providers.files.disk import decoded, read_bytes

LARGEST_BYTES = 20 * 2**20
MOST_POINTS = 200_000
MOST_WAYPOINTS = 200
SHORTEST_M = 100
LONGEST_M = 1_000_000
LONGEST_NAME_CHARS = 60
LONGEST_LABEL_CHARS = 300

# The zero is the other half of a character in UTF-16.
_BEFORE_THE_FIRST_TAG = codecs.BOM_UTF8 + codecs.BOM_UTF16 + b"\0 \t\r\n"
_DECLARATION = re.compile(r"<\?xml[^>]*\?>")


def is_gpx(content: bytes) -> bool:
    """Says whether the content is XML rather than a table."""
    return content.lstrip(_BEFORE_THE_FIRST_TAG).startswith(b"<")


def read_course(path: Path, race_m: float | None = None) -> Course:
    return course_in(read_bytes(path, LARGEST_BYTES), str(path), race_m)


def course_in(content: bytes, name: str, race_m: float | None = None) -> Course:
    """Messages call the file `name`."""
    try:
        parts, waypoints = _parts_and_waypoints(_document(content), name)
    except DefusedXmlException:
        raise InputError(f"{name} declares XML entities, which no GPX needs. Export it again.") from None
    except (ParseError, ValueError):
        raise InputError(f"{name} is not readable GPX. Export it again.") from None

    track = for_a_race_of(race_m, parts) if race_m and parts else joined(parts)
    if not (parts and SHORTEST_M <= track.along_m[-1] <= LONGEST_M):
        raise InputError(
            f"{name} has no track or route of 100 m to 1,000 km. Export the course again, with its points."
        )
    return course_of(track, waypoints)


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


def _parts_and_waypoints(root: Element, name: str) -> tuple[list[list[Point]], list[Waypoint]]:
    """The parts are the tracks, or the routes where there is no track."""
    tracks = [track.findall("{*}trkseg/{*}trkpt") for track in root.findall("{*}trk")]
    routes = [route.findall("{*}rtept") for route in root.findall("{*}rte")]
    marked = root.findall("{*}wpt")
    if sum(map(len, [*tracks, *routes, marked])) > MOST_POINTS or len(marked) > MOST_WAYPOINTS:
        raise InputError(
            f"{name} has over {MOST_POINTS:,} points or {MOST_WAYPOINTS} waypoints. Simplify it in a route planner."
        )
    parts = ([*filter(_is_on_earth, map(_point, part))] for part in (tracks if any(tracks) else routes))
    waypoints = (waypoint for waypoint in map(_waypoint, marked) if _is_on_earth(waypoint.point))
    return [part for part in parts if part], list(waypoints)


def _waypoint(element: Element) -> Waypoint:
    name = " ".join((element.findtext("{*}name") or "Waypoint").split())[:LONGEST_NAME_CHARS]
    label = " ".join(element.findtext(f"{{*}}{tag}") or "" for tag in ("type", "sym", "desc", "cmt"))
    return Waypoint(name, _point(element), label[:LONGEST_LABEL_CHARS])


def _point(element: Element) -> Point:
    height = element.findtext("{*}ele")
    return Point(
        latitude=float(element.get("lat", "")),
        longitude=float(element.get("lon", "")),
        height_m=float(height) if height else None,
    )


def _is_on_earth(point: Point) -> bool:
    return abs(point.latitude) <= 90 and abs(point.longitude) <= 180

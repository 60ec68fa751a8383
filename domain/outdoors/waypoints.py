"""Finds where a track passes each waypoint, and tells from the waypoint's words what is there."""

import re
from collections.abc import Iterator, Sequence
from math import cos, hypot, radians
from typing import NamedTuple

from stridewatch.domain.core.wording import folded
from stridewatch.domain.outdoors.course import Station
from stridewatch.domain.outdoors.place import Place, distance_m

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
_WATER = re.compile(
    r"\b(?:water|spring|fountain|tap|refill|(?:trink)?wasser|quelle|brunnen|eau|fontaine|fuente|agua|acqua|fontana|sorgente)\b|水場"
)
_NO_WATER = re.compile(
    r"\b(?:no|not|non|kein|sans|pas|sin|dry|seasonal|unreliable|crossing|trailhead|parking|road|junction|peak|mountain)\b"
)
_EXIT = re.compile(
    r"\b(?:exit|bail\w*|escape|parking|car ?park|trailhead|bus|train|railway|cable ?car|gondola|lift"
    r"|parkplatz|bahnhof|\w*haltestelle|seilbahn|bergstation|gare|telepherique|funivia)\b"
)
_CREW = re.compile(r"(?<!no )\b(?:crew|assistance)\b")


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


def stations_along(
    points: Sequence[Point], along_m: Sequence[float], waypoints: Sequence[Waypoint]
) -> Iterator[Station]:
    """A waypoint stands for every pass. Where several share a spot, each has a pass of its own, in their order."""
    every = max(1, len(points) // ENOUGH_POINTS_TO_SEARCH)
    thinned = list(zip(points[::every], along_m[::every], strict=True))
    for waypoint in waypoints:
        is_aid = _says(waypoint, _AID)
        twins = [
            other
            for other in waypoints
            if distance_m(other.point.place, waypoint.point.place) < SAME_SPOT_M and _says(other, _AID) == is_aid
        ]
        passes_m = _passes_m(waypoint.point, thinned)
        if len(twins) > 1 and passes_m:
            turn = next(number for number, twin in enumerate(twins) if twin is waypoint)
            passes_m = [passes_m[min(turn, len(passes_m) - 1)]]
        yield from (_station(waypoint, at_m) for at_m in passes_m)


def _station(waypoint: Waypoint, at_m: float) -> Station:
    return Station(
        waypoint.name,
        at_m,
        is_aid=_says(waypoint, _AID),
        has_crew=_says(waypoint, _CREW),
        has_water=_says(waypoint, _WATER) and not _says(waypoint, _NO_WATER),
        is_exit=_says(waypoint, _EXIT),
    )


def _says(waypoint: Waypoint, pattern: re.Pattern[str]) -> bool:
    words = f"{waypoint.name} {waypoint.label}".replace("_", " ")
    return bool(pattern.search(folded(words)) or pattern.search(words))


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

"""A place is a point on the map."""

import re
from dataclasses import dataclass
from math import asin, cos, radians, sin, sqrt

_DEGREES = r"-?\d+(?:\.\d+)?"
# It matches "52.52,13.40" and "45.92,6.87,1035m".
_COORDINATES = re.compile(rf"\s*({_DEGREES})[,; ]\s*({_DEGREES})(?:[,; ]\s*(-?\d{{1,4}}) ?m)?\s*")

EARTH_RADIUS_M = 6_378_137  # at the equator, in WGS 84


@dataclass(frozen=True, slots=True)
class Place:
    latitude: float
    longitude: float
    height_m: float | None = None


def distance_m(here: Place, there: Place) -> float:
    """This is the haversine formula."""
    latitude_here = radians(here.latitude)
    latitude_there = radians(there.latitude)
    northward = sin((latitude_here - latitude_there) / 2) ** 2
    eastward = sin(radians(here.longitude - there.longitude) / 2) ** 2
    angle = 2 * asin(min(1, sqrt(northward + eastward * cos(latitude_here) * cos(latitude_there))))
    return EARTH_RADIUS_M * angle


def place_in(text: str) -> Place:
    if match := _COORDINATES.fullmatch(text):
        place = Place(
            latitude=float(match[1]), longitude=float(match[2]), height_m=float(match[3]) if match[3] else None
        )
        if abs(place.latitude) <= 90 and abs(place.longitude) <= 180:
            return place
    raise ValueError(
        "it should be a latitude and a longitude, as in 52.52,13.40, or with a height, as in 45.92,6.87,1035m"
    )

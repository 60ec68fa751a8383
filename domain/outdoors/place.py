"""A place is a point on the map."""

import re
from dataclasses import dataclass

_DEGREES = r"-?\d+(?:\.\d+)?"
_COORDINATES = re.compile(rf"\s*({_DEGREES})[,; ]\s*({_DEGREES})\s*")  # "52.52,13.40"


@dataclass(frozen=True, slots=True)
class Place:
    latitude: float
    longitude: float


def place_in(text: str) -> Place:
    if match := _COORDINATES.fullmatch(text):
        place = Place(latitude=float(match[1]), longitude=float(match[2]))
        if abs(place.latitude) <= 90 and abs(place.longitude) <= 180:
            return place
    raise ValueError("it should be a latitude and a longitude, as in 52.52,13.40")

"""A point on the map."""

import re
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Place:
    latitude: float
    longitude: float


def place_in(text: str) -> Place:
    match = re.fullmatch(r"\s*(-?\d+(?:\.\d+)?)[,; ]\s*(-?\d+(?:\.\d+)?)\s*", text)
    if match is None or abs(float(match[1])) > 90 or abs(float(match[2])) > 180:
        raise ValueError("it should be a latitude and a longitude, as in 52.52,13.40")
    return Place(float(match[1]), float(match[2]))

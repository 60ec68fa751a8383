"""World records bound what a goal or a recording can be."""

from itertools import pairwise
from math import log

# World records as of 2025, in metres and seconds.
RECORDS = (
    (800, 100),
    (5000, 755),
    (10_000, 1571),
    (21_097.5, 3402),
    (42_195, 7235),
    (100_000, 21_935),
    (160_934, 39_099),
)


def record_s(distance_m: float) -> float:
    """Estimates the world record at any distance, by a power law through the records on either side of it."""
    reaching = ((shorter, longer) for shorter, longer in pairwise(RECORDS) if distance_m <= longer[0])
    (shorter_m, shorter_s), (longer_m, longer_s) = next(reaching, RECORDS[-2:])
    exponent = log(longer_s / shorter_s) / log(longer_m / shorter_m)
    return float(shorter_s * (distance_m / shorter_m) ** exponent)

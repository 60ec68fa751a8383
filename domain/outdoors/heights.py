"""Takes the noise out of evenly spaced heights, and adds up their climb.

The figures were chosen on six real courses, so that mountains keep their climb and a flat city stays flat.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

TURN_M = 3  # a smaller change of height is no top and no valley
# Noise shows as rises that are too short and too low to be hills.
BUMP_FROM_M = 0.5
BUMP_BELOW_M = 15
BUMP_SHORTER_THAN_M = 250
CLEAN_BELOW_M_PER_KM = 1  # of climb in bumps
USUAL_WINDOW_M = 60
WIDEST_WINDOW_M = 1000
# The window widens as both the bumps' climb per km and their share of all climb pass through these ranges.
NOISY_M_PER_KM = (2, 5)
NOISY_SHARE = (0.28, 0.48)


def window_for_m(heights: Sequence[float], spacing_m: float) -> float:
    """Returns the length of course to average over, which is 0 for clean heights."""
    rises = [((top - foot) * spacing_m, heights[top] - heights[foot]) for foot, top in _rises(heights, BUMP_FROM_M)]
    bumps_m = sum(rise_m for length_m, rise_m in rises if length_m < BUMP_SHORTER_THAN_M and rise_m < BUMP_BELOW_M)
    m_per_km = 1000 * bumps_m / (spacing_m * (len(heights) - 1))
    if m_per_km < CLEAN_BELOW_M_PER_KM:
        return 0
    share = bumps_m / sum(rise_m for _, rise_m in rises)
    noisiness = _how_far_through(NOISY_M_PER_KM, m_per_km) * _how_far_through(NOISY_SHARE, share)
    return USUAL_WINDOW_M + noisiness * (WIDEST_WINDOW_M - USUAL_WINDOW_M)


def _how_far_through(span: tuple[float, float], figure: float) -> float:
    low, high = span
    return min(1, max(0, (figure - low) / (high - low)))


def smoothed(heights: Sequence[float], points: float) -> list[float]:
    """Takes a moving average over so many points. Its window narrows towards the ends, so that it stays centred."""
    last = len(heights) - 1
    sums = list(accumulate(heights, initial=0.0))
    smooth = []
    for index in range(len(heights)):
        reach = min(int(points / 2), index, last - index)
        smooth.append((sums[index + reach + 1] - sums[index - reach]) / (2 * reach + 1))
    return smooth


def climbed_so_far(heights: Sequence[float]) -> list[float]:
    """Gives the climb from the start to each point. Each rise counts from its foot to its top."""
    gains_m = [0.0] * len(heights)
    for foot, top in _rises(heights, TURN_M):
        for index, (before, highest) in enumerate(pairwise(accumulate(heights[foot : top + 1], max)), foot + 1):
            gains_m[index] = highest - before
    return list(accumulate(gains_m))


def _rises(heights: Sequence[float], turn_m: float) -> Iterator[tuple[int, int]]:
    """Yields the indices of each rise's foot and top."""
    foot = 0
    top = None
    for index, height in enumerate(heights):
        if top is None:
            foot = index if height <= heights[foot] else foot
            top = index if height - heights[foot] >= turn_m else None
        elif height > heights[top]:
            top = index
        elif heights[top] - height >= turn_m:
            yield foot, top
            foot, top = index, None
    if top is not None:
        yield foot, top

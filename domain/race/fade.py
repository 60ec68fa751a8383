"""How real finishers slow down, and how far they spread on the way.

The figures were fitted to splits of UTMB, Western States, and the Boston and Chicago marathons; docs/figures.md has the errors.
"""

from math import sqrt

from stridewatch.domain.core.days import HOUR_S
from stridewatch.domain.outdoors.course import interpolated

# By the hours of the race: the time that has passed grows with the effort that is done, to this power.
_POWER_BY_HOURS = {2.2: 1.0, 5: 1.19, 24: 1.21, 40: 1.48}
HEAD_START = 0.2  # of the effort. The curve is entered there, since at zero it would ask for a sprint.
SPREAD = 0.054  # of the finish time. It holds about four finishers in five.
SPREAD_ON_UNKNOWN_HILLS = 0.075  # of a trail race without a profile


def share_of_the_time(share_of_the_effort: float, finish_s: float) -> float:
    power = interpolated(tuple(_POWER_BY_HOURS), tuple(_POWER_BY_HOURS.values()), finish_s / HOUR_S)
    start, so_far, finish = ((HEAD_START + share) ** power for share in (0, share_of_the_effort, 1))
    return float((so_far - start) / (finish - start))


def window_s(expected_s: float, finish_s: float, are_hills_unknown: bool) -> tuple[float, float]:
    """Says when those who finish in that time come by. They differ most at halfway."""
    share = min(1, expected_s / finish_s)
    spread_s = (SPREAD_ON_UNKNOWN_HILLS if are_hills_unknown else SPREAD) * finish_s * sqrt(share * (1 - share))
    return max(0, expected_s - spread_s), expected_s + spread_s

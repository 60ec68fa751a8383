"""Finds the fastest running over the standard distances, in whole runs and in laps."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from stridewatch.domain.ability.effort import Effort, Judged
from stridewatch.domain.ability.fast_laps import count_fast_stretches, fast_laps
from stridewatch.domain.ability.performance import MEASURED_SHARES, STANDARD_M, fastest_stretch
from stridewatch.domain.core.days import WEEK

# All of these are conventions.
HISTORY_NEEDED = 4 * WEEK  # before that, every other run would be a best
BETTER_BY = 0.002
MOST_FAST_STRETCHES = 2
MOSTLY = 0.75
# An easy run is a best effort only where it beats several earlier ones, and clearly.
EASY_BETTER_BY = 0.02
EASY_AFTER_RUNS = 5


@dataclass(frozen=True, slots=True)
class Best:
    distance_m: float
    time_s: float
    before_s: float


def bests(runs: Sequence[Judged]) -> Iterator[tuple[str, Best]]:
    """Yields each run that set one, with the longest distance at which it did."""
    fastest_s: dict[float, float] = {}
    tries = Counter[float]()
    for one in runs:
        set_now = []
        for distance_m, time_s in _times_s(one):
            before_s = fastest_s.get(distance_m, time_s)
            if _is_worth_a_word(one, distance_m, 1 - time_s / before_s, tries[distance_m]):
                set_now.append(Best(distance_m, time_s, before_s))
            fastest_s[distance_m] = min(time_s, before_s)
            tries[distance_m] += 1
        if set_now and one.run.day - runs[0].run.day >= HISTORY_NEEDED:
            yield one.run.ref, max(set_now, key=lambda best: best.distance_m)


def _times_s(one: Judged) -> Iterator[tuple[float, float]]:
    """A longer stretch counts at its mean pace. One that the watch measured a little long or short counts as it is."""
    if one.performance is None:
        return
    least, most = MEASURED_SHARES
    for distance_m in STANDARD_M:
        if one.performance.distance_m < least * distance_m:
            continue
        if one.effort is Effort.RACE and one.performance.distance_m <= most * distance_m:
            yield distance_m, one.performance.time_s
            continue
        stretches = filter(None, [one.performance, fastest_stretch(one.run, least * distance_m)])
        yield distance_m, min(stretch.time_s * distance_m / stretch.distance_m for stretch in stretches)


def _is_worth_a_word(one: Judged, distance_m: float, better_by: float, earlier_tries: int) -> bool:
    if one.effort is Effort.EASY:
        return better_by >= EASY_BETTER_BY and earlier_tries >= EASY_AFTER_RUNS
    return better_by >= BETTER_BY and not _takes_in_jogging(one, distance_m)


def _takes_in_jogging(one: Judged, distance_m: float) -> bool:
    """Nobody counts a workout with its warm-up or its recoveries as a best effort."""
    if one.effort is not Effort.WORKOUT or not (fast := fast_laps(one.run, one.usual)):
        return False
    fast_m = sum(lap.distance_m or 0 for lap in fast)
    return fast_m < MOSTLY * distance_m or count_fast_stretches(one.run, one.usual) > MOST_FAST_STRETCHES

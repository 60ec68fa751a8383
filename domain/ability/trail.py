"""A trail race gets no road formula. It is scaled from the athlete's biggest comparable outings, by conventions."""

from collections.abc import Sequence

from stridewatch.domain.ability.measures import speed
from stridewatch.domain.ability.performance import Performance
from stridewatch.domain.ability.prediction import Prediction
from stridewatch.domain.core.units import EFFORT_M_PER_CLIMB_M
from stridewatch.domain.training.session import Session

TRAIL_RANGE = (0.9, 1.2)  # the fast and the slow end, as shares of the time
TRAIL_EXPONENT = 1.15
COMPARABLE_SIZE_FROM = 0.45  # as a share of the race's effort distance
COMPARABLE_STEEPNESS_FROM = 0.4  # as a share of the race's climb per km
MOST_COMPARED = 2
SHORTEST_OUTING_M = 1500


def biggest_outings(runs: Sequence[Session]) -> tuple[Performance, ...]:
    """Keeps those that some course would be compared with, which are the biggest at each steepness."""
    outings = [
        Performance(run.day, run.distance_m, run.race_s, run.climb_m or 0)
        for run in runs
        if speed(run) and run.distance_m and run.distance_m >= SHORTEST_OUTING_M
    ]
    kept: list[Performance] = []
    for outing in sorted(outings, key=_size_m, reverse=True):
        if sum(bigger.steepness >= outing.steepness for bigger in kept) < MOST_COMPARED:
            kept.append(outing)
    return tuple(kept)


def predict_on_trails(outings: Sequence[Performance], distance_m: float, climb_m: float) -> Prediction | None:
    """The outings come with the biggest first."""
    race_m = distance_m + EFFORT_M_PER_CLIMB_M * climb_m
    least_steepness = COMPARABLE_STEEPNESS_FROM * climb_m / distance_m
    alike = [
        one for one in outings if _size_m(one) >= COMPARABLE_SIZE_FROM * race_m and one.steepness >= least_steepness
    ]
    compared = tuple(alike[:MOST_COMPARED])
    if not compared:
        return None
    times_s = [one.time_s * (race_m / _size_m(one)) ** TRAIL_EXPONENT for one in compared]
    fast_share, slow_share = TRAIL_RANGE
    return Prediction(
        distance_m=distance_m,
        time_s=sum(times_s) / len(times_s),
        fast_s=fast_share * min(times_s),
        slow_s=slow_share * max(times_s),
        rests_on=compared,
    )


def _size_m(outing: Performance) -> float:
    return outing.distance_m + EFFORT_M_PER_CLIMB_M * outing.climb_m

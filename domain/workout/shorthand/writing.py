"""Writes a workout in the shorthand, such that reading it gives the same workout."""

from collections.abc import Sequence

from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import clock_time
from stridewatch.domain.training.target import Band, Scale, Target
from stridewatch.domain.workout.amount import Amount
from stridewatch.domain.workout.shorthand.joining import PAUSES
from stridewatch.domain.workout.tree import Node, Repeat, Step

METRES_BELOW = 2000  # a shorter step is written in metres, unless it is a round number of miles or kilometres
SECONDS_BELOW = 120

_BANDS = {
    Scale.PACE_PCT: "{}% pace",
    Scale.PACE_ZONE: "Z{}",
    Scale.HEART_PCT: "{}% HR",
    Scale.THRESHOLD_HEART_PCT: "{}% LTHR",
    Scale.HEART_ZONE: "Z{} HR",
    Scale.BPM: "{} bpm",
    Scale.POWER_PCT: "{}% power",
    Scale.POWER_ZONE: "Z{} power",
    Scale.WATTS: "{} W power",
    Scale.EFFORT: "RPE {}",
}


def as_shorthand(nodes: Sequence[Node], units: Units) -> str:
    return " + ".join(filter(None, (_written(node, nodes[at + 1 : at + 2], units) for at, node in enumerate(nodes))))


def _written(node: Node, following: Sequence[Node], units: Units) -> str:
    if isinstance(node, Repeat):
        inner = as_shorthand(node.steps, units)
        is_before_a_pause = any(isinstance(one, Step) and one.role in PAUSES for one in following)
        return f"{node.times} x ({inner})" if len(node.steps) > 1 or is_before_a_pause else f"{node.times} x {inner}"
    words = [_length(node.length, units), node.role, _target(node.target, units)]
    if node.parts:
        words.append(f"(including {as_shorthand(node.parts, units)})")
    return " ".join(filter(None, words))


def in_units(distance_m: float, units: Units) -> float | None:
    """Returns a step's kilometres or miles, or None where it is written in metres."""
    number = round(distance_m / units.metres, 3)
    is_round = (2 * number).is_integer()
    return number if is_round or distance_m >= METRES_BELOW else None


def _length(length: Amount, units: Units) -> str:
    if length.distance_m:
        number = in_units(length.distance_m, units)
        return f"{length.distance_m:.0f} metres" if number is None else f"{number:g} {units}"
    minutes, seconds = divmod(round(length.timed_s), 60)
    if not seconds:
        return f"{minutes} min" if minutes else ""
    return f"{length.timed_s:.0f} s" if length.timed_s < SECONDS_BELOW else f"{minutes} min {seconds} s"


def _target(target: Target | None, units: Units) -> str:
    if not isinstance(target, Band):
        return target or ""
    ends = dict.fromkeys((target.low, target.high))
    if target.scale is Scale.S_PER_KM:
        return f"@ {'-'.join(clock_time(end * units.metres / 1000) for end in ends)}/{units}"
    return "@ " + _BANDS[target.scale].format("-".join(f"{end:g}" for end in ends))

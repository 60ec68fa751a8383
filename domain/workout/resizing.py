"""Changes the figures of a workout's text in place, so that all of the athlete's own words stay."""

from collections.abc import Sequence

from stridewatch.domain.core.units import MILE_M, Units
from stridewatch.domain.core.wording import duration
from stridewatch.domain.workout.amount import Amount
from stridewatch.domain.workout.shorthand.figures import Span, Unit
from stridewatch.domain.workout.shorthand.tokens import figures_among, tokens_in
from stridewatch.domain.workout.step_text import read_steps, written_length
from stridewatch.domain.workout.title import climb_in, read_title
from stridewatch.domain.workout.tree import Node, Repeat, Step, steps_of

# Repeats are spared while the steps outside them can keep this share of their length.
PLAIN_SHARE_BEFORE_REPEATS_GIVE = 0.4
LEAST_PLAIN_SHARE = 0.1  # no step outside the repeats is cut below this share of its length
WHOLE_MINUTES_FROM_S = 120
SHORTEST_STEP_S = 5
CLIMB_STEP = 10  # a new climb is rounded down to this many metres or feet
ROUNDING_SLACK = 1e-6  # so that 2.9999999 is not rounded down to 2

_Edit = tuple[Span, str]


def scaled_steps(text: str, factor: float, pace_s_per_km: float) -> str:
    """Brings workout text to that share of its length. Repeats keep their form, and become fewer only if they must."""

    def size_m(nodes: Sequence[Node]) -> float:
        lengths = (step.length.times(times) for step, times in steps_of(nodes))
        return sum(length.distance_m + 1000 * length.timed_s / pace_s_per_km for length in lengths)

    nodes = read_steps(text)
    plain = [node for node in nodes if isinstance(node, Step)]
    repeats = [node for node in nodes if isinstance(node, Repeat)]
    plain_m, repeated_m = size_m(plain), size_m(repeats)
    wanted_m = factor * (plain_m + repeated_m)

    edits: list[_Edit] = []
    # A workout that is all repeats has nothing else to give, so its repeats change unless it grows.
    least_plain_m = PLAIN_SHARE_BEFORE_REPEATS_GIVE * plain_m if plain_m else 1
    if repeats and wanted_m - repeated_m < least_plain_m:
        fewer = [Repeat(max(1, int(one.times * factor + ROUNDING_SLACK)), one.steps, one.span) for one in repeats]
        edits += [(one.span, str(one.times)) for one in fewer if one.span]
        repeated_m = size_m(fewer)
    share = max(LEAST_PLAIN_SHARE, (wanted_m - repeated_m) / plain_m) if plain_m else 1
    edits += [(step.span, _resized(step, share, text)) for step in plain if step.span]
    return _edited(text, edits)


def _resized(step: Step, share: float, text: str) -> str:
    assert step.span
    written = text[slice(*step.span)]
    if step.length.distance_m:
        unit = written.lstrip("0123456789.")
        unit_m = {"km": 1000, "mi": MILE_M}.get(unit, 1)
        digits = -1 if unit_m == 1 else 2  # about ten metres in every unit
        length = round(step.length.distance_m * share / unit_m + ROUNDING_SLACK, digits)
        return f"{max(length, 10.0**-digits):g}{unit}"
    time_s = step.length.timed_s * share
    rounded_s = 60 * round(time_s / 60) if time_s >= WHOLE_MINUTES_FROM_S else max(SHORTEST_STEP_S, time_s)
    return written_length(Amount(timed_s=rounded_s), Units.KM)


def scaled_title(title: str, factor: float) -> str:
    """Scales the figure that states the whole run. A title without one stays as it is."""
    amount = read_title(title).amount
    if amount.at_least or (amount.distance_m and amount.timed_s):
        return title
    for figure in figures_among(tokens_in(title)):
        middle = (figure.low + figure.high) / 2
        units = {Unit.KM: Units.KM, Unit.MILE: Units.MI, Unit.CAPITAL_M: Units.MI}.get(figure.unit)
        if units and not figure.is_spelt_out and round(middle * units.metres) == round(amount.distance_m):
            return _edited(title, [(figure.span, units.number(amount.distance_m * factor))])
        if figure.unit is Unit.SECOND and middle == amount.timed_s:
            return _edited(title, [(figure.span, duration(down_to_the_minute(middle * factor)))])
    return title


def states_a_length(text: str) -> bool:
    return any(figure.unit in (Unit.KM, Unit.MILE, Unit.SECOND) for figure in figures_among(tokens_in(text)))


def with_climb(text: str, climb_m: float) -> str:
    """Puts the new climb in place of the one that the text states, in the same unit."""
    stated = climb_in(text)
    if stated is None:
        return text
    return _edited(text, [(stated.span, str(int(climb_m / stated.unit_m // CLIMB_STEP * CLIMB_STEP)))])


def down_to_the_minute(time_s: float) -> int:
    return 60 * int(time_s / 60 + 0.01)  # the nudge keeps 29.9999 minutes from becoming 29


def _edited(text: str, edits: Sequence[_Edit]) -> str:
    for (start, end), new in sorted(edits, reverse=True):
        text = text[:start] + new + text[end:]
    return text

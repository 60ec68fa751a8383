"""Changes the figures of a workout's text in place, so that all of the athlete's own words stay."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from stridewatch.domain.core.units import MILE_M, Units
from stridewatch.domain.core.wording import duration, paragraphs
from stridewatch.domain.workout.amount import Amount
from stridewatch.domain.workout.described import describes_a_workout
from stridewatch.domain.workout.shorthand.figures import Span, Unit
from stridewatch.domain.workout.shorthand.tokens import figures_among, tokens_in
from stridewatch.domain.workout.shrinking import SLACK_MIN, scaled, size_m
from stridewatch.domain.workout.step_text import read_steps, written_length
from stridewatch.domain.workout.title import climb_in, read_title
from stridewatch.domain.workout.tree import Node, Repeat, Step, has_hard_running, laid_out, steps_of, whole_length

CLIMB_STEP = 5  # a new climb is rounded down to this many metres or feet
AGREES_WITHIN = 0.03
LEAST_AROUND_M = 1500  # for the warm-up and the cool-down that a title leaves out

_COUNT = re.compile(r"(?<![\w.:])\d+(?= ?[x×] ?[(\d])|(?:(?<=[x×])|(?<=[x×] ))\d+(?= *(?:[,;)+]|$))", re.IGNORECASE)

_Edit = tuple[Span, str]
_Pairs = Sequence[tuple[Node, Node]]  # each as it was and as it is to be


@dataclass(frozen=True, slots=True)
class Wording:
    name: str
    description: str = ""


def resized_wording(old: Wording, old_m: float, factor: float, pace_s_per_km: float, total: str) -> Wording | None:
    """Gives the name and the text for that share of the run's length, in which every figure agrees.

    It is None for a workout whose words cannot be made to agree. `total` is the new length in words.
    """
    steps = read_steps(old.description)
    shorthand = "" if steps or "\n" in old.description.strip() else old.description
    described = _with_its_surroundings(shorthand, old_m, pace_s_per_km)
    nodes = steps or described or _with_its_surroundings(old.name, old_m, pace_s_per_km)
    if not nodes:
        return _plain_run(old, old_m, factor, total)
    if not (steps or described) and states_a_length(old.description):
        return None  # figures in prose cannot be made to follow

    pairs = list(zip(nodes, scaled(nodes, factor, pace_s_per_km), strict=True))
    name = _following(old.name, pairs, factor)
    description = old.description
    if steps:
        description = _with_new_counts(_edited(description, _step_edits(description, pairs)), pairs)
    elif described:
        description = _following(description, pairs, factor)
    in_shorthand = [name, description] if described else [name]
    most_m = (1 + AGREES_WITHIN) * factor * max(old_m, size_m(nodes, pace_s_per_km))
    parts_m = [size_m(laid_out(read_title(text).steps), pace_s_per_km) for text in in_shorthand]
    fits = max(*parts_m, size_m([after for _, after in pairs], pace_s_per_km)) <= most_m
    return Wording(name, description) if fits else None


def _plain_run(old: Wording, old_m: float, factor: float, total: str) -> Wording | None:
    if describes_a_workout(old.description):
        return None
    stated = read_title(old.name).amount
    if stated.spread_m and stated.distance_m:
        factor *= old_m / stated.distance_m  # the run's own figure has settled the title's range
    remark = f"Now {total} in all." if states_a_length(old.description) else ""
    return Wording(scaled_title(old.name, factor), paragraphs(remark, old.description) if remark else old.description)


def _with_its_surroundings(text: str, whole_m: float, pace_s_per_km: float) -> list[Node]:
    """Reads the shorthand of a hard workout, and adds the easy running that it leaves out."""
    nodes = laid_out(read_title(text).steps)
    if not has_hard_running(nodes):
        return []
    around_m = whole_m - size_m(nodes, pace_s_per_km)
    return [*nodes, Step(Amount(round(around_m, -2)))] if around_m >= LEAST_AROUND_M / 2 else nodes


def _step_edits(text: str, pairs: _Pairs) -> Iterator[_Edit]:
    for before, after in pairs:
        if before == after or not before.span:
            continue
        if isinstance(after, Repeat):
            yield before.span, str(after.times)
        elif after.length.distance_m:
            unit = text[slice(*before.span)].lstrip("0123456789.")
            unit_m = {"km": 1000, "mi": MILE_M}.get(unit, 1)
            yield before.span, f"{round(after.length.distance_m / unit_m, 2 if unit_m > 1 else 0):g}{unit}"
        else:
            yield before.span, written_length(after.length, Units.KM)


def _following(text: str, pairs: _Pairs, factor: float) -> str:
    """Makes a title, or other shorthand, say what the steps have become."""
    changed = [(old, new) for old, new in pairs if isinstance(old, Step) and isinstance(new, Step)]
    title = read_title(text)
    edits: dict[Span, str] = {}
    nodes = laid_out(title.steps)
    for step in nodes:
        match = next((pair for pair in changed if isinstance(step, Step) and _is_the_same(step, pair[0])), None)
        if match and step.span and has_hard_running(title.steps):
            changed.remove(match)
            edits[step.span] = _figure(text[slice(*step.span)], match[0].length, match[1].length)
    old_length, new_length = (whole_length(side) for side in zip(*pairs, strict=True))
    if old_length and _is_about(title.amount, old_length):
        factor = (new_length.distance_m + new_length.timed_s) / (old_length.distance_m + old_length.timed_s)
    elif len(list(steps_of(nodes))) == 1 and any(node.span in edits for node in title.steps):
        factor = 1  # it names the main part alone
    if total := _total_edit(text, factor):
        edits.setdefault(*total)
    return _with_new_counts(_edited(text, edits.items()), pairs)


def _is_the_same(one: Step, other: Step) -> bool:
    return one.is_hard == other.is_hard and _is_about(one.length, other.length)


def _is_about(one: Amount, other: Amount) -> bool:
    return abs(one.distance_m - other.distance_m) <= AGREES_WITHIN * one.distance_m and one.timed_s == other.timed_s


def _figure(written: str, old: Amount, new: Amount) -> str:
    """The span of a distance is its number alone, and that of a time holds its unit too."""
    if old == new:
        return written
    if not old.distance_m:
        return duration(new.timed_s)
    if not re.fullmatch(r"\d+(?:\.\d+)?", written):
        return written  # such as a range, which then fails to agree
    return f"{round(float(written) * new.distance_m / old.distance_m, 1):g}"


def _with_new_counts(text: str, pairs: _Pairs) -> str:
    """Finds "6 x 800m" and "800m x 6", but not the line "6x" of steps, which has its own place."""
    counts = {
        str(old.times): str(new.times) for old, new in pairs if isinstance(old, Repeat) and isinstance(new, Repeat)
    }
    counted = _COUNT.sub(lambda count: counts.get(count[0], count[0]), text)
    shorter = re.sub(r"(?<![\w.])1 ?[x×] ?(?=\d)", "", counted)
    return shorter if counted != text and read_title(shorter).hard == read_title(counted).hard else counted


def scaled_title(title: str, factor: float) -> str:
    """Scales the figure that states the whole run. A title without one stays as it is."""
    total = _total_edit(title, factor)
    return _edited(title, [total] if total else [])


def _total_edit(title: str, factor: float) -> _Edit | None:
    amount = read_title(title).amount
    if amount.at_least or (amount.distance_m and amount.timed_s) or factor == 1:
        return None
    for figure in figures_among(tokens_in(title)):
        middle = (figure.low + figure.high) / 2
        units = {Unit.KM: Units.KM, Unit.MILE: Units.MI, Unit.CAPITAL_M: Units.MI}.get(figure.unit)
        if units and not figure.is_spelt_out and round(middle * units.metres) == round(amount.distance_m):
            return figure.span, units.number(amount.distance_m * factor)
        if figure.unit is Unit.SECOND and middle == amount.timed_s:
            return figure.span, duration(down_to_the_minute(middle * factor))
    return None


def states_a_length(text: str) -> bool:
    return any(figure.unit in (Unit.KM, Unit.MILE, Unit.SECOND) for figure in figures_among(tokens_in(text)))


def with_climb(text: str, climb_m: float) -> str:
    """Puts the new climb in place of the one that the text states, in the same unit."""
    stated = climb_in(text)
    if stated is None:
        return text
    return _edited(text, [(stated.span, str(int(climb_m / stated.unit_m // CLIMB_STEP * CLIMB_STEP)))])


def down_to_the_minute(time_s: float) -> int:
    return 60 * int(time_s / 60 + SLACK_MIN)  # the nudge keeps 29.9999 minutes from becoming 29


def _edited(text: str, edits: Iterable[_Edit]) -> str:
    for (start, end), new in sorted(edits, reverse=True):
        text = text[:start] + new + text[end:]
    return text

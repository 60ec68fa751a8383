"""Decides whether steps lie within a length that was stated before them."""

from collections.abc import Sequence
from dataclasses import replace

from stridewatch.domain.workout.amount import UNKNOWN
from stridewatch.domain.workout.shorthand import joining
from stridewatch.domain.workout.shorthand.joining import ENDS
from stridewatch.domain.workout.shorthand.vocabulary import Cue, Joint
from stridewatch.domain.workout.tree import Node, Repeat, Role, Step, amount_of, has_hard_running, steps_of


def with_what_it_includes(nodes: list[Node], inner: list[Node], cues: frozenset[Cue], joint: Joint) -> list[Node]:
    if all(step.role is Role.STRIDES for step, _ in steps_of(inner)):
        return [*(nodes or [Step(UNKNOWN)]), *inner]
    if not nodes:
        return joining.within_an_unknown_whole(inner, cues)
    *before, whole = nodes
    are_ends = all(step.role in ENDS for step, _ in steps_of(inner))
    if isinstance(whole, Repeat) or (are_ends and joint is Joint.WITH and whole.is_hard):
        return [*nodes, *inner]  # "5 km tempo with 2 km warm-up" is seven
    if not whole.length:
        return [*nodes, *inner]
    if joining.fits_within(whole, inner):
        return [*before, *joining.with_parts(whole, inner, cues)]
    # "5 km tempo (2 km warm-up, 5 km tempo, 2 km cool-down)" names its main part first.
    is_named_again = any(step.length == whole.length for step, _ in steps_of(inner) if step.role is Role.RUN)
    return [*before, *inner] if is_named_again else [*before, replace(whole, parts=tuple(inner))]


def describes(whole: Step, inner: Sequence[Node]) -> bool:
    """After a comma, steps commonly just follow. They lie within the first one only where something shows it."""
    has_a_warm_up = any(step.role is Role.WARM_UP for step, _ in steps_of(inner))
    has_a_main_part = any(step.role not in ENDS for step, _ in steps_of(inner))
    if (has_a_warm_up and has_a_main_part) or (len(inner) > 1 and _adds_up_to(whole, inner)):
        return True
    is_a_main_part = len(inner) == 1 and (isinstance(inner[0], Repeat) or has_hard_running(inner))
    return whole.target is None and is_a_main_part and whole.length.distance_m != amount_of(inner).distance_m


def _adds_up_to(whole: Step, inner: Sequence[Node]) -> bool:
    total = amount_of(inner)
    return (round(total.distance_m), total.timed_s) == (round(whole.length.distance_m), whole.length.timed_s)

"""Relates two parts of a workout: the second may follow the first, recover from it, lie within it, or restate it."""

from collections.abc import Sequence
from dataclasses import replace
from math import isclose

from stridewatch.domain.training.target import Pace
from stridewatch.domain.workout.amount import UNKNOWN, Amount
from stridewatch.domain.workout.shorthand.vocabulary import Cue
from stridewatch.domain.workout.tree import (
    Node,
    Repeat,
    Role,
    Step,
    amount_of,
    has_hard_running,
    rough_size_m,
    steps_of,
)

# All of these are conventions.
SAME_WITHIN_SHARE = 0.05  # "5 km (3 mi)" states one length twice
RUNNING_S_PER_KM = (150, 900)  # and so does "10 km, 55 min"
SHORTEST_RESTATED_M = 1000
LEAST_TOTAL_SHARE = 0.8  # of what the steps add up to. A smaller length is no total of theirs.
LONGEST_RECOVERY_SHARE = 2  # of the repetition
ANY_RECOVERY_M = 700  # up to here, or about four minutes, it may follow the shortest repetition

ENDS = (Role.WARM_UP, Role.COOL_DOWN)
PAUSES = (Role.RECOVERY, Role.REST)


def lone_step(nodes: Sequence[Node]) -> Step | None:
    return nodes[0] if len(nodes) == 1 and isinstance(nodes[0], Step) else None


def restated(first: Node, others: Sequence[Node]) -> Step | None:
    """Returns the one step that both state, if they do. A distance says more than a time."""
    second = lone_step(others)
    if not isinstance(first, Step) or second is None or second.role is not Role.RUN or second.parts:
        return None
    one, other = first.length, second.length
    if one.distance_m and other.distance_m:
        is_the_same = isclose(one.distance_m, other.distance_m, rel_tol=SAME_WITHIN_SHARE)
        is_in_another_unit = one.distance_m != other.distance_m
        return first if is_the_same and is_in_another_unit and second.target in (None, first.target) else None
    distance_m, time_s = one.distance_m + other.distance_m, one.timed_s + other.timed_s
    if distance_m < SHORTEST_RESTATED_M or (first.target and second.target not in (None, first.target)):
        return None
    fastest, slowest = RUNNING_S_PER_KM
    if not fastest <= 1000 * time_s / distance_m <= slowest:
        return None
    stated = first if one.distance_m else second
    return replace(
        first, length=stated.length, span=stated.span, target=first.target or second.target, aim=first.aim or second.aim
    )


def is_a_recovery(nodes: Sequence[Node], work: Node, may_be_easy: bool) -> bool:
    """`may_be_easy` says that an easy or unnamed step is one too, if it is no longer than the repetition."""
    pause = lone_step(nodes)
    if pause is None or not (isinstance(work, Repeat) or work.is_hard):
        return False
    size_m = rough_size_m([pause])
    repetition_m = max(rough_size_m([step]) for step, _ in steps_of([work]))
    if pause.role in PAUSES:
        return size_m <= max(LONGEST_RECOVERY_SHARE * repetition_m, ANY_RECOVERY_M)
    is_easy = pause.role is Role.RUN and pause.target in (None, Pace.EASY) and bool(pause.length)
    return may_be_easy and is_easy and size_m <= max(repetition_m, ANY_RECOVERY_M)


def with_a_recovery(nodes: Sequence[Node], pause: Step, cues: frozenset[Cue]) -> list[Node]:
    """Puts it after each repetition, or after each set where the repetitions have their own."""
    *before, work = nodes
    if pause.role not in PAUSES:
        pause = replace(pause, role=Role.RECOVERY, target=None)
    if isinstance(work, Step):
        ladder = [node for node in nodes if isinstance(node, Step) and node.role is Role.RUN]
        if len(ladder) == len(nodes) and _is_a_ladder(ladder) and Cue.BETWEEN_SETS not in cues:
            return [step for rung in ladder for step in (rung, _after(rung, pause, cues))]
        return [*nodes, _after(work, pause, cues)]
    last = work.steps[-1]
    if isinstance(last, Step) and last.role is Role.STRIDES:
        return list(nodes)  # what is between strides counts as little as they do
    if isinstance(last, Step) and last.role in PAUSES:
        return [*nodes, pause]
    is_for_the_set = isinstance(last, Repeat) and (Cue.BETWEEN_SETS in cues or _has_a_pause(last))
    steps = [*work.steps, pause] if is_for_the_set else with_a_recovery(work.steps, pause, cues)
    return [*before, replace(work, steps=tuple(steps))]


def _after(work: Step, pause: Step, cues: frozenset[Cue]) -> Step:
    return replace(pause, length=work.length) if Cue.EQUAL in cues and not pause.length else pause


def _has_a_pause(repeat: Repeat) -> bool:
    return any(step.role in PAUSES for step, _ in steps_of(repeat.steps))


def _is_a_ladder(steps: Sequence[Step]) -> bool:
    targets = {step.target for step in steps} - {None}
    return len(steps) > 1 and len(targets) <= 1 and Pace.EASY not in targets


def fits_within(whole: Step, parts: Sequence[Node]) -> bool:
    """Where one is a distance and the other a time, they are compared only roughly."""
    inner = amount_of(parts)
    if whole.length.distance_m and not inner.timed_s:
        return inner.distance_m <= (1 + SAME_WITHIN_SHARE) * (whole.length.distance_m + whole.length.spread_m)
    if whole.length.timed_s and not inner.distance_m:
        return inner.timed_s <= (1 + SAME_WITHIN_SHARE) * whole.length.timed_s
    return rough_size_m(parts) <= LONGEST_RECOVERY_SHARE * rough_size_m([whole])


def with_parts(whole: Step, parts: Sequence[Node], cues: frozenset[Cue]) -> list[Node]:
    """Lays the parts and what is left of the whole end to end, where their lengths allow it."""
    parts = [*whole.parts, *parts]
    left = _left_over(whole.length, amount_of(parts))
    if left is None:
        return [replace(whole, parts=tuple(parts))]
    if not left:
        return list(parts)
    # In "8 km tempo, with 4 km at threshold" the other four are not hard.
    target = None if whole.is_hard and has_hard_running(parts) else whole.target
    rest = Step(left, whole.role, target)
    opening = [part for part in parts if isinstance(part, Step) and part.role is Role.WARM_UP]
    others = [part for part in parts if part not in opening]
    if Cue.FIRST in cues:
        return [*parts, rest]
    if Cue.LAST in cues or opening or not has_hard_running(parts):
        return [*opening, rest, *others]
    half = replace(rest, length=left.times(0.5))
    return [half, *parts, half]


def _left_over(whole: Amount, inner: Amount) -> Amount | None:
    is_in_one_measure = not (whole.distance_m and inner.timed_s) and not (whole.timed_s and inner.distance_m)
    if inner.at_least or whole.at_least or not is_in_one_measure:
        return None
    distance_m, time_s = round(whole.distance_m - inner.distance_m, 3), whole.timed_s - inner.timed_s
    if distance_m < 0 or time_s < 0:
        return None
    return Amount(distance_m, time_s, spread_m=max(0, whole.spread_m - inner.spread_m))


def within_an_unknown_whole(parts: Sequence[Node], cues: frozenset[Cue]) -> list[Node]:
    """More is run than "long run with the last 5 km fast" states."""
    return [*parts, Step(UNKNOWN)] if Cue.FIRST in cues else [Step(UNKNOWN), *parts]

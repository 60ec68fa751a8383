"""A workout is a tree of steps and repeats. Its distance, its time and its hard part follow from the tree."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import groupby
from math import isclose

from stridewatch.domain.training.event import EventStep
from stridewatch.domain.training.target import Band, Pace, Scale, Split, Target, is_hard, says_how_hard
from stridewatch.domain.workout.amount import Amount

SAME_LENGTH_WITHIN = 0.01


class Role(StrEnum):
    """Each value is how we write it."""

    RUN = ""
    WARM_UP = "warm-up"
    COOL_DOWN = "cool-down"
    RECOVERY = "recovery"
    REST = "rest"  # standing still
    STRIDES = "strides"


@dataclass(frozen=True, slots=True)
class Step:
    length: Amount  # UNKNOWN for a step that is there, but whose length is not given
    role: Role = Role.RUN
    target: Target | None = None
    # It is the repetition of a repeat, and so hard even where its target is only a figure such as 4:10/km.
    is_work: bool = field(default=False, compare=False)
    # How fast it is to be run, where that stands beside the name of a pace, or lacks its unit.
    aim: Band | Split | None = field(default=None, compare=False)
    cue: str = field(default="", compare=False)  # what the watch shows, in place of the name of its pace
    # What is said to lie within it, where that cannot be laid end to end, as in "50 min with 3 km fast".
    parts: tuple["Node", ...] = ()
    # Where the text gives its length. It is None for a length that we worked out.
    span: tuple[int, int] | None = field(default=None, compare=False)

    @property
    def is_hard(self) -> bool:
        return self.role is Role.RUN and (self.is_work or is_hard(self.target))


@dataclass(frozen=True, slots=True)
class Repeat:
    times: int
    steps: tuple["Node", ...]
    span: tuple[int, int] | None = field(default=None, compare=False)  # where the text gives the count


Node = Step | Repeat
Tree = tuple[Node, ...]


def steps_of(nodes: Sequence[Node], times: int = 1) -> Iterator[tuple[Step, int]]:
    """Yields each step once, with how often it is run."""
    for node in nodes:
        if isinstance(node, Repeat):
            yield from steps_of(node.steps, times * node.times)
        else:
            yield node, times


def amount_of(nodes: Sequence[Node]) -> Amount:
    """Strides are left out, as plans leave them out of their totals. Standing counts only where all goes by time."""
    counted = [(step, times) for step, times in steps_of(nodes) if step.role is not Role.STRIDES]
    if any(step.length.distance_m for step, _ in counted):
        counted = [(step, times) for step, times in counted if step.role is not Role.REST or step.length.distance_m]
    return sum((step.length.times(times) for step, times in counted), Amount())


def whole_length(nodes: Sequence[Node]) -> Amount:
    """Every step counts, as it does on the watch."""
    return sum((step.length.times(times) for step, times in steps_of(nodes)), Amount())


def hard_part(nodes: Sequence[Node]) -> Amount:
    """Adds up what is faster than steady. Recoveries and strides are not."""
    hard = Amount()
    for step, times in steps_of(nodes):
        if has_hard_running(step.parts):
            hard += hard_part(step.parts).times(times)
        elif step.is_hard:
            hard += step.length.times(times)
    return hard


def has_hard_running(nodes: Sequence[Node]) -> bool:
    return any(step.is_hard or has_hard_running(step.parts) for step, _ in steps_of(nodes))


def rough_size_m(nodes: Sequence[Node]) -> float:
    return sum(times * step.length.rough_m for step, times in steps_of(nodes))


def is_as_long_as(nodes: Sequence[Node], amount: Amount) -> bool:
    """A stated total may count the strides, or leave them out."""
    totals = (whole_length(nodes), amount_of(nodes))
    return any(isclose(total.rough_m, amount.rough_m, rel_tol=SAME_LENGTH_WITHIN) for total in totals)


def laid_out(nodes: Sequence[Node]) -> list[Node]:
    """A total that is said to hold parts gives way to them."""
    return [part for node in nodes for part in (node.parts if isinstance(node, Step) and node.parts else [node])]


def with_each_step(nodes: Sequence[Node], change: Callable[[Step], Step]) -> Tree:
    return tuple(
        replace(node, steps=with_each_step(node.steps, change)) if isinstance(node, Repeat) else change(node)
        for node in nodes
    )


def with_work_marked(nodes: Sequence[Node]) -> Tree:
    """Where a repeat goes by paces or beats that only the athlete could rank, its fastest step is the work."""
    return tuple(_marked(node) if isinstance(node, Repeat) else _with_marked_parts(node) for node in nodes)


def _with_marked_parts(step: Step) -> Step:
    return replace(step, parts=with_work_marked(step.parts)) if step.parts else step


def _marked(repeat: Repeat) -> Repeat:
    steps = list(with_work_marked(repeat.steps))
    speeds = {
        at: -step.target.low if step.target.scale is Scale.S_PER_KM else step.target.low
        for at, step in enumerate(steps)
        if isinstance(step, Step) and isinstance(step.target, Band) and not says_how_hard(step.target)
    }
    for at, step in enumerate(steps):
        if isinstance(step, Step) and at in speeds and speeds[at] == max(speeds.values()):
            steps[at] = replace(step, is_work=True)
    return replace(repeat, steps=tuple(steps))


def tree_of(event_steps: Sequence[EventStep]) -> Tree:
    """Rebuilds the tree from the steps as the provider has read them."""
    nodes: list[Node] = []
    for (_, times), block in groupby(event_steps, key=lambda step: (step.block, step.repeats)):
        steps = tuple(map(_step_of, block))
        nodes += [Repeat(times, steps)] if times > 1 else steps
    return with_work_marked(nodes)


def _step_of(step: EventStep) -> Step:
    length = Amount(distance_m=step.distance_m) if step.distance_m else Amount(timed_s=step.duration_s or 0)
    # Steps that were stored without their target still say whether they are hard.
    return Step(length, target=step.target or (Pace.HARD if step.hard else None))

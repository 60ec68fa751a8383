"""Settles what only the whole workout can show: which steps are hard, and whether any running is left unsaid."""

from collections.abc import Sequence
from dataclasses import replace

from stridewatch.domain.training.target import Pace, is_hard
from stridewatch.domain.workout.amount import UNKNOWN
from stridewatch.domain.workout.shorthand.grammar import Notes
from stridewatch.domain.workout.shorthand.joining import ENDS, PAUSES, lone_step, with_a_recovery, with_parts
from stridewatch.domain.workout.shorthand.vocabulary import Cue
from stridewatch.domain.workout.tree import (
    Node,
    Repeat,
    Role,
    Step,
    Tree,
    has_hard_running,
    rough_size_m,
    steps_of,
    with_each_step,
    with_work_marked,
)

LONGEST_REPETITION_M = 2500  # "repeats of 1 km" names one of several, whereas "hill repeats 6 km" is the whole
FEWEST_RUNGS = 3
LONGEST_RUNG_M = 1600

# Nobody sets off at these without a warm-up, whereas "8 km tempo" is commonly the whole run.
_AFTER_A_WARM_UP = (Pace.MARATHON, Pace.HALF, Pace.TEN_K, Pace.FIVE_K, Pace.INTERVAL, Pace.REPETITION)
_ORDER = {Role.WARM_UP: -1, Role.COOL_DOWN: 1}


def finished(nodes: Sequence[Node], total: Step | None, notes: Notes) -> Tree:
    """`total` is the length that closes the text, and `notes` are all that it says."""
    nodes = sorted(nodes, key=lambda node: _ORDER.get(node.role, 0) if isinstance(node, Step) else 0)
    nodes = _settled(
        with_work_marked(_with_its_ladder(nodes)), is_repeated=False, is_run_walk=_is_run_walk(nodes, notes)
    )
    nodes = _with_the_named_pace(nodes, notes)
    if total:
        return tuple(with_parts(total, nodes, frozenset({Cue.LAST})))
    if not any(step.role is not Role.STRIDES for step, _ in steps_of(nodes)):
        return (Step(UNKNOWN, target=next(iter(notes.targets), None)), *nodes)
    return _with_what_is_left_out(nodes, notes)


def _with_its_ladder(nodes: Sequence[Node]) -> list[Node]:
    """In "400, 800, 400 at 5k pace with 200 jog", what is said of the last rung holds for all."""
    rungs: list[Step] = []
    for at, node in enumerate([*nodes, None]):
        is_a_rung = isinstance(node, Step) and node.role is Role.RUN and 0 < node.length.distance_m <= LONGEST_RUNG_M
        if isinstance(node, Step) and is_a_rung and not (rungs and rungs[-1].target):
            rungs.append(node)
        elif len(rungs) < FEWEST_RUNGS:
            rungs = []
        else:
            ladder: list[Node] = [
                replace(rung, target=rungs[-1].target or Pace.HARD, aim=rungs[-1].aim) for rung in rungs
            ]
            if isinstance(node, Step) and node.role in PAUSES:
                return [*nodes[: at - len(rungs)], *with_a_recovery(ladder, node, frozenset()), *nodes[at + 1 :]]
            return [*nodes[: at - len(rungs)], *ladder, *nodes[at:]]
    return list(nodes)


def _is_run_walk(nodes: Sequence[Node], notes: Notes) -> bool:
    is_by_time = not any(step.length.distance_m for step, _ in steps_of(nodes))
    is_named_hard = notes.cues & {Cue.HARD_SESSION, Cue.REPETITIONS} and not notes.cues & {Cue.RUN, Cue.JOG}
    return is_by_time and Cue.WALK in notes.cues and not is_named_hard


def _settled(nodes: Sequence[Node], is_repeated: bool, is_run_walk: bool) -> list[Node]:
    """What is repeated is hard unless something says otherwise, and a jog is a recovery only from something."""
    settled: list[Node] = []
    for node in nodes:
        if isinstance(node, Repeat):
            node = replace(node, steps=tuple(_settled(node.steps, True, is_run_walk)))
        elif node.role is Role.RECOVERY and not (has_hard_running(settled[-1:]) or (is_repeated and settled)):
            node = replace(node, role=Role.RUN, target=node.target or Pace.EASY)
        elif node.role is Role.RUN and is_repeated and node.target is None:
            node = replace(node, target=Pace.EASY if is_run_walk else Pace.HARD)
        if isinstance(node, Step) and node.parts:
            node = replace(node, parts=tuple(_settled(node.parts, is_repeated, is_run_walk)))
        settled.append(node)
    return settled


def _with_the_named_pace(nodes: Sequence[Node], notes: Notes) -> Tree:
    """In "Tempo: 2 km warm-up, 5 km, 2 km cool-down", the pace is that of the step which has none."""
    named = next(filter(is_hard, notes.targets), None)
    has_ends = any(step.role in ENDS for step, _ in steps_of(nodes))
    if named is None or has_hard_running(nodes) or not has_ends:
        return tuple(nodes)
    return with_each_step(
        nodes, lambda one: replace(one, target=named) if (one.role, one.target) == (Role.RUN, None) else one
    )


def _with_what_is_left_out(nodes: Sequence[Node], notes: Notes) -> Tree:
    """Adds the warm-up or the cool-down that the text evidently leaves out, as a step of unknown length."""
    running = [node for node in nodes if isinstance(node, Repeat) or node.role not in (*PAUSES, Role.STRIDES)]
    if not running:
        return (Step(UNKNOWN), *nodes)
    first, last = running[0], running[-1]
    opens_hard = _is_work(first) and (isinstance(first, Repeat) or first.target in _AFTER_A_WARM_UP)
    is_in_pieces = (
        isinstance(first, Step) and first.is_hard and lone_step(nodes) is None and all(map(_is_work, running))
    )
    is_one_of_several = (
        Cue.REPETITIONS in notes.cues and lone_step(nodes) is not None and rough_size_m(nodes) <= LONGEST_REPETITION_M
    )
    if ((opens_hard or is_in_pieces) and not _is_a_whole(first)) or is_one_of_several:
        nodes = [Step(UNKNOWN, Role.WARM_UP), *nodes]
    roles = {step.role for step, _ in steps_of(nodes)}
    if Role.WARM_UP in roles and (_is_work(last) or last is first) and nodes[-1] in (last, *_pauses(nodes)):
        nodes = [*nodes, Step(UNKNOWN, Role.COOL_DOWN)]
    return tuple(nodes)


def _is_work(node: Node) -> bool:
    return has_hard_running([node])


def _is_a_whole(node: Node) -> bool:
    return isinstance(node, Step) and bool(node.parts)


def _pauses(nodes: Sequence[Node]) -> list[Node]:
    return [node for node in nodes if isinstance(node, Step) and node.role in PAUSES]

"""Brings a workout's steps to another length while it keeps its character. The figures are coaching conventions."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import floor

from stridewatch.domain.core.units import MILE_M
from stridewatch.domain.workout.amount import Amount
from stridewatch.domain.workout.tree import Node, Repeat, Role, Step, Tree, steps_of

# The main part is spared while the easy running around it can keep this share of its length.
EASY_SHARE_BEFORE_THE_MAIN_PART_GIVES = 0.6
MAIN_PART_SPARED_FROM = 0.8  # of the run's length
WARM_UP_AND_COOL_DOWN_M = 3000
LEAST_EASY_SHARE = 0.1
EASY_STEP = 0.1  # of a kilometre or a mile
HARD_STEP = 0.5
WHOLE_MINUTES_FROM_S = 120
SHORTEST_STEP_S = 5
SLACK_MIN = 0.05  # a timed run's size is rounded to whole metres
ROUNDING_SLACK = 1e-3  # so that 2.9999 is not rounded down to 2


def size_m(nodes: Sequence[Node], pace_s_per_km: float) -> float:
    lengths = (step.length.times(times) for step, times in steps_of(nodes))
    return sum(length.distance_m + 1000 * length.timed_s / pace_s_per_km for length in lengths)


def scaled(nodes: Sequence[Node], factor: float, pace_s_per_km: float) -> Tree:
    """The result has a node in the place of each. Repeats become fewer and never shorter, and a tempo is shortened."""
    easy_m = size_m([node for node in nodes if _is_easy(node)], pace_s_per_km)
    whole_m = size_m(nodes, pace_s_per_km)
    wanted_m = factor * whole_m

    def left_by(chosen: Sequence[Node]) -> float:
        return wanted_m - size_m([node for node in chosen if not _is_easy(node)], pace_s_per_km)

    least_easy_m = max(EASY_SHARE_BEFORE_THE_MAIN_PART_GIVES * easy_m, min(easy_m, WARM_UP_AND_COOL_DOWN_M))
    if factor < MAIN_PART_SPARED_FROM or left_by(nodes) < (least_easy_m or 1):
        nearest = [node if _is_easy(node) else _smaller(node, factor, round) for node in nodes]
        has_room = left_by(nearest) >= factor * least_easy_m
        nodes = nearest if has_room else [node if _is_easy(node) else _smaller(node, factor, floor) for node in nodes]
    left_m = left_by(nodes)

    # The last easy step takes what rounding has left over.
    result: list[Node] = []
    for node in nodes:
        if isinstance(node, Step) and _is_easy(node) and (own_m := size_m([node], pace_s_per_km)):
            node = _of_share(node, max(LEAST_EASY_SHARE, left_m / easy_m), EASY_STEP)
            left_m -= size_m([node], pace_s_per_km)
            easy_m -= own_m
        result.append(node)
    return tuple(result)


def _is_easy(node: Node) -> bool:
    return isinstance(node, Step) and not node.is_hard and node.role is not Role.STRIDES


def _smaller(node: Node, factor: float, rounded: Callable[[float], int]) -> Node:
    if any(step.role is Role.STRIDES for step, _ in steps_of([node])):
        return node
    if isinstance(node, Repeat):
        return replace(node, times=max(1, rounded(node.times * factor + ROUNDING_SLACK)))
    return _of_share(node, factor, HARD_STEP if node.length.distance_m * factor >= 1000 else EASY_STEP)


def _of_share(step: Step, share: float, rounded_to: float) -> Step:
    if distance_m := step.length.distance_m:
        in_miles = 100 * distance_m / MILE_M
        step_m = rounded_to * (MILE_M if abs(in_miles - round(in_miles)) < ROUNDING_SLACK else 1000)
        steps = max(1, floor(distance_m * share / step_m + 10 * ROUNDING_SLACK))
        return replace(step, length=Amount(round(steps * step_m, 3)))
    time_s = step.length.timed_s * share
    rounded_s = 60 * floor(time_s / 60 + SLACK_MIN) if time_s >= WHOLE_MINUTES_FROM_S else round(time_s)
    return replace(step, length=Amount(timed_s=max(SHORTEST_STEP_S, rounded_s))) if time_s else step

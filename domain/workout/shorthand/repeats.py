"""Finds how far a count reaches, and builds its repeat."""

from collections.abc import Sequence

from stridewatch.domain.training.target import Pace
from stridewatch.domain.workout.amount import UNKNOWN
from stridewatch.domain.workout.shorthand.describing import OUTSIDE_REPEATS, ROLES
from stridewatch.domain.workout.shorthand.figures import Count
from stridewatch.domain.workout.shorthand.grammar import Choice, Clause, Part, Series, clauses_in, notes_in
from stridewatch.domain.workout.shorthand.joining import PAUSES
from stridewatch.domain.workout.shorthand.vocabulary import Joint
from stridewatch.domain.workout.tree import Node, Repeat, Step, steps_of


def repeat_of(count: Count, nodes: Sequence[Node]) -> list[Node]:
    if not count.times or not nodes:
        return [Step(UNKNOWN, target=Pace.HARD)]
    return [Repeat(count.times, tuple(nodes))]


def count_alone(part: Part) -> Count | None:
    while not isinstance(part, Clause):
        inner = part.options if isinstance(part, Choice) else [one for _, one in part.parts]
        if len(inner) != 1:
            return None
        part = inner[0]
    if part.repeat and not part.stretches and not part.repeat[1].has_figures:
        return part.repeat[0]
    return None if part.has_figures else part.lead.count


def ends_in_a_closed_repeat(part: Part) -> bool:
    *_, last = clauses_in(part, with_asides=False)
    return last.repeat is not None and last.repeat[1].has_figures and not last.repeat[1].stretches


def with_recoveries_linked(series: Series) -> Series:
    """In "8 mi with 6 x 800, 400 jog", the jog belongs to the repeats, and so lies within the eight miles too."""
    parts: list[tuple[Joint, Part]] = []
    for joint, part in series.parts:
        earlier = parts[-1][1] if parts else None
        if joint is Joint.COMMA and isinstance(earlier, Choice) and isinstance(part, Choice):
            links = earlier.options[0].parts
            holds_repeats = len(links) > 1 and any(clause.repeat for clause in clauses_in(Series(links[1:]), False))
            cues = notes_in(part, with_asides=False).cues
            if holds_repeats and cues & ROLES.keys() and not cues & OUTSIDE_REPEATS:
                parts[-1] = (parts[-1][0], Choice((Series((*links, (Joint.AND, part.options[0]))),)))
                continue
        parts.append((joint, part))
    return Series(tuple(parts))


def is_a_repeated_pause(nodes: Sequence[Node]) -> bool:
    return isinstance(nodes[0], Repeat) and all(step.role in PAUSES for step, _ in steps_of(nodes))

"""Builds a workout's tree from its parsed text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from stridewatch.domain.workout.amount import UNKNOWN
from stridewatch.domain.workout.shorthand import joining
from stridewatch.domain.workout.shorthand.describing import (
    OUTSIDE_REPEATS,
    ROLES,
    as_a_repetition,
    described,
    unmeasured,
    with_its_asides,
    with_their_notes,
)
from stridewatch.domain.workout.shorthand.figures import Count
from stridewatch.domain.workout.shorthand.grammar import Choice, Clause, Notes, Part, Series, Stretch, notes_in
from stridewatch.domain.workout.shorthand.joining import ENDS, PAUSES, lone_step
from stridewatch.domain.workout.shorthand.lengths import PORTIONS, Usage
from stridewatch.domain.workout.shorthand.repeats import (
    count_alone,
    ends_in_a_closed_repeat,
    is_a_repeated_pause,
    repeat_of,
    with_recoveries_linked,
)
from stridewatch.domain.workout.shorthand.vocabulary import Cue, Joint
from stridewatch.domain.workout.shorthand.wholes import describes, with_what_it_includes
from stridewatch.domain.workout.tree import Node, Repeat, Role, Step, rough_size_m, steps_of, with_each_step

_SEQUENTIAL = (Joint.PLUS, Joint.THEN)


@dataclass(frozen=True, slots=True)
class _Read:
    """One part of a series, as steps."""

    joint: Joint
    nodes: list[Node]
    notes: Notes
    follows_a_closed_repeat: bool = False  # in "3 x (1 km) + 2 min jog" the jog comes once

    @property
    def cues(self) -> frozenset[Cue]:
        return self.notes.cues | {Cue.TOTAL} if self.joint in (Joint.TOTALLING, Joint.EQUALS) else self.notes.cues


@dataclass(frozen=True, slots=True)
class Builder:
    usage: Usage
    is_repeated: bool = False

    def nodes(self, part: Part, label: Notes | None = None) -> list[Node]:
        """`label` is what a heading before it has said, as in "Warm-up: 10 min"."""
        if isinstance(part, Choice):
            return self.nodes(next((one for one in part.options if one.has_figures), part.options[0]), label)
        if isinstance(part, Series):
            return self._joined(list(self._read_parts(with_recoveries_linked(part), label)))
        return self._clause(replace(part, lead=part.lead | label) if label else part)

    @property
    def _in_a_repeat(self) -> "Builder":
        return replace(self, is_repeated=True)

    def _read_parts(self, series: Series, label: Notes | None) -> Iterator[_Read]:
        follows_a_repeat = False
        all_notes = [notes_in(part, with_asides=False) for _, part in series.parts]
        last_count_at = max((at for at, notes in enumerate(all_notes) if notes.count), default=0)
        for at, ((joint, part), notes) in enumerate(zip(series.parts, all_notes, strict=True)):
            later = series.parts[at + 1 :]
            heads_what_follows = bool(later) and later[0][0] is Joint.COLON
            if heads_what_follows and (count := count_alone(part)):
                yield from self._repeat_of_what_follows(joint, count, later)
                return
            if heads_what_follows and not part.has_figures:
                label = replace(notes, asides=()) | (label or Notes())
                continue
            may_recover = follows_a_repeat and (joint not in _SEQUENTIAL or notes.cues & ROLES.keys())
            is_in_a_set = at < last_count_at
            builder = self._in_a_repeat if (may_recover and not notes.cues & OUTSIDE_REPEATS) or is_in_a_set else self
            nodes = builder.nodes(part, label)
            is_set_off = joint is Joint.PLUS and at > 0 and ends_in_a_closed_repeat(series.parts[at - 1][1])
            yield _Read(joint, nodes, notes | (label or Notes()), is_set_off)
            follows_a_repeat = bool(nodes) and isinstance(nodes[-1], Repeat)
            label = None

    def _repeat_of_what_follows(
        self, joint: Joint, count: Count, later: Sequence[tuple[Joint, Part]]
    ) -> Iterator[_Read]:
        """Reads "8 x: run 1 min, walk 2 min", up to a "then" or the cool-down."""
        ends = (at for at, (its, part) in enumerate(later) if its is Joint.THEN or Cue.COOL_DOWN in notes_in(part).cues)
        end = next(ends, len(later))
        yield _Read(joint, repeat_of(count, self._in_a_repeat.nodes(Series(tuple(later[:end])))), Notes())
        yield from self._read_parts(Series(tuple(later[end:])), None)

    def _joined(self, parts: Sequence[_Read]) -> list[Node]:
        nodes: list[Node] = []
        for at, part in enumerate(parts):
            later = parts[at + 1 :]
            step = lone_step(part.nodes)
            is_last = not any(one.nodes for one in later)
            if part.notes.count and (not part.nodes or is_a_repeated_pause(part.nodes)):
                nodes = _with_its_tail_repeated(nodes, part)
            elif step and Cue.TOTAL in part.cues and step.length and (nodes or later):
                return self._within_a_total(step, nodes, self._joined(later))
            elif not part.nodes:
                continue
            elif nodes and step and self._recovers(nodes, part, is_last):
                nodes = joining.with_a_recovery(nodes, step, part.cues)
            elif nodes and part.joint not in _SEQUENTIAL and (one := self._restating(nodes[-1], part)):
                nodes[-1] = one
            elif at and part.joint in (Joint.WITH, Joint.INCLUDING):
                cues = frozenset().union(*(one.cues for one in parts[at:]))
                inner = self._joined([replace(part, joint=Joint.THEN), *later])
                return with_what_it_includes(nodes, inner, cues, part.joint)
            elif part.cues & PORTIONS and part.joint not in _SEQUENTIAL and not _opens_with_a_portion(parts[:at]):
                nodes = with_what_it_includes(nodes, part.nodes, part.cues, Joint.INCLUDING)
            elif spelt_out := self._spelt_out(nodes, part, later):
                return spelt_out
            else:
                nodes += part.nodes
        return nodes

    def _recovers(self, nodes: Sequence[Node], part: _Read, is_last: bool) -> bool:
        # An easy step that closes a workout with a warm-up is its cool-down.
        may_cool_down = is_last and len(nodes) > 1 and part.joint is Joint.COMMA
        is_set_apart = part.joint in _SEQUENTIAL or may_cool_down or part.cues & (PORTIONS | {Cue.TOTAL})
        is_linked = part.joint in (Joint.WITH, Joint.AND)
        work = nodes[-1]
        if part.follows_a_closed_repeat or (isinstance(work, Step) and not is_linked):
            return False  # it simply follows
        work = self._as_work(work) if isinstance(work, Step) else work
        return joining.is_a_recovery(part.nodes, work, may_be_easy=not is_set_apart and isinstance(work, Repeat))

    def _as_work(self, step: Step) -> Step:
        return replace(step, is_work=True) if self.is_repeated or self.usage.is_on_the_track else step

    def _restating(self, earlier: Node, part: _Read) -> Step | None:
        is_a_part = part.joint in (Joint.WITH, Joint.INCLUDING) or part.cues & PORTIONS
        return None if is_a_part or self.is_repeated else joining.restated(earlier, part.nodes)

    def _spelt_out(self, nodes: Sequence[Node], part: _Read, later: Sequence[_Read]) -> list[Node] | None:
        """In "15k, 3 x 3k at half pace" the rest describes what is inside the first length."""
        whole = lone_step(nodes)
        if whole is None or whole.role is not Role.RUN or not whole.length or self.is_repeated:
            return None
        if part.joint not in (Joint.COMMA, Joint.COLON):
            return None
        inner = self._joined([replace(part, joint=Joint.THEN), *later])
        if all(step.role is Role.STRIDES for step, _ in steps_of(inner)) or not joining.fits_within(whole, inner):
            return None
        if part.joint is Joint.COMMA and not describes(whole, inner):
            return None
        return joining.with_parts(whole, inner, frozenset())

    def _within_a_total(self, total: Step, before: list[Node], after: list[Node]) -> list[Node]:
        """A total that is less than what came before it, as in "5 min warm-up, then 20 min in all", is only its own."""
        ends = [node for node in before if isinstance(node, Step) and node.role in ENDS]
        if ends == before and before:
            return [*before, total, *after]
        if not joining.fits_within(total, [*before, *after]) and before:
            is_a_rounding = rough_size_m([total]) >= joining.LEAST_TOTAL_SHARE * rough_size_m(before)
            return [replace(total, parts=tuple(before)), *after] if is_a_rounding else [*before, Step(UNKNOWN), *after]
        return joining.with_parts(total, [*before, *after], frozenset({Cue.LAST}))

    def _clause(self, clause: Clause) -> list[Node]:
        lead = clause.lead
        builder = self._in_a_repeat if lead.count or any(one.notes.count for one in clause.stretches) else self
        said_first = replace(lead, asides=tuple(aside for aside in lead.asides if not aside.has_figures), count=None)
        group = [node for aside in lead.asides if aside.has_figures for node in builder.nodes(aside)]
        nodes = list(with_each_step(group, lambda step: described(step, said_first)))
        if lead.count and nodes:
            nodes = repeat_of(lead.count, nodes)

        own_count = None
        opens_with_a_portion = said_first.cues == {Cue.FIRST}
        for stretch in with_their_notes(clause.stretches, Notes() if group else said_first):
            nodes = builder._followed_by(nodes, stretch, opens_with_a_portion)
            own_count = own_count or stretch.notes.count
        if count := own_count or (None if group else lead.count):
            nodes = repeat_of(count, nodes) if nodes else nodes

        if clause.repeat:
            count, body = clause.repeat
            label = None if clause.stretches or group else replace(said_first, cues=said_first.cues - OUTSIDE_REPEATS)
            repeated = self._in_a_repeat.nodes(body, label) or [described(Step(UNKNOWN), body.own_notes | said_first)]
            return self._before_a_repeat(nodes, repeat_of(count, repeated))
        return nodes or unmeasured(with_its_asides(said_first), self.is_repeated)

    def _before_a_repeat(self, nodes: list[Node], repeat: list[Node]) -> list[Node]:
        """In "10 km 4 x 1 km", a length that nothing describes is the whole."""
        whole = lone_step(nodes)
        if whole and whole.role is Role.RUN and whole.target is None and joining.fits_within(whole, repeat):
            return joining.with_parts(whole, repeat, frozenset())
        return [*nodes, *repeat]

    def _followed_by(self, nodes: list[Node], stretch: Stretch, opens_with_a_portion: bool) -> list[Node]:
        steps = self._stretch(stretch)
        pause = lone_step(steps)
        if nodes and pause and pause.role in PAUSES and (self.is_repeated or len(nodes) > 1):
            return joining.with_a_recovery(nodes, pause, stretch.notes.cues)
        if nodes and pause and Cue.TOTAL in stretch.notes.cues and joining.fits_within(pause, nodes):
            return joining.with_parts(pause, nodes, frozenset())
        if nodes and not self.is_repeated and (one := joining.restated(nodes[-1], steps)):
            return [*nodes[:-1], one]
        if nodes and steps and stretch.notes.cues & PORTIONS and not opens_with_a_portion:
            return with_what_it_includes(nodes, steps, stretch.notes.cues, Joint.INCLUDING)
        return [*nodes, *steps]

    def _stretch(self, stretch: Stretch) -> list[Node]:
        notes = with_its_asides(stretch.notes)
        is_repeated = self.is_repeated or len(stretch.figures) > 1
        steps: list[Node] = []
        for figure in stretch.figures:
            if (length := self.usage.length(figure, notes, is_repeated)) is not None:
                steps.append(described(Step(length, span=figure.span), notes))
        if len(steps) > 1:
            steps = list(with_each_step(steps, as_a_repetition))
        if Cue.BOTH_ENDS in notes.cues:
            steps += with_each_step(steps, lambda step: replace(step, role=Role.COOL_DOWN))
        for aside in (aside for aside in notes.asides if aside.has_figures):
            steps = self._with_an_aside(steps, aside)
        return steps

    def _with_an_aside(self, steps: list[Node], aside: Series) -> list[Node]:
        inner, cues = self.nodes(aside), notes_in(aside).cues
        step, other = lone_step(steps), lone_step(inner)
        is_added = len(aside.parts) > 1 and aside.parts[1][0] is Joint.PLUS and not aside.parts[0][1].has_figures
        if step is None or not inner or is_added:  # "10 km (+ 2 km warm-up)"
            return [*steps, *inner]
        if one := None if cues & PORTIONS else joining.restated(step, inner):
            return [one]
        is_brief = other is not None and (other.role in PAUSES or bool(other.length.timed_s) or self.is_repeated)
        if other and is_brief and not cues & PORTIONS and joining.is_a_recovery(inner, self._as_work(step), True):
            return joining.with_a_recovery(steps, other, cues)
        if other and not joining.fits_within(step, inner) and other.role is Role.RUN and other.target is None:
            return joining.with_parts(other, [step], frozenset())  # "5 km tempo (9 km)"
        return with_what_it_includes(steps, inner, cues, Joint.INCLUDING)


def _opens_with_a_portion(parts: Sequence[_Read]) -> bool:
    """In "first 8 km easy, last 2 km fast" the one does not lie within the other."""
    first = next((part for part in parts if part.nodes), None)
    return first is not None and Cue.FIRST in first.cues and lone_step(first.nodes) is not None


def _with_its_tail_repeated(nodes: list[Node], part: _Read) -> list[Node]:
    """In "run 5 min, walk 2 min, repeat 4 times", the count is for all since the warm-up."""
    assert part.notes.count
    is_outside = [isinstance(node, Repeat) or node.role in ENDS for node in nodes]
    start = max((at + 1 for at, outside in enumerate(is_outside) if outside), default=0)
    if part.nodes:
        start = max(start, len(nodes) - 1)
    tail = [*nodes[start:], *(step for step, _ in steps_of(part.nodes))]
    return [*nodes[:start], *repeat_of(part.notes.count, tail)] if tail else nodes

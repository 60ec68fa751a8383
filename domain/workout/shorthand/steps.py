"""Builds a workout's tree from its parsed text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from stridewatch.domain.training.target import Band, Pace, Target, is_hard, says_how_hard
from stridewatch.domain.workout.amount import UNKNOWN
from stridewatch.domain.workout.shorthand import joining
from stridewatch.domain.workout.shorthand.figures import Count
from stridewatch.domain.workout.shorthand.grammar import (
    Choice,
    Clause,
    Notes,
    Part,
    Series,
    Stretch,
    clauses_in,
    notes_in,
)
from stridewatch.domain.workout.shorthand.joining import ENDS, PAUSES, lone_step
from stridewatch.domain.workout.shorthand.lengths import PORTIONS, Usage
from stridewatch.domain.workout.shorthand.vocabulary import Cue, Joint
from stridewatch.domain.workout.tree import (
    Node,
    Repeat,
    Role,
    Step,
    amount_of,
    has_hard_running,
    steps_of,
    with_each_step,
)

# The first cue that a step has gives it its role.
_ROLES = {
    Cue.STRIDES: Role.STRIDES,
    Cue.WARM_UP: Role.WARM_UP,
    Cue.BOTH_ENDS: Role.WARM_UP,
    Cue.COOL_DOWN: Role.COOL_DOWN,
    Cue.JOG: Role.RECOVERY,
    Cue.WALK: Role.RECOVERY,
    Cue.REST: Role.REST,
    Cue.RECOVERY: Role.RECOVERY,
    Cue.BETWEEN: Role.RECOVERY,
    Cue.BETWEEN_SETS: Role.RECOVERY,
}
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
        return self.notes.cues | {Cue.TOTAL} if self.joint is Joint.TOTALLING else self.notes.cues


@dataclass(frozen=True, slots=True)
class Builder:
    usage: Usage
    is_repeated: bool = False

    def nodes(self, part: Part, label: Notes | None = None) -> list[Node]:
        """`label` is what a heading before it has said, as in "Warm-up: 10 min"."""
        if isinstance(part, Choice):
            return self.nodes(next((one for one in part.options if one.has_figures), part.options[0]), label)
        if isinstance(part, Series):
            return self._joined(list(self._read_parts(_with_recoveries_linked(part), label)))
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
            if heads_what_follows and (count := _count_alone(part)):
                yield from self._repeat_of_what_follows(joint, count, later)
                return
            if heads_what_follows and not part.has_figures:
                label = replace(notes, asides=()) | (label or Notes())
                continue
            may_recover = follows_a_repeat and (joint not in _SEQUENTIAL or notes.cues & _ROLES.keys())
            is_in_a_set = at < last_count_at
            builder = self._in_a_repeat if (may_recover and not notes.cues & _OUTSIDE_REPEATS) or is_in_a_set else self
            nodes = builder.nodes(part, label)
            is_set_off = joint is Joint.PLUS and at > 0 and _ends_in_a_closed_repeat(series.parts[at - 1][1])
            yield _Read(joint, nodes, notes | (label or Notes()), is_set_off)
            follows_a_repeat = bool(nodes) and isinstance(nodes[-1], Repeat)
            label = None

    def _repeat_of_what_follows(
        self, joint: Joint, count: Count, later: Sequence[tuple[Joint, Part]]
    ) -> Iterator[_Read]:
        """Reads "8 x: run 1 min, walk 2 min", up to a "then" or the cool-down."""
        ends = (at for at, (its, part) in enumerate(later) if its is Joint.THEN or Cue.COOL_DOWN in notes_in(part).cues)
        end = next(ends, len(later))
        yield _Read(joint, _repeated(count, self._in_a_repeat.nodes(Series(tuple(later[:end])))), Notes())
        yield from self._read_parts(Series(tuple(later[end:])), None)

    def _joined(self, parts: Sequence[_Read]) -> list[Node]:
        nodes: list[Node] = []
        for at, part in enumerate(parts):
            later = parts[at + 1 :]
            step = lone_step(part.nodes)
            is_last = not any(one.nodes for one in later)
            if part.notes.count and (not part.nodes or _is_a_repeated_pause(part.nodes)):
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
                return _with(nodes, inner, cues, part.joint)
            elif part.cues & PORTIONS and part.joint not in _SEQUENTIAL and not _opens_with_a_portion(parts[:at]):
                nodes = _with(nodes, part.nodes, part.cues, Joint.INCLUDING)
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
        if part.joint is Joint.COMMA and not _describes(whole, inner):
            return None
        return joining.with_parts(whole, inner, frozenset())

    def _within_a_total(self, total: Step, before: list[Node], after: list[Node]) -> list[Node]:
        """A total that is less than what came before it, as in "5 min warm-up, then 20 min in all", is only its own."""
        ends = [node for node in before if isinstance(node, Step) and node.role in ENDS]
        if ends == before and before:
            return [*before, total, *after]
        if not joining.fits_within(total, [*before, *after]) and before:
            return [replace(total, parts=tuple(before)), *after]
        return joining.with_parts(total, [*before, *after], frozenset({Cue.LAST}))

    def _clause(self, clause: Clause) -> list[Node]:
        lead = clause.lead
        builder = self._in_a_repeat if lead.count or any(one.notes.count for one in clause.stretches) else self
        said_first = replace(lead, asides=tuple(aside for aside in lead.asides if not aside.has_figures), count=None)
        group = [node for aside in lead.asides if aside.has_figures for node in builder.nodes(aside)]
        nodes = list(with_each_step(group, lambda step: _described(step, said_first)))
        if lead.count and nodes:
            nodes = _repeated(lead.count, nodes)

        own_count = None
        for stretch in _with_their_notes(clause.stretches, Notes() if group else said_first):
            nodes = builder._followed_by(nodes, stretch)
            own_count = own_count or stretch.notes.count
        if count := own_count or (None if group else lead.count):
            nodes = _repeated(count, nodes) if nodes else nodes

        if clause.repeat:
            count, body = clause.repeat
            label = None if clause.stretches or group else replace(said_first, cues=said_first.cues - _OUTSIDE_REPEATS)
            repeated = self._in_a_repeat.nodes(body, label) or [_described(Step(UNKNOWN), body.own_notes | said_first)]
            return self._before_a_repeat(nodes, _repeated(count, repeated))
        return nodes or _unmeasured(_with_its_asides(said_first), self.is_repeated)

    def _before_a_repeat(self, nodes: list[Node], repeat: list[Node]) -> list[Node]:
        """In "10 km 4 x 1 km", a length that nothing describes is the whole."""
        whole = lone_step(nodes)
        if whole and whole.role is Role.RUN and whole.target is None and joining.fits_within(whole, repeat):
            return joining.with_parts(whole, repeat, frozenset())
        return [*nodes, *repeat]

    def _followed_by(self, nodes: list[Node], stretch: Stretch) -> list[Node]:
        steps = self._stretch(stretch)
        pause = lone_step(steps)
        if nodes and pause and pause.role in PAUSES and (self.is_repeated or len(nodes) > 1):
            return joining.with_a_recovery(nodes, pause, stretch.notes.cues)
        if nodes and pause and Cue.TOTAL in stretch.notes.cues and joining.fits_within(pause, nodes):
            return joining.with_parts(pause, nodes, frozenset())
        if nodes and not self.is_repeated and (one := joining.restated(nodes[-1], steps)):
            return [*nodes[:-1], one]
        if nodes and steps and stretch.notes.cues & PORTIONS:
            return _with(nodes, steps, stretch.notes.cues, Joint.INCLUDING)
        return [*nodes, *steps]

    def _stretch(self, stretch: Stretch) -> list[Node]:
        notes = _with_its_asides(stretch.notes)
        is_repeated = self.is_repeated or len(stretch.figures) > 1
        steps: list[Node] = []
        for figure in stretch.figures:
            if (length := self.usage.length(figure, notes, is_repeated)) is not None:
                steps.append(_described(Step(length, span=figure.span), notes))
        if len(steps) > 1:
            steps = list(with_each_step(steps, _as_a_repetition))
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
        return _with(steps, inner, cues, Joint.INCLUDING)


_OUTSIDE_REPEATS = frozenset({Cue.WARM_UP, Cue.COOL_DOWN, Cue.BOTH_ENDS, Cue.TOTAL, Cue.LONG, *PORTIONS})


def _with_recoveries_linked(series: Series) -> Series:
    """In "8 mi with 6 x 800, 400 jog", the jog belongs to the repeats, and so lies within the eight miles too."""
    parts: list[tuple[Joint, Part]] = []
    for joint, part in series.parts:
        earlier = parts[-1][1] if parts else None
        if joint is Joint.COMMA and isinstance(earlier, Choice) and isinstance(part, Choice):
            links = earlier.options[0].parts
            holds_repeats = len(links) > 1 and any(clause.repeat for clause in clauses_in(Series(links[1:]), False))
            cues = notes_in(part, with_asides=False).cues
            if holds_repeats and cues & _ROLES.keys() and not cues & _OUTSIDE_REPEATS:
                parts[-1] = (parts[-1][0], Choice((Series((*links, (Joint.AND, part.options[0]))),)))
                continue
        parts.append((joint, part))
    return Series(tuple(parts))


def _with(nodes: list[Node], inner: list[Node], cues: frozenset[Cue], joint: Joint) -> list[Node]:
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


def _opens_with_a_portion(parts: Sequence[_Read]) -> bool:
    """In "first 8 km easy, last 2 km fast" the one does not lie within the other."""
    first = next((part for part in parts if part.nodes), None)
    return first is not None and Cue.FIRST in first.cues and lone_step(first.nodes) is not None


def _describes(whole: Step, inner: Sequence[Node]) -> bool:
    """After a comma, steps commonly just follow. They lie within the first one only where something shows it."""
    has_a_warm_up = any(step.role is Role.WARM_UP for step, _ in steps_of(inner))
    if has_a_warm_up or (len(inner) > 1 and _adds_up_to(whole, inner)):
        return True
    is_a_main_part = len(inner) == 1 and (isinstance(inner[0], Repeat) or has_hard_running(inner))
    return whole.target is None and is_a_main_part and whole.length.distance_m != amount_of(inner).distance_m


def _adds_up_to(whole: Step, inner: Sequence[Node]) -> bool:
    total = amount_of(inner)
    return (round(total.distance_m), total.timed_s) == (round(whole.length.distance_m), whole.length.timed_s)


def _ends_in_a_closed_repeat(part: Part) -> bool:
    *_, last = clauses_in(part, with_asides=False)
    return last.repeat is not None and last.repeat[1].has_figures and not last.repeat[1].stretches


def _count_alone(part: Part) -> Count | None:
    while not isinstance(part, Clause):
        inner = part.options if isinstance(part, Choice) else [one for _, one in part.parts]
        if len(inner) != 1:
            return None
        part = inner[0]
    if part.repeat and not part.stretches and not part.repeat[1].has_figures:
        return part.repeat[0]
    return None if part.has_figures else part.lead.count


def _is_a_repeated_pause(nodes: Sequence[Node]) -> bool:
    return isinstance(nodes[0], Repeat) and all(step.role in PAUSES for step, _ in steps_of(nodes))


def _with_its_tail_repeated(nodes: list[Node], part: _Read) -> list[Node]:
    """In "run 5 min, walk 2 min, repeat 4 times", the count is for all since the warm-up."""
    assert part.notes.count
    is_outside = [isinstance(node, Repeat) or node.role in ENDS for node in nodes]
    start = max((at + 1 for at, outside in enumerate(is_outside) if outside), default=0)
    if part.nodes:
        start = max(start, len(nodes) - 1)
    tail = [*nodes[start:], *(step for step, _ in steps_of(part.nodes))]
    return [*nodes[:start], *_repeated(part.notes.count, tail)] if tail else nodes


def _repeated(count: Count, nodes: Sequence[Node]) -> list[Node]:
    if not count.times or not nodes:
        return [Step(UNKNOWN, target=Pace.HARD)]
    return [Repeat(count.times, tuple(nodes))]


def _as_a_repetition(step: Step) -> Step:
    return replace(step, target=Pace.HARD) if step.role is Role.RUN and step.target is None else step


def _with_their_notes(stretches: Sequence[Stretch], lead: Notes) -> list[Stretch]:
    """In "run 2 min walk 1 min" the words come before their figures, and otherwise after them."""
    if not stretches:
        return []
    last = stretches[-1].notes
    if len(stretches) > 1 and (lead.cues or lead.targets) and not (last.cues or last.targets):
        words = [lead, *(one.notes for one in stretches[:-1])]
        return [
            replace(one, notes=replace(one.notes, cues=said.cues, targets=said.targets))
            for one, said in zip(stretches, words, strict=True)
        ]
    stretches = [replace(stretches[0], notes=stretches[0].notes | lead), *stretches[1:]]
    # "Last" and its like always come before their figure.
    for at, stretch in enumerate(stretches[:-1]):
        if portions := stretch.notes.cues & PORTIONS - lead.cues:
            stretches[at] = replace(stretch, notes=replace(stretch.notes, cues=stretch.notes.cues - portions))
            stretches[at + 1] = replace(stretches[at + 1], notes=stretches[at + 1].notes | Notes(portions))
    return list(stretches)


def _with_its_asides(notes: Notes) -> Notes:
    """An aside without figures, such as "(easy)", is simply said of the step."""
    for aside in notes.asides:
        if not aside.has_figures:
            said = notes_in(aside)
            notes |= Notes(said.cues - _ROLES.keys(), said.targets)
    return notes


def _described(step: Step, notes: Notes) -> Step:
    """What the step already says of itself stays."""
    role = step.role or next((role for cue, role in _ROLES.items() if cue in notes.cues), Role.RUN)
    target = step.target or _target(notes)
    if role in PAUSES and is_hard(target) and not step.role:
        role = Role.RUN  # "tempo jog"
    if role is not Role.RUN and (is_hard(target) or target is Pace.EASY) and not isinstance(target, Band):
        target = None
    return replace(step, role=role, target=target)


def _target(notes: Notes) -> Target | None:
    if Cue.WALK in notes.cues and not notes.cues & {Cue.JOG, Cue.RUN}:
        return Pace.WALK
    precise = [target for target in notes.targets if target is not Pace.HARD and target is not Pace.TEMPO]
    telling = [target for target in precise if says_how_hard(target)]
    vague = [target for target in notes.targets if target not in precise]
    if vague and notes.targets[0] in vague and not any(map(is_hard, telling)):
        return vague[0]
    return next(iter(telling or vague or precise), None)


def _unmeasured(notes: Notes, is_repeated: bool) -> list[Node]:
    """A warm-up or a recovery that is named without a length is still run."""
    step = _described(Step(UNKNOWN), notes)
    is_named = step.role in ENDS or (step.role is Role.RECOVERY and (is_repeated or Cue.EQUAL in notes.cues))
    return [step] if is_named and not notes.count else []

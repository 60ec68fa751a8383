"""Turns the words beside a figure into the role and the target of its step."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from stridewatch.domain.training.target import Band, Pace, Scale, Target, is_hard, says_how_hard
from stridewatch.domain.workout.amount import UNKNOWN
from stridewatch.domain.workout.shorthand.grammar import Notes, Stretch, notes_in
from stridewatch.domain.workout.shorthand.joining import ENDS, PAUSES
from stridewatch.domain.workout.shorthand.lengths import PORTIONS
from stridewatch.domain.workout.shorthand.vocabulary import Cue
from stridewatch.domain.workout.tree import Node, Role, Step

# The first cue that a step has gives it its role.
ROLES = {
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


OUTSIDE_REPEATS = frozenset({Cue.WARM_UP, Cue.COOL_DOWN, Cue.BOTH_ENDS, Cue.TOTAL, Cue.LONG, *PORTIONS})


def described(step: Step, notes: Notes) -> Step:
    """What the step already says of itself stays."""
    role = step.role or next((role for cue, role in ROLES.items() if cue in notes.cues), Role.RUN)
    target = step.target or _target(notes)
    if role in PAUSES and is_hard(target) and not step.role:
        role = Role.RUN  # "tempo jog"
    if role is not Role.RUN and (is_hard(target) or target is Pace.EASY) and not isinstance(target, Band):
        target = None
    paces = (one for one in notes.targets if isinstance(one, Band) and one.scale is Scale.S_PER_KM)
    return replace(step, role=role, target=target, aim=step.aim or next(paces, notes.split))


def _target(notes: Notes) -> Target | None:
    if Cue.WALK in notes.cues and not notes.cues & {Cue.JOG, Cue.RUN}:
        return Pace.WALK
    precise = [target for target in notes.targets if target is not Pace.HARD and target is not Pace.TEMPO]
    telling = [target for target in precise if says_how_hard(target)]
    vague = [target for target in notes.targets if target not in precise]
    if vague and notes.targets[0] in vague and not any(map(is_hard, telling)):
        return vague[0]
    return next(iter(telling or vague or precise), None)


def unmeasured(notes: Notes, is_repeated: bool) -> list[Node]:
    """A warm-up or a recovery that is named without a length is still run."""
    step = described(Step(UNKNOWN), notes)
    is_named = step.role in ENDS or (step.role is Role.RECOVERY and (is_repeated or Cue.EQUAL in notes.cues))
    return [step] if is_named and not notes.count else []


def as_a_repetition(step: Step) -> Step:
    return replace(step, target=Pace.HARD) if step.role is Role.RUN and step.target is None else step


def with_their_notes(stretches: Sequence[Stretch], lead: Notes) -> list[Stretch]:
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
    first, *others = _with_portions_moved_on(stretches)
    return [replace(first, notes=first.notes | lead), *others]


def _with_portions_moved_on(stretches: Sequence[Stretch]) -> Iterator[Stretch]:
    """A word such as "last" always comes before its figure, so it belongs to the next stretch."""
    carried: frozenset[Cue] = frozenset()
    for stretch in stretches:
        leaving = frozenset() if stretch is stretches[-1] else stretch.notes.cues & PORTIONS
        yield replace(stretch, notes=replace(stretch.notes, cues=(stretch.notes.cues - leaving) | carried))
        carried = leaving


def with_its_asides(notes: Notes) -> Notes:
    """An aside without figures, such as "(easy)", is simply said of the step."""
    for aside in notes.asides:
        if not aside.has_figures:
            said = notes_in(aside)
            notes |= Notes(said.cues - ROLES.keys(), said.targets, split=said.split)
    return notes

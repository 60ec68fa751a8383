"""Reads a workout from a text in coaches' shorthand, such as its title or its cell in a plan."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from stridewatch.domain.training.target import Band, Pace, is_hard
from stridewatch.domain.workout.amount import UNKNOWN, Amount
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.race_name import race_distance_m
from stridewatch.domain.workout.shorthand.figures import Climb
from stridewatch.domain.workout.shorthand.finishing import finished
from stridewatch.domain.workout.shorthand.grammar import Notes, notes_in, parse
from stridewatch.domain.workout.shorthand.joining import LEAST_TOTAL_SHARE, lone_step
from stridewatch.domain.workout.shorthand.lengths import Dialect, Usage
from stridewatch.domain.workout.shorthand.sports import NAME_RUNNING, running_of
from stridewatch.domain.workout.shorthand.steps import Builder
from stridewatch.domain.workout.shorthand.tokens import LONGEST_TEXT, Mark, Token, figures_among, tokens_in
from stridewatch.domain.workout.shorthand.vocabulary import Cue, Joint
from stridewatch.domain.workout.tree import Node, Step, Tree, amount_of, hard_part, has_hard_running

LONG_RUN_S = 100 * 60  # from here a run of no stated kind is a long run; a convention

NO_DIALECT = Dialect()

_ZERO = re.compile(r"\W*0+(?:[.,]0*)? ?(?:km|k|mi|miles?|min)?\W*", re.IGNORECASE)  # "0", "0.0 km"
_BEFORE_A_DAY_OFF = re.compile(r"(?:full|complete|active|total|day)\b", re.IGNORECASE)
_HARD_CUES = frozenset({Cue.HARD_SESSION, Cue.REPETITIONS})
_EASY_CUES = frozenset({Cue.JOG, Cue.RECOVERY, Cue.STRIDES})
_RACE_NAMES = frozenset({Cue.MARATHON, Cue.HALF_MARATHON})


@dataclass(frozen=True, slots=True)
class Title:
    kind: Kind | None  # None: a run of no stated kind
    amount: Amount
    climb_m: float | None = None
    steps: Tree = ()
    names_a_run: bool = False
    opening_kind: Kind | None = None  # by its first word alone
    states_a_total: bool = False
    unplaced: tuple[str, ...] = ()  # the words that said nothing to us

    @property
    def hard(self) -> Amount:
        return self.amount if self.kind is Kind.RACE else hard_part(self.steps)


@lru_cache(maxsize=4096)
def read_title(text: str, dialect: Dialect = NO_DIALECT) -> Title:
    tokens = tokens_in(text)
    if _ZERO.fullmatch(text[:LONGEST_TEXT]) or _is_a_day_off(tokens, text):
        return Title(Kind.REST, Amount())
    title = _read(text, tokens, dialect)
    if title.kind is Kind.CROSS:
        return title
    has_more_figures = any(character.isdigit() for character in text[LONGEST_TEXT : 10 * LONGEST_TEXT])
    climb = _climb_among(tokens)
    return replace(
        title,
        amount=title.amount + UNKNOWN if has_more_figures else title.amount,
        climb_m=climb.metres if climb else None,
        opening_kind=_opening_kind(tokens),
        unplaced=tuple(text[token.start : token.end] for token in tokens if token.meaning is Mark.UNKNOWN),
    )


def climb_in(text: str) -> Climb | None:
    return _climb_among(tokens_in(text))


def _climb_among(tokens: Sequence[Token]) -> Climb | None:
    return next((token.meaning for token in tokens if isinstance(token.meaning, Climb)), None)


def first_distance_in(text: str, dialect: Dialect) -> Amount | None:
    """Finds it in a text that is no workout, such as a week's heading."""
    tokens = tokens_in(text)
    usage = Usage.of(tokens, dialect)
    lengths = (usage.length(figure, Notes(), is_repeated=False) for figure in figures_among(tokens))
    return next((length for length in lengths if length and length.distance_m), None)


def _is_a_day_off(tokens: Sequence[Token], text: str) -> bool:
    words = (token for token in tokens if token.meaning is not Mark.OPEN and not isinstance(token.meaning, Joint))
    first = next((word for word in words if not _BEFORE_A_DAY_OFF.match(text, word.start)), None)
    return first is not None and first.meaning in (Cue.REST, Cue.OFF)


def _read(text: str, tokens: Sequence[Token], dialect: Dialect) -> Title:
    builder = Builder(Usage.of(tokens, dialect))
    running = running_of(parse(tokens).options[0])
    if not running.parts:
        return Title(Kind.CROSS, Amount())
    notes = notes_in(running)
    nodes, total = _without_a_closing_total(tokens, builder) or (builder.nodes(running), None)
    steps = finished(nodes, total, notes)
    amount = amount_of(steps)
    kind = _kind(steps, notes)
    if kind is Kind.RACE and len([node for node in steps if amount_of([node])]) < 3:
        distance_m = race_distance_m(text, dialect.unit)
        amount = Amount(distance_m) if distance_m else UNKNOWN
        steps = (Step(amount, target=Pace.RACE),)
    elif kind is None and amount.timed_s >= LONG_RUN_S:
        kind = Kind.LONG
    return Title(
        kind,
        amount,
        steps=steps,
        names_a_run=bool(notes.cues & NAME_RUNNING),
        states_a_total=total is not None or Cue.TOTAL in notes.cues,
    )


def _without_a_closing_total(tokens: Sequence[Token], builder: Builder) -> tuple[list[Node], Step] | None:
    """Finds the "(10 mi)" that ends a workout of several steps."""
    known = [token for token in tokens if token.meaning is not Cue.TOTAL and token.meaning is not Joint.COLON]
    shape = [token.meaning for token in known[-3:]]
    if len(shape) < 3 or shape[0] is not Mark.OPEN or not isinstance(shape[1], tuple) or shape[2] is not Mark.CLOSE:
        return None
    total = lone_step(builder.nodes(parse(known[-2:-1])))
    before = running_of(parse([token for token in tokens if token.start < known[-3].start]).options[0])
    nodes = builder.nodes(before)
    if total is None or not total.length.distance_m or not nodes or lone_step(nodes):
        return None
    return (nodes, total) if total.length.distance_m >= LEAST_TOTAL_SHARE * amount_of(nodes).distance_m else None


def _kind(steps: Tree, notes: Notes) -> Kind | None:
    if Cue.RACE in notes.cues:
        return Kind.RACE
    if Cue.LONG in notes.cues:
        return Kind.LONG
    is_named_hard = any(is_hard(target) for target in notes.targets if target is not Pace.HARD)
    is_only_hard = Pace.HARD in notes.targets and not (Pace.EASY in notes.targets or Cue.STRIDES in notes.cues)
    is_run_walk = Cue.WALK in notes.cues and amount_of(steps) and not has_hard_running(steps)
    if has_hard_running(steps) or is_named_hard or is_only_hard or (notes.cues & _HARD_CUES and not is_run_walk):
        return Kind.HARD
    if notes.cues & _EASY_CUES or any(map(_is_easy, notes.targets)) or is_run_walk:
        return Kind.EASY
    return Kind.RACE if notes.cues & _RACE_NAMES else None


def _is_easy(target: Pace | Band) -> bool:
    return target is Pace.EASY or (isinstance(target, Band) and target.scale.endswith("zone") and not is_hard(target))


def _opening_kind(tokens: Sequence[Token]) -> Kind | None:
    """In a table's type column, "easy hills" is easy and "tempo, long" is hard."""
    first = tokens[0].meaning if tokens else None
    if first is Cue.LONG:
        return Kind.LONG
    if isinstance(first, Pace | Band):
        return Kind.HARD if is_hard(first) else Kind.EASY if _is_easy(first) else None
    if isinstance(first, Cue):
        return Kind.HARD if first in _HARD_CUES else Kind.EASY if first in _EASY_CUES else None
    return None

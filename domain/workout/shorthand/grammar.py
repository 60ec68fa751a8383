"""The grammar of the shorthand. Any run of tokens with balanced brackets fits it, in time that grows with its length."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from stridewatch.domain.training.target import Band, Pace, Split, Target
from stridewatch.domain.workout.shorthand.figures import Count, Figure
from stridewatch.domain.workout.shorthand.tokens import Mark, Token
from stridewatch.domain.workout.shorthand.vocabulary import Cue, Joint

if TYPE_CHECKING:
    from lark import Lark

GRAMMAR = """
    start:    sequence (_INSTEAD sequence)*     // 3k E + 5k T OR 60' E
    sequence: phrase (SEPARATOR phrase)*        // 2 mi WU, 3 x 1 mi, 2 mi CD
    phrase:   option (_OR option)*              // 4 x 2k or 3 x 3k
    option:   clause (LINK clause)*             // 16 km with the last 5 at MP
    clause:   notes stretch* [repeat]           // run 2 min walk 1 min
    repeat:   COUNT clause                      // 3 x (1 mi @ T, 400 jog)
    stretch:  FIGURES notes                     // 400-800-400 m at 5k pace
    notes:    (CUE | COUNT_AFTER | aside)*      // easy, @ T, x 6
    aside:    _OPEN sequence _CLOSE

    %declare FIGURES CUE COUNT COUNT_AFTER SEPARATOR LINK _OR _INSTEAD _OPEN _CLOSE
"""
_LINKS = (Joint.WITH, Joint.INCLUDING, Joint.TOTALLING, Joint.AND)


@dataclass(frozen=True, slots=True)
class Notes:
    """This is all that is said of a figure, or before the first one."""

    cues: frozenset[Cue] = frozenset()
    targets: tuple[Target, ...] = ()
    count: Count | None = None
    asides: tuple["Series", ...] = ()
    split: Split | None = None

    def __or__(self, other: "Notes") -> "Notes":
        """The first one's targets come first."""
        return Notes(
            self.cues | other.cues,
            self.targets + other.targets,
            self.count or other.count,
            self.asides + other.asides,
            self.split or other.split,
        )


@dataclass(frozen=True, slots=True)
class Stretch:
    figures: tuple[Figure, ...]  # several for a ladder
    notes: Notes


@dataclass(frozen=True, slots=True)
class Clause:
    lead: Notes
    stretches: tuple[Stretch, ...] = ()
    repeat: tuple[Count, "Clause"] | None = None

    @property
    def own_notes(self) -> Notes:
        """These are its notes and those of its repeat, without what stands in its asides."""
        notes = self.lead
        for stretch in self.stretches:
            notes |= stretch.notes
        return notes | self.repeat[1].own_notes if self.repeat else notes

    @property
    def has_figures(self) -> bool:
        return bool(self.stretches or self.repeat) or any(aside.has_figures for aside in self.lead.asides)


@dataclass(frozen=True, slots=True)
class Series:
    """Each part comes with the joint before it. That of the first part means nothing."""

    parts: tuple[tuple[Joint, "Part"], ...]

    @property
    def has_figures(self) -> bool:
        return any(part.has_figures for _, part in self.parts)


@dataclass(frozen=True, slots=True)
class Choice:
    options: tuple[Series, ...]

    @property
    def has_figures(self) -> bool:
        return any(option.has_figures for option in self.options)


Part = Clause | Series | Choice


def parse(tokens: Sequence[Token]) -> Choice:
    known = [token for token in tokens if _terminal(token)]
    if all(_terminal(token) in ("CUE", "FIGURES") for token in known):
        return _lone_clause(known)
    parsed: Any = _parser().parse(known)
    assert isinstance(parsed, Choice)
    return parsed


def _lone_clause(tokens: Sequence[Token]) -> Choice:
    """Most titles are as plain as "Easy 8 km", and loading the parser for them would slow every command."""
    figures = [token.meaning for token in tokens if isinstance(token.meaning, tuple)]
    said: list[list[object]] = [[]]
    for token in tokens:
        if isinstance(token.meaning, tuple):
            said.append([])
        else:
            said[-1].append(token.meaning)
    lead, *others = map(_notes_of, said)
    option = Series(((Joint.THEN, Clause(lead, tuple(map(Stretch, figures, others)))),))
    return Choice((Series(((Joint.THEN, Choice((option,))),)),))


def _notes_of(said: Sequence[object]) -> Notes:
    return Notes(
        cues=frozenset(one for one in said if isinstance(one, Cue)),
        targets=tuple(one for one in said if isinstance(one, Pace | Band)),
        count=next((one for one in said if isinstance(one, Count)), None),
        asides=tuple(one for one in said if isinstance(one, Series)),
        split=next((one for one in said if isinstance(one, Split)), None),
    )


def clauses_in(part: Part, with_asides: bool = True) -> Iterator[Clause]:
    if isinstance(part, Clause):
        yield part
        for aside in part.own_notes.asides if with_asides else ():
            yield from clauses_in(aside)
        return
    for inner in part.options if isinstance(part, Choice) else (inner for _, inner in part.parts):
        yield from clauses_in(inner, with_asides)


def notes_in(part: Part, with_asides: bool = True) -> Notes:
    notes = Notes()
    for clause in clauses_in(part, with_asides):
        notes |= clause.own_notes
    return notes


def _terminal(token: Token) -> str:
    """It is empty for a token that the grammar passes over."""
    match token.meaning:
        case tuple():
            return "FIGURES"
        case Cue() | Pace() | Band() | Split():
            return "CUE"
        case Count(comes_after=comes_after):
            return "COUNT_AFTER" if comes_after else "COUNT"
        case Joint():
            return "LINK" if token.meaning in _LINKS else "SEPARATOR"
        case Mark() if token.meaning is not Mark.UNKNOWN:
            return f"_{token.meaning.name}"
    return ""


class _Syntax:
    """Lark calls the method of each rule with what that rule has matched."""

    def start(self, sequences: list[Series]) -> Choice:
        return Choice(tuple(sequences))

    phrase = start

    def sequence(self, children: list[Any]) -> Series:
        joints = [Joint.THEN, *(token.value for token in children[1::2])]
        return Series(tuple(zip(joints, children[::2], strict=True)))

    option = sequence

    def clause(self, children: list[Any]) -> Clause:
        lead, *stretches, repeat = children
        return Clause(lead, tuple(stretches), repeat)

    def repeat(self, children: list[Any]) -> tuple[Count, Clause]:
        return children[0].value, children[1]

    def stretch(self, children: list[Any]) -> Stretch:
        return Stretch(children[0].value, children[1])

    def aside(self, children: list[Series]) -> Series:
        return children[0]

    def notes(self, children: list[Any]) -> Notes:
        return _notes_of([child if isinstance(child, Series) else child.value for child in children])


@cache
def _parser() -> "Lark":
    # Lark is slow to import, and many commands read no workout.
    import lark

    class Lexer(lark.lexer.Lexer):
        def __init__(self, _: object) -> None:
            pass

        def lex(self, tokens: Sequence[Token]) -> Iterator[lark.Token]:  # type: ignore[override]
            return (lark.Token(_terminal(token), token.meaning) for token in tokens)

    return lark.Lark(GRAMMAR, parser="lalr", lexer=Lexer, transformer=_Syntax())

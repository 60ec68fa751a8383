"""Cuts a text into the tokens that the grammar knows. Each says where it stands, so that a text can be edited in place."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache, lru_cache

from stridewatch.domain.core.wording import folded
from stridewatch.domain.training.target import Band, Pace
from stridewatch.domain.workout.shorthand.figures import LENGTHS, PATTERNS, Count, Figure, Found, Nothing, Unit
from stridewatch.domain.workout.shorthand.vocabulary import LETTERS, SMALL_WORDS, WORDS, Cue, Joint

LONGEST_TEXT = 600  # characters; the rest is not read
MOST_JOINTS = 60
DEEPEST_BRACKETS = 4  # deeper ones are passed over


class Mark(Enum):
    OPEN = auto()
    CLOSE = auto()
    OR = auto()  # between two steps
    INSTEAD = auto()  # a capital OR, between two whole workouts
    UNKNOWN = auto()  # a word that the vocabulary lacks


Meaning = Found | Joint | Mark
_Pattern = tuple[re.Pattern[str], Callable[[re.Match[str]], Found | None]]


@dataclass(frozen=True, slots=True)
class Token:
    meaning: Meaning
    start: int
    end: int


_LOOKALIKES = {"×": "x", "–": "-", "—": "-", "’": "'", "′": "'", "″": '"', "”": '"', "_": " ", "ß": "s", "\t": " "}
_LINE_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_STAR_FOR_TIMES = re.compile(r"(?<=\d)\*(?=[\d(])|(?<=\d )\*(?= [\d(])|(?<=[a-z])\*(?=\d)")
_ARROW_IN_A_RANGE = re.compile(r"(?<=[\dn] )→(?= \d+:)")
_SIGNS: dict[str, Meaning] = {
    **dict.fromkeys("([{", Mark.OPEN),
    **dict.fromkeys(")]}", Mark.CLOSE),
    **dict.fromkeys(",;\n|·•", Joint.COMMA),
    **dict.fromkeys("/&", Joint.AND),
    "+": Joint.PLUS,
    "→": Joint.THEN,
    ":": Joint.COLON,
    "=": Joint.EQUALS,
}
_OTHER_WORDS: list[tuple[str, Meaning | None]] = [
    ("or|oder|ou", Mark.OR),
    (SMALL_WORDS, None),
    (r"[^\W\d]+(?:'[a-z]+)?", Mark.UNKNOWN),
]
_WORD_MEANINGS = [meaning for _, meaning in (*WORDS, *_OTHER_WORDS)]
_HAS_DANIELS_LETTERS = re.compile(r"\d ?[ETIRL]\b")
_LETTER = re.compile(r"(?:(?<=[\d@])|(?<=[\d@kmi'n] ))[EMTIRL](?![\w-])")
_DASH_OR_FULL_STOP = re.compile(r"(?<!\w)-|-(?= )|(?<!min)\.(?= [^a-z])")
_ONE_PLAIN_LENGTH = re.compile(
    r"(?:(?:easy|long|tempo|run|race) )*[\d.]+ ?(?:km?|mi|min)(?: (?:easy|long|tempo|run))*", re.IGNORECASE
)
_BEFORE_A_PLACE = re.compile(r"\b(?:at|to|until|by|after|before|from|was|around|bei|nach) ~?$", re.IGNORECASE)
_MAY_OPEN_A_FIGURE = re.compile(
    r"[\d.@#+<>-]|[^\W\d]+(?:\W{0,3}| [a-z]+ )\d|pace\W*$|parkrun|(?:half|quarter|one|a)\b.{1,3}mile|mile\b",
    re.IGNORECASE,
)


def figures_among(tokens: Iterable[Token]) -> list[Figure]:
    """A token that holds several figures gives its first."""
    return [token.meaning[0] for token in tokens if isinstance(token.meaning, tuple)]


def tokens_in(text: str) -> list[Token]:
    """Its brackets come out balanced."""
    plain = _plain(text[:LONGEST_TEXT])
    tokens = []
    at = depth = 0
    while at < len(plain):
        meaning, end = (None, at + 1) if plain[at] == " " else _next(plain, at)
        if meaning is not None and meaning is not Nothing.NOTHING:
            tokens.append(Token(meaning, at, end))
        # Each count or joint can put what follows one level deeper.
        depth += isinstance(meaning, Count | Joint)
        if depth > MOST_JOINTS:
            # The rest becomes a step of unknown length.
            tokens += [Token(Joint.THEN, at, at), Token(Count(0, comes_after=False), at, at)]
            break
        at = end
    tokens = list(_with_what_follows(tokens, plain))
    tokens = list(_without_asides_in_prose(tokens, plain))
    return list(_balanced(tokens, len(plain)))


def _plain(text: str) -> str:
    """Drops accents and odd signs, and keeps the case and the place of every character."""
    if not text.isascii() or "_" in text or "\t" in text:
        text = "".join(map(_plain_character, text))
    text = _LINE_BREAK.sub(lambda match: ";".ljust(len(match[0])), text)
    return _ARROW_IN_A_RANGE.sub("-", _STAR_FOR_TIMES.sub("x", text)).replace("*", " ")


def _plain_character(character: str) -> str:
    if character in _LOOKALIKES or character.isascii():
        return _LOOKALIKES.get(character, character)
    plain = folded(character)[:1] or " "
    return " " if plain.isdigit() and not plain.isascii() else plain


def _next(text: str, at: int) -> tuple[Meaning | None, int]:
    if _MAY_OPEN_A_FIGURE.match(text, at):
        for pattern, read in _figure_patterns(text):
            if (match := pattern.match(text, at)) and (found := read(match)) is not None:
                return _with_daniels_m(found, match)
    if letter := _LETTER.match(text, at):
        return LETTERS[letter[0]], letter.end()
    if word := _word_pattern().match(_in_lower_case(text), at):
        assert word.lastindex
        return Mark.INSTEAD if text[at : word.end()] == "OR" else _WORD_MEANINGS[word.lastindex - 1], word.end()
    if sign := _DASH_OR_FULL_STOP.match(text, at):
        return Joint.COLON if sign[0] == "-" else Joint.COMMA, at + 1
    return _SIGNS.get(text[at]), at + 1


def _with_daniels_m(found: Found, match: re.Match[str]) -> tuple[Meaning, int]:
    """Beside "2E" or "3T", the M of "8M" is marathon pace and no unit."""
    if isinstance(found, tuple) and found[0].unit is Unit.CAPITAL_M and _HAS_DANIELS_LETTERS.search(match.string):
        return tuple(replace(figure, unit=Unit.NONE) for figure in found), match.end() - 1
    return found, match.end()


def _figure_patterns(text: str) -> list[_Pattern]:
    """A text whose only figure is a plain length needs only the patterns for that, and the others are slow to compile."""
    return _compiled(is_plain=bool(_ONE_PLAIN_LENGTH.fullmatch(text)))


@cache
def _compiled(is_plain: bool) -> list[_Pattern]:
    return [
        (re.compile(pattern, re.IGNORECASE | re.ASCII), read) for pattern, read in (LENGTHS if is_plain else PATTERNS)
    ]


@cache
def _word_pattern() -> re.Pattern[str]:
    # Digits may touch a word, as in "8kmtempo" or "tempo20"; letters may not.
    words = "|".join(f"({pattern})(?:(?![a-z])|(?<=[/. ]))" for pattern, _ in (*WORDS, *_OTHER_WORDS))
    return re.compile(words)


@lru_cache(maxsize=1)
def _in_lower_case(text: str) -> str:
    """The words compile in half the time if they need not ignore case."""
    return text.encode(errors="surrogatepass").lower().decode(errors="surrogatepass")


def _with_what_follows(tokens: list[Token], text: str) -> Iterator[Token]:
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        is_before_a_noun = (
            following and following.meaning is Mark.UNKNOWN and not text[token.end : following.start].strip()
        )
        if isinstance(token.meaning, tuple) and is_before_a_noun:
            yield replace(token, meaning=tuple(replace(figure, counts_something=True) for figure in token.meaning))
        elif token.meaning is Pace.HARD and text[token.end :].lower().startswith(" finish"):
            yield replace(token, meaning=Cue.HARD_SESSION)  # it does not say how much of the run is fast
        else:
            yield token


def _without_asides_in_prose(tokens: list[Token], text: str) -> Iterator[Token]:
    """After the first length, one in a remark is no step: "gel at 7 km", "was 12 km", "shorten to 6 km if tired"."""
    has_a_length = is_in_a_remark = follows_an_unknown_word = False
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        meaning = token.meaning
        if not isinstance(meaning, tuple):
            is_in_a_remark = is_in_a_remark and meaning in (Joint.AND, Mark.UNKNOWN)
            follows_an_unknown_word = meaning is Mark.UNKNOWN
            yield token
            continue
        is_described = following is not None and isinstance(following.meaning, Cue | Pace | Band)
        is_a_place = (
            bool(_BEFORE_A_PLACE.search(text, max(0, token.start - 12), token.start)) and follows_an_unknown_word
        )
        is_in_a_remark = has_a_length and (is_in_a_remark or (is_a_place and not is_described))
        if has_a_length and follows_an_unknown_word and not is_described and not is_in_a_remark:
            yield replace(token, meaning=tuple(replace(figure, is_in_doubt=True) for figure in meaning))
        elif not is_in_a_remark:
            yield token
        has_a_length, follows_an_unknown_word = True, False


def _balanced(tokens: list[Token], end: int) -> Iterator[Token]:
    depth = 0
    for token in tokens:
        if token.meaning is Mark.OPEN:
            depth += 1
            if depth <= DEEPEST_BRACKETS:
                yield token
        elif token.meaning is Mark.CLOSE:
            if 0 < depth <= DEEPEST_BRACKETS:
                yield token
            depth = max(0, depth - 1)
        else:
            yield replace(token, meaning=Mark.OR) if token.meaning is Mark.INSTEAD and depth else token
    yield from [Token(Mark.CLOSE, end, end)] * min(depth, DEEPEST_BRACKETS)

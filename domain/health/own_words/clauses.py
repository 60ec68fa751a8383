"""Cuts a text into clauses, each as the meanings of its words."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from stridewatch.domain.core.wording import folded
from stridewatch.domain.health.own_words.lexicon import HIGH_SCORE, Lexicon, Term
from stridewatch.domain.health.own_words.parts import Body, Cue, Feeling, Meaning
from stridewatch.domain.health.own_words.vocabulary import LANGUAGES
from stridewatch.domain.health.symptoms import SEVERE_FROM, Symptom

REACH = 8  # terms; no word bears on one that is further away

Clause = Sequence[Meaning | None]  # None is a word that we do not know

# A mark inside a figure, as in "38.5", parts nothing.
_PUNCTUATION = re.compile(r"((?<!\d)[.,]|[.,](?!\d)|[;!?\n()–—]| - )")
_ENDS_A_SENTENCE = ".!?\n"
_WORD = re.compile(r"\d+(?:[.,]\d+)?|[^\W\d_]+|&")
# "8/10", "8 out of 10", "8 von 10"
_SCORE = re.compile(r"\b(\d{1,2}) ?(?:/|out of|of|von|de|sobre|em|sur) ?10\b")
_BREAKS = (Cue.AND, Cue.BUT, Cue.COMMA, Cue.FULL_STOP)
_SMALL_WORDS = (Cue.LINK, Cue.ME)


def clauses_in(text: str) -> Sequence[Clause]:
    """Each clause but the first begins with the word or mark that joins it on."""
    meanings = list(_meanings_in(folded(text)))
    clauses: list[list[Meaning | None]] = [[]]
    for at, meaning in enumerate(meanings):
        following = meanings[at + 1 : at + 1 + REACH]
        if meaning is Cue.COMMA and _goes_on_to_an_or(following):
            clauses[-1].append(Cue.OR)
        elif meaning in (Cue.AND, Cue.COMMA) and _joins_two_places(clauses[-1][-REACH:], following):
            clauses[-1].append(Cue.LINK)
        elif meaning in _BREAKS and not is_only(clauses[-1][-REACH:], *_BREAKS):
            clauses.append([meaning])
        else:
            clauses[-1].append(meaning)
    return clauses


def is_a_sign(meaning: Meaning | None) -> bool:
    return isinstance(meaning, Symptom | Feeling)


def is_only(clause: Clause, *allowed: Meaning) -> bool:
    return all(meaning in allowed for meaning in clause)


def says_only(clause: Clause, *allowed: Meaning) -> bool:
    """Whether the clause holds nothing but those meanings and small words."""
    return is_only(clause, *allowed, *_SMALL_WORDS, *_BREAKS)


def _meanings_in(text: str) -> Iterator[Meaning | None]:
    """The language is chosen anew between any two marks, so that no part of a text changes how another is read."""
    for at, piece in enumerate(_PUNCTUATION.split(text)):
        is_a_mark = at % 2
        if is_a_mark:
            yield Cue.FULL_STOP if piece in _ENDS_A_SENTENCE else Cue.COMMA
            continue
        words = _WORD.findall(_SCORE.sub(_as_a_word, piece))
        yield from (term.meaning for term in _in_the_likeliest_language(words))


def _as_a_word(score: re.Match[str]) -> str:
    return f" {HIGH_SCORE} " if int(score[1]) >= SEVERE_FROM else " "


def _in_the_likeliest_language(words: Sequence[str]) -> list[Term]:
    english, *others = (lexicon.terms_in(words) for lexicon in _lexicons())
    return max([english, *filter(_is_more_than_chance, others)], key=_how_well_it_fits)


def _is_more_than_chance(terms: Sequence[Term]) -> bool:
    """One familiar word among strangers proves no language: "apple pie" is no Spanish foot."""
    known = [term.meaning for term in terms if term.meaning]
    return len(known) > 1 or any(map(is_a_sign, known))


@cache
def _lexicons() -> list[Lexicon]:
    return [Lexicon(vocabulary) for vocabulary in LANGUAGES]


def _how_well_it_fits(terms: Sequence[Term]) -> int:
    """Small words are shared by many languages, so words about health, and their look-alikes, count twice."""
    known = [term for term in terms if term.meaning]
    telling = [term for term in known if term.meaning is Cue.IDIOM or not isinstance(term.meaning, Cue)]
    return sum(term.words for term in (*known, *telling))


def _goes_on_to_an_or(following: Clause) -> bool:
    """Whether the comma is one of a list, as in "no pain, swelling or fever"."""
    for meaning in following:
        if not (is_a_sign(meaning) or isinstance(meaning, Body) or meaning in (Cue.LINK, Cue.COMMA)):
            return meaning is Cue.OR
    return False


def _joins_two_places(before: Clause, following: Clause) -> bool:
    """Whether two places share one feeling, as in "chest and arm hurt" or "pain in my arm and chest"."""
    end = next((at for at, meaning in enumerate(following) if meaning in _BREAKS), len(following))
    left = [meaning for meaning in before if not says_only([meaning])]
    right = [meaning for meaning in following[:end] if not says_only([meaning])]
    if not (left and right and isinstance(left[-1], Body) and isinstance(right[0], Body)):
        return False
    return is_only(left, *Body) or is_only(right, *Body)

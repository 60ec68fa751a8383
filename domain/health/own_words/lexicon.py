"""Finds a language's phrases in a run of words, and forgives the common slips of a thumb."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product

from stridewatch.domain.health.own_words.parts import Body, Cue, Feeling, Meaning, Vocabulary
from stridewatch.domain.health.symptoms import BY_NAME

SHORTEST_FORGIVEN = 7  # letters; a slip in a shorter word too often makes another word
KEPT_LETTERS = 2  # a slip at the very start is rare, and "smelling" is no "swelling"
SHORTEST_HALF = 3  # letters of each half of a compound
LONGEST_WORD = 40
HIGH_SCORE = "highscoreofpain"  # stands for a figure such as "8/10", in every language

_NOUNS = (Cue.EFFORT, Cue.CHILL, Cue.CLOTHING, Cue.HARMLESS, Cue.WARM_OR_RED)
_STRETCHED = re.compile(r"([a-z])\1{2,}")  # "soooore"


@dataclass(frozen=True, slots=True)
class Term:
    meaning: Meaning | None  # None: a word that the vocabulary lacks
    words: int = 1
    is_no_adjective: bool = False  # it does not count before a word that may be a noun


@dataclass(slots=True)
class _Node:
    """The phrases form a tree, with one word on each branch."""

    branches: dict[str, "_Node"] = field(default_factory=dict)
    term: Term | None = None


class Lexicon:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._root = _Node()
        self._words: set[str] = set()
        for name, phrases in vocabulary.symptoms.items():
            self._add(phrases, BY_NAME[name])
        for part, phrases in vocabulary.parts.items():
            self._add(phrases, part)
        self._add(HIGH_SCORE, Cue.SEVERE)
        self._meant_by = {slip: word for word in sorted(self._words) for slip in _slips_of(word)}

    def terms_in(self, words: Sequence[str]) -> list[Term]:
        spellings = [self._spellings_of(half) for word in words for half in self._halves_of(word[:LONGEST_WORD])]
        terms = []
        at = 0
        while at < len(spellings):
            matches = list(_matches(self._root, spellings, at))
            allowed = (match for match in matches if self._may_end_before(match, spellings, at + match.words))
            term = max(allowed, key=lambda match: match.words, default=Term(None))
            terms.append(term)
            at += term.words
        return terms

    def _add(self, phrases: str, meaning: Meaning) -> None:
        for phrase in phrases.split(","):
            for words in _spelt_out(phrase.replace("$", "")):
                node = self._root
                for word in words:
                    node = node.branches.setdefault(word, _Node())
                node.term = node.term or Term(meaning, len(words), is_no_adjective="$" in phrase)
                self._words.update(words)

    def _may_end_before(self, term: Term, spellings: Sequence[list[str]], end: int) -> bool:
        if not term.is_no_adjective or end == len(spellings):
            return True
        return any(following.meaning not in _NOUNS for following in _matches(self._root, spellings, end))

    def _spellings_of(self, word: str) -> list[str]:
        """Lists the vocabulary's words that this one can stand for, the likeliest first."""
        unstretched = (_STRETCHED.sub(r"\1\1", word), _STRETCHED.sub(r"\1", word))
        stems = (f"{word[:length]}*" for length in range(len(word), 1, -1))
        known = [spelling for spelling in dict.fromkeys((word, *unstretched, *stems)) if spelling in self._words]
        if not known and word in self._meant_by:
            return [self._meant_by[word]]
        return known

    def _halves_of(self, word: str) -> Sequence[str]:
        """Splits a compound of a place and a feeling, such as "backache" or "Knieschmerzen"."""
        if self._spellings_of(word):
            return [word]
        for cut in range(SHORTEST_HALF, len(word) - SHORTEST_HALF + 1):
            place, feeling = word[:cut], word[cut:]
            if self._is_a(Body, place) and self._is_a(Feeling, feeling):
                return [place, feeling]
        return [word]

    def _is_a(self, kind: type, word: str) -> bool:
        return any(isinstance(term.meaning, kind) for term in _matches(self._root, [self._spellings_of(word)], 0))


def _matches(node: _Node, spellings: Sequence[list[str]], at: int) -> Iterator[Term]:
    """Yields every phrase that begins at that word."""
    if at == len(spellings):
        return
    for spelling in spellings[at]:
        if branch := node.branches.get(spelling):
            if branch.term:
                yield branch.term
            yield from _matches(branch, spellings, at + 1)


def _spelt_out(phrase: str) -> Iterator[list[str]]:
    """Yields the words of each wording that the phrase stands for. An apostrophe parts words, as it does in a text."""
    choices = []
    for place in phrase.split():
        words = place.removesuffix("?").split("/")
        choices.append([*words, ""] if place.endswith("?") else words)
    for chosen in product(*choices):
        yield " ".join(chosen).replace("'", " ").split()


def _slips_of(word: str) -> Iterator[str]:
    """Yields the word with a letter left out, doubled, or swapped with the next."""
    if len(word) < SHORTEST_FORGIVEN or not word.isalpha():
        return
    for at in range(KEPT_LETTERS, len(word)):
        before, letter, after = word[:at], word[at], word[at + 1 :]
        yield before + after
        yield before + letter * 2 + after
        yield before + after[:1] + letter + after[1:]

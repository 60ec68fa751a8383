"""Tells how a word of a clause is meant: of whom, for when, and whether it is denied. In doubt it is affirmed."""

from enum import Enum, auto
from itertools import pairwise

from stridewatch.domain.health.own_words.clauses import REACH, Clause, is_a_sign, is_only
from stridewatch.domain.health.own_words.parts import Body, Cue, Feeling
from stridewatch.domain.health.symptoms import BY_NAME

SUBJECT_REACH = 6  # terms between a person and what is said of them


class Claim(Enum):
    AFFIRMED = auto()
    DENIED = auto()
    ENDED = auto()
    SOMEONE_ELSES = auto()
    NOT_NOW = auto()  # it is long past, or only supposed


def claim_at(clause: Clause, at: int, is_revived: bool) -> Claim:
    """`is_revived` says that this clause or the next has a word such as "still" or "again"."""
    before = clause[max(0, at - REACH) : at]
    after = clause[at + 1 : at + 1 + REACH]
    if _is_about_someone_else(before) and not _names_my_body(after):
        return Claim.SOMEONE_ELSES
    if Cue.IF in before or (Cue.LONG_AGO in (*before, *after) and not is_revived):
        return Claim.NOT_NOW
    if Cue.LIKE_THIS in (*before, *after):
        return Claim.AFFIRMED
    if clause[at] is BY_NAME["fever"] and Feeling.BREAK in after[:1]:
        return Claim.ENDED  # "the fever broke"
    return _from_what_precedes(before) or _from_what_follows(after) or Claim.AFFIRMED


def _is_about_someone_else(before: Clause) -> bool:
    """The nearest person is the subject, unless they are company, as in "ran with my son"."""
    for at in reversed(range(len(before))[-SUBJECT_REACH:]):
        if before[at] is Cue.ME:
            return False
        if before[at] is Cue.SOMEONE_ELSE:
            return Cue.WITH not in before[max(0, at - 2) : at]
    return False


def _names_my_body(after: Clause) -> bool:
    return any(first is Cue.ME and isinstance(second, Body) for first, second in pairwise(after))


def _from_what_precedes(before: Clause) -> Claim | None:
    """A denial reaches across small words, and past another complaint only in a list with an "or"."""
    is_in_a_list = False
    for at in reversed(range(len(before))):
        meaning = before[at]
        if meaning is Cue.NO:
            return Claim.DENIED
        if meaning is Cue.OVER:
            return None if Cue.NO in before[:at] else Claim.ENDED
        is_in_a_list = is_in_a_list or meaning is Cue.OR
        is_passed = isinstance(meaning, Body) or meaning in (Cue.LINK, Cue.OR, Cue.UNUSUAL, Cue.SEVERE, Feeling.SHARP)
        if not (is_passed or (is_in_a_list and is_a_sign(meaning))):
            return None
    return None


def _from_what_follows(after: Clause) -> Claim | None:
    """This finds "the pain in my knee is gone" and "pain: none"."""
    for at, meaning in enumerate(after):
        if meaning is Cue.GONE:
            return Claim.ENDED
        if meaning is Cue.NO:
            return Claim.DENIED if is_only(after[at + 1 :], Cue.LINK) else None
        if not (isinstance(meaning, Body) or meaning in (Cue.LINK, Cue.ME)):
            return None
    return None

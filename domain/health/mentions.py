"""Finds symptoms in free text. A mention can raise a question, and never more."""

import re
from functools import lru_cache

from stridewatch.domain.core.wording import folded
from stridewatch.domain.health.level import HealthLevel
from stridewatch.domain.health.symptoms import SYMPTOMS, Symptom

LONGEST_TEXT = 2000  # characters; the rest is not read
DENIAL_REACH = 60  # characters before a symptom in which a denial is looked for

_BETWEEN_CLAUSES = re.compile(r"[.;!?\n]|\b(?:but|although|though|however|then|until|except)\b")

# Each symptom has a group of its own, so that a match tells which one was found.
_BY_GROUP = {f"s{index}": symptom for index, symptom in enumerate(SYMPTOMS)}
_ANY_SYMPTOM = re.compile("|".join(rf"(?P<{group}>\b(?:{symptom.pattern})\b)" for group, symptom in _BY_GROUP.items()))

# A denial reaches over three words, but not past an "and". This matches "didn't feel any " before "pain".
_NO = r"no|not|never|without|zero|none|nor|\w+n't|dont|didnt|free of|recovered from|no longer|over (?:the|my)"
_A_FEW_WORDS = r"(?: (?!and\b)[\w']+){0,3}"
_DENIAL = re.compile(rf"\b(?:{_NO})\b{_A_FEW_WORDS} $")

# It also reaches on through a list that has an "or" in it: "no pain, swelling or fever".
_LIST_GOES_ON = re.compile(r"(?:,|,? (?:or|nor)) (?:any )?")
_OR = re.compile(r"\bn?or\b")

# "Never had pain like this" is no denial.
_COMPARISON = re.compile(r" (?:like|as|so|this|that) ")

# These words, straight after a symptom, show that the athlete does not have it.
_TAKEN_BACK = re.compile(
    r"[- ]free\b"  # "pain-free"
    r"|:? (?:no|none)\s*(?:,|$)"  # "pain: none"
    r"| (?:is |has |was |now |all )*(?:gone|resolved|cleared)\b"  # "pain is all gone"
    r"| (?:is|was) over\s*(?:,|$)"  # "flu is over"
    r"| cave"  # "pain cave"
)


def ends_in_a_denial(words: str) -> bool:
    return _DENIAL.search(words[-DENIAL_REACH:]) is not None


@lru_cache(maxsize=512)
def mentioned_symptom(text: str) -> Symptom | None:
    """Returns the gravest symptom that the text does not deny. Ordinary soreness and tiredness are left out."""
    words = folded(text[:LONGEST_TEXT]).replace("’", "'")
    found = []
    for clause in _BETWEEN_CLAUSES.split(words):
        found += _symptoms_in(clause)
    notable = [symptom for symptom in found if symptom.level is not HealthLevel.NORMAL]
    return max(notable, key=lambda symptom: symptom.level.rank, default=None)


def mentioned_emergency(text: str) -> Symptom | None:
    symptom = mentioned_symptom(text)
    return symptom if symptom and symptom.level is HealthLevel.EMERGENCY else None


def _symptoms_in(clause: str) -> list[Symptom]:
    found = []
    denied_until = None
    for match in _ANY_SYMPTOM.finditer(clause):
        if _is_denied(clause, match, denied_until):
            denied_until = match.end()
            continue
        denied_until = None
        if not _TAKEN_BACK.match(clause, match.end()):
            assert match.lastgroup
            found.append(_BY_GROUP[match.lastgroup])
    return found


def _is_denied(clause: str, match: re.Match[str], denied_until: int | None) -> bool:
    """`denied_until` is where the symptom before this one ends, if that one was denied."""
    if "never" in clause and _COMPARISON.match(clause, match.end()):
        return False
    if denied_until is not None:
        follows_in_a_list = _LIST_GOES_ON.fullmatch(clause, denied_until, match.start())
        if follows_in_a_list and _OR.search(clause[denied_until:]):
            return True
    return ends_in_a_denial(clause[: match.start()])

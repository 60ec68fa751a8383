"""Symptoms in free text. A mention can raise a question, and never more."""

import re
from functools import lru_cache

from stridewatch.domain.core.wording import folded
from stridewatch.domain.health.level import HealthLevel
from stridewatch.domain.health.symptoms import SYMPTOMS, Symptom

_CLAUSES = re.compile(r"[.;!?\n]|\b(?:but|although|though|however|then|until|except)\b")
_NO = r"no|not|never|without|zero|none|nor|\w+n't|dont|didnt|free of|recovered from|no longer|over (?:the|my)"
# A "no" reaches a few words, and on through a list: "no pain, swelling or fever".
_DENIED = re.compile(rf"\b(?:{_NO})\b(?: (?!and\b)[\w']+){{0,3}} $")
_LIST_GOES_ON = re.compile(r"(?:,|,? (?:or|nor)) (?:any )?")
_OVER = re.compile(
    r"[- ]free\b|:? (?:no|none)\s*(?:,|$)| (?:is |has |was |now |all )*(?:gone|resolved|cleared)\b| (?:is|was) over\s*(?:,|$)| cave"
)
_ANY = re.compile("|".join(rf"(?P<s{index}>\b(?:{symptom.pattern})\b)" for index, symptom in enumerate(SYMPTOMS)))


def ends_in_a_denial(words: str) -> bool:
    return _DENIED.search(words[-60:]) is not None


@lru_cache(maxsize=512)
def mentioned_symptom(text: str) -> Symptom | None:
    """The gravest that is not denied. Ordinary soreness and tiredness are left out."""
    found = []
    for clause in _CLAUSES.split(folded(text[:2000]).replace("’", "'")):
        denied_until = None
        for match in _ANY.finditer(clause):
            in_the_list = denied_until is not None and _LIST_GOES_ON.fullmatch(clause, denied_until, match.start())
            is_listed = in_the_list and re.search(r"\bn?or\b", clause[denied_until:])
            is_denied = bool(is_listed) or ends_in_a_denial(clause[: match.start()])
            # "Never had pain like this" is no denial.
            is_denied = is_denied and not (
                "never" in clause and re.match(r" (?:like|as|so|this|that) ", clause[match.end() :])
            )
            denied_until = match.end() if is_denied else None
            if not (is_denied or _OVER.match(clause, match.end())):
                found.append(SYMPTOMS[int((match.lastgroup or "")[1:])])
    notable = [symptom for symptom in found if symptom.level is not HealthLevel.NORMAL]
    return max(notable, key=lambda symptom: symptom.level.rank, default=None)

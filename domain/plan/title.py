"""A workout's kind and amount, from its title alone."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from stridewatch.domain.plan.amount import UNKNOWN, Amount, amount_of
from stridewatch.domain.plan.kind import Kind, is_other_sport, is_rest, kind_of_run, names_a_run, words

HALF_MARATHON_M = 21_097.5
MARATHON_M = 42_195.0
LONGEST_TITLE = 300

_LOOKALIKES = str.maketrans({"×": "x", "–": "-", "—": "-", "→": "-", "’": "'", "′": "'", "″": '"', "*": " ", "_": " "})
_LABEL = re.compile(r"\b(?:w|wk|week|q|day) ?\d+\b(?: ?[-:])?")
_PLUS = re.compile(r"(?<!\bd)\+(?![^(]*\))")
_HALF = words(r"half(?:[- ]?marathon)?|hm|halbmarathon|halve marathon|semi(?:[- ]?marathon)?|m(?:ei|edi)a maratona?")
_MARATHON = words(r"marathon|maratona?")
_ULTRA = words(r"ultra\w*|relay|staffel")


@dataclass(frozen=True, slots=True)
class Title:
    kind: Kind | None  # None: a run of no stated kind
    amount: Amount


@lru_cache(maxsize=4096)
def read_title(text: str) -> Title:
    title = _tidy(text)
    if is_rest(title):
        return Title(Kind.REST, Amount())
    first, *later = _PLUS.split(title)
    if is_other_sport(first):
        stages = [stage for stage in later if names_a_run(stage)]
    else:
        stages = [first, *(stage for stage in later if not is_other_sport(stage))]
    if not stages:
        return Title(Kind.CROSS, Amount())
    kind, amount = kind_of_run(" + ".join(stages)), amount_of(stages)
    if kind is Kind.RACE:
        distance_m = race_distance_m(text)
        amount = Amount(distance_m) if distance_m else UNKNOWN
    return Title(kind, amount)


def race_distance_m(text: str) -> float | None:
    """From a race's name. A time in it is a goal, and says nothing of the distance."""
    title = _tidy(text)
    phrases = (amount_of([phrase]).distance_m for phrase in re.split(r"[(+;/]|, ", title.replace("miler", "mile")))
    stated_m = next((distance_m for distance_m in phrases if distance_m), None)
    named_m = HALF_MARATHON_M if _HALF.search(title) else MARATHON_M if _MARATHON.search(title) else None
    if stated_m and named_m and abs(stated_m - named_m) < 0.01 * named_m:
        return named_m
    return stated_m or (None if _ULTRA.search(title) else named_m)


def _tidy(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text[:LONGEST_TITLE].translate(_LOOKALIKES).casefold())
    unaccented = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(_LABEL.sub(" ", re.sub(r"<br ?/?>|\n", "; ", unaccented)).split())

"""A workout's kind and amount, from its title alone."""

import re
from dataclasses import dataclass
from functools import lru_cache

from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import folded
from stridewatch.domain.workout.amount import CLIMB, UNKNOWN, Amount, amount_of, climb_of, with_unit
from stridewatch.domain.workout.kind import Kind, is_other_sport, is_rest, kind_of_run, names_a_run, words

HALF_MARATHON_M = 21_097.5
MARATHON_M = 42_195.0
LONGEST_TITLE = 300
LONG_RUN_S = 100 * 60  # from here a run of no stated kind is a long run; a convention

_LOOKALIKES = str.maketrans({"×": "x", "–": "-", "—": "-", "→": "-", "’": "'", "′": "'", "″": '"', "*": " ", "_": " "})
_LABEL = re.compile(r"\b(?:w|wk|week|q|day) ?\d+\b(?: ?[-:])?")
_PLUS = re.compile(r"(?<!\bd)\+(?![^(]*\))")
_NOTHING = re.compile(r"0+(?:[.,]0*)? ?(?:km|k|mi|miles?|min)?")
_YEAR = re.compile(r"\b20\d\d\b")
_CLOCK = re.compile(r"(?<![\d:])(\d):([0-5]\d)(?::00)?(?![\d:]| ?(?:/|per|min|h|am|pm))")
_HOURS = re.compile(r"(?<![\d:@])(?<!@ )[1-3]:[0-5]\d(?!\d| ?(?:/|per|am|pm))")  # too fast to be a long run's pace
_HALF = words(r"half(?:[- ]?marathon)?|hm|halbmarathon|halve marathon|semi(?:[- ]?marathon)?|m(?:ei|edi)a maratona?")
_MARATHON = words(r"marathon|maratona?")
_ULTRA = words(r"ultra\w*|relay|staffel")


@dataclass(frozen=True, slots=True)
class Title:
    kind: Kind | None  # None: a run of no stated kind
    amount: Amount
    climb_m: float | None = None


@lru_cache(maxsize=4096)
def read_title(text: str, bare_unit: Units | None = None) -> Title:
    """Without `bare_unit`, a number that has no unit measures nothing."""
    title = _tidy(text)
    if is_rest(title) or _NOTHING.fullmatch(title):
        return Title(Kind.REST, Amount())
    climb_m = climb_of(title)
    first, *later = _PLUS.split(CLIMB.sub(" ", title))
    if is_other_sport(first):
        stages = [stage for stage in later if names_a_run(stage)]
    else:
        stages = [first, *(stage for stage in later if not is_other_sport(stage))]
    if not stages:
        return Title(Kind.CROSS, Amount())
    kind = kind_of_run(" + ".join(stages))
    if kind is Kind.RACE:
        distance_m = race_distance_m(text, bare_unit)
        return Title(kind, Amount(distance_m) if distance_m else UNKNOWN, climb_m)
    if kind is Kind.LONG and not amount_of(stages).distance_m and _HOURS.search(title):
        stages = [_CLOCK.sub(lambda clock: f"{60 * int(clock[1]) + int(clock[2])} min", stage) for stage in stages]
    amount = amount_of([with_unit(stage, bare_unit) for stage in stages] if bare_unit else stages)
    return Title(Kind.LONG if kind is None and amount.timed_s >= LONG_RUN_S else kind, amount, climb_m)


def climb_in(text: str) -> float | None:
    return climb_of(_tidy(text))


def race_distance_m(text: str, bare_unit: Units | None = None) -> float | None:
    """From a race's name. A time in it is a goal, and says nothing of the distance."""
    title = CLIMB.sub(" ", _tidy(text))
    phrases = (amount_of([phrase]).distance_m for phrase in re.split(r"[(+;/]|, ", title.replace("miler", "mile")))
    stated_m = next((distance_m for distance_m in phrases if distance_m), None)
    named_m = HALF_MARATHON_M if _HALF.search(title) else MARATHON_M if _MARATHON.search(title) else None
    if bare_unit and not (stated_m or named_m):
        stated_m = amount_of([with_unit(_YEAR.sub(" ", title), bare_unit)]).distance_m
    if stated_m and named_m and abs(stated_m - named_m) < 0.01 * named_m:
        return named_m
    return stated_m or (None if _ULTRA.search(title) else named_m)


def _tidy(text: str) -> str:
    unaccented = folded(text[:LONGEST_TITLE].translate(_LOOKALIKES))
    return " ".join(_LABEL.sub(" ", re.sub(r"<br ?/?>|\n", "; ", unaccented)).split())

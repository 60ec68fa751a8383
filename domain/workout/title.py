"""Reads a workout's kind and amount from its title alone."""

import re
from dataclasses import dataclass
from functools import lru_cache

from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import folded
from stridewatch.domain.workout.amount import UNKNOWN, Amount
from stridewatch.domain.workout.climb import CLIMB, climb_of
from stridewatch.domain.workout.kind import Kind, is_other_sport, is_rest, kind_of_run, names_a_run, words
from stridewatch.domain.workout.phrases import amount_of
from stridewatch.domain.workout.quantity import with_unit

HALF_MARATHON_M = 21_097.5
MARATHON_M = 42_195.0
LONGEST_TITLE = 300  # in characters; the rest is not read
LONG_RUN_S = 100 * 60  # from here a run of no stated kind is a long run; a convention
ROUNDING_SHARE = 0.01  # a distance this close to a named one is that one rounded, as in "Marathon 42 km"

_LOOKALIKES = str.maketrans({"×": "x", "–": "-", "—": "-", "→": "-", "’": "'", "′": "'", "″": '"', "*": " ", "_": " "})
_LINE_BREAK = re.compile(r"<br ?/?>|\n")
_LABEL = re.compile(r"\b(?:w|wk|week|q|day) ?\d+\b(?: ?[-:])?")  # "week 3:", "q1"
_BETWEEN_STAGES = re.compile(r"(?<!\bd)\+(?![^(]*\))")  # a plus sign, unless it is in "d+" or in brackets
_BETWEEN_PARTS_OF_A_NAME = re.compile(r"[(+;/]|, ")
_ZERO = re.compile(r"0+(?:[.,]0*)? ?(?:km|k|mi|miles?|min)?")  # "0", "0.0 km"
_YEAR = re.compile(r"\b20\d\d\b")
# It matches "2:30" and "2:30:00", but no pace and no time of day.
_CLOCK = re.compile(r"(?<![\d:])(\d):([0-5]\d)(?::00)?(?![\d:]| ?(?:/|per|min|h|am|pm))")
# It matches "1:00" to "3:59", which is too fast to be a long run's pace.
_HOURS = re.compile(r"(?<![\d:@])(?<!@ )[1-3]:[0-5]\d(?!\d| ?(?:/|per|am|pm))")
_HALF = words(r"half(?:[- ]?marathon)?|hm|halbmarathon|halve marathon|semi(?:[- ]?marathon)?|m(?:ei|edi)a maratona?")
_MARATHON = words(r"marathon|maratona?")
_ULTRA_OR_RELAY = words(r"ultra\w*|relay|staffel")


@dataclass(frozen=True, slots=True)
class Title:
    kind: Kind | None  # None: a run of no stated kind
    amount: Amount
    climb_m: float | None = None


@lru_cache(maxsize=4096)
def read_title(text: str, bare_unit: Units | None = None) -> Title:
    """Without `bare_unit`, a number that has no unit measures nothing."""
    title = _tidy(text)
    if is_rest(title) or _ZERO.fullmatch(title):
        return Title(Kind.REST, Amount())
    climb_m = climb_of(title)
    stages = _running_stages(title)
    if not stages:
        return Title(Kind.CROSS, Amount())

    kind = kind_of_run(" + ".join(stages))
    if kind is Kind.RACE:
        distance_m = race_distance_m(text, bare_unit)
        return Title(kind, Amount(distance_m) if distance_m else UNKNOWN, climb_m)
    if kind is Kind.LONG and not amount_of(stages).distance_m and _HOURS.search(title):
        stages = [_CLOCK.sub(_clock_as_minutes, stage) for stage in stages]
    if bare_unit:
        stages = [with_unit(stage, bare_unit) for stage in stages]
    amount = amount_of(stages)
    if kind is None and amount.timed_s >= LONG_RUN_S:
        kind = Kind.LONG
    return Title(kind, amount, climb_m)


def climb_in(text: str) -> float | None:
    return climb_of(_tidy(text))


def race_distance_m(text: str, bare_unit: Units | None = None) -> float | None:
    """Reads the distance from a race's name. A time in it is a goal, and says nothing of the distance."""
    title = CLIMB.sub(" ", _tidy(text))
    stated_m = _stated_distance_m(title)
    named_m = _named_distance_m(title)
    if bare_unit and not (stated_m or named_m):
        stated_m = amount_of([with_unit(_YEAR.sub(" ", title), bare_unit)]).distance_m
    if not stated_m:
        # An "ultra marathon" or a "marathon relay" is not the distance that it names.
        return None if _ULTRA_OR_RELAY.search(title) else named_m
    if named_m and abs(stated_m - named_m) < ROUNDING_SHARE * named_m:
        return named_m
    return stated_m


def _stated_distance_m(title: str) -> float | None:
    for part in _BETWEEN_PARTS_OF_A_NAME.split(title.replace("miler", "mile")):
        if distance_m := amount_of([part]).distance_m:
            return distance_m
    return None


def _named_distance_m(title: str) -> float | None:
    if _HALF.search(title):
        return HALF_MARATHON_M
    if _MARATHON.search(title):
        return MARATHON_M
    return None


def _running_stages(title: str) -> list[str]:
    """A stage that names no sport belongs to the sport of the first stage."""
    first, *later = _BETWEEN_STAGES.split(CLIMB.sub(" ", title))
    if is_other_sport(first):
        return [stage for stage in later if names_a_run(stage)]
    return [first] + [stage for stage in later if not is_other_sport(stage)]


def _clock_as_minutes(clock: re.Match[str]) -> str:
    return f"{60 * int(clock[1]) + int(clock[2])} min"


def _tidy(text: str) -> str:
    title = folded(text[:LONGEST_TITLE].translate(_LOOKALIKES))
    title = _LINE_BREAK.sub("; ", title)
    title = _LABEL.sub(" ", title)
    return " ".join(title.split())

"""Reads a race's distance from its name. A time in it is a goal, and says nothing of the distance."""

import re

from stridewatch.domain.core.units import Units
from stridewatch.domain.workout.shorthand.figures import Unit
from stridewatch.domain.workout.shorthand.grammar import Notes
from stridewatch.domain.workout.shorthand.lengths import Dialect, Usage
from stridewatch.domain.workout.shorthand.tokens import LONGEST_TEXT, figures_among, tokens_in
from stridewatch.domain.workout.shorthand.vocabulary import Cue

HALF_MARATHON_M = 21_097.5
MARATHON_M = 42_195.0
ROUNDING_SHARE = 0.01  # a distance this close to a named one is that one rounded, as in "Marathon 42 km"

# In a race's name, but nowhere else, these are enough.
_HALF = re.compile(r"\b(?:half|hm|semi)\b(?![- ]?marat)", re.IGNORECASE)


def race_distance_m(name: str, bare_unit: Units | None = None) -> float | None:
    tokens = tokens_in(_HALF.sub("half marathon", name[:LONGEST_TEXT]))
    meanings = [token.meaning for token in tokens]
    named_m = HALF_MARATHON_M if Cue.HALF_MARATHON in meanings else MARATHON_M if Cue.MARATHON in meanings else None
    usage = Usage.of(tokens, Dialect(bare_unit))
    figures = figures_among(tokens)
    with_a_unit = [figure for figure in figures if figure.unit is not Unit.NONE]
    lengths = (usage.length(figure, Notes(), False) for figure in (with_a_unit if named_m else with_a_unit + figures))
    stated_m = next((length.distance_m for length in lengths if length and length.distance_m), None)
    if not stated_m:
        # An "ultra marathon" or a "marathon relay" is not the distance that it names.
        return None if Cue.ULTRA_OR_RELAY in meanings else named_m
    if named_m and abs(stated_m - named_m) < ROUNDING_SHARE * named_m:
        return named_m
    return stated_m

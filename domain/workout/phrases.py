"""Adds up the running in a title. What is unclear is left unmeasured, and never guessed.

Plus signs divide a title into stages. Commas, semicolons and "then" divide a stage into phrases.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from stridewatch.domain.workout.amount import UNKNOWN, Amount
from stridewatch.domain.workout.kind import STRIDES, words
from stridewatch.domain.workout.quantity import QUANTITY, amount_once

MOST_REPEATS = 100
SHORTEST_RESTATED_M = 1000  # a shorter distance beside a time is not taken for the same run stated twice

_HOURS_AND_MINUTES = re.compile(
    r"(?<![\w.,])(\d+)(?:"
    r" ?h(?:rs?|ours?)? ?(\d\d?) ?(?:mins?|m|')"  # "1 hr 30 min"
    r"|h(\d\d)"  # "1h30"
    r"|:(\d\d) ?h"  # "1:30 h"
    r")(?!\w)"
)
_NOT_AN_AMOUNT = re.compile(
    r"\d+:\d\d(?: ?- ?\d+:\d\d)? ?(?:min)? ?(?:/|per) ?(?:km|k|mi|mile)\b"  # "5:30-5:45 min/km"
    r"|(?:@|\bat\b) ?(?:\d+ ?k ?[-/] ?)?\d+ ?k\b(?: (?:race )?(?:pace|effort))?"  # "@ 10k", "at 5k/10k pace"
    r"|(?:\d+ ?k ?[-/] ?)?\d+k (?:race pace|pace|effort)\b"  # "10k effort"
    r"|[\d,.]+ ?(?:km/h|kph|mph)"  # "12 km/h"
    r"|(?<=mp) ?[-+] ?\d+ ?s\b"  # "mp -10s", which is ten seconds off marathon pace
)
_TIME_RANGE = re.compile(r"(\d+) ?min ?- ?(?=\d+ ?min)")  # "40 min - 50 min"
_WARM_UP_OR_COOL_DOWN = words(r"warm[- ]?up|cool[- ]?down|wu|cd|einlaufen|auslaufen|(?:des)?aquecimento|calentamiento")
_ONLY_A_PART = words(r"last|first|final|middle|with|w/|incl\w*|davon|letzten?|ultimos|com|con|avec")
_REPS = words(r"reps|repeats")
_RECOVERY = re.compile(r"\(\d+ ?(?:'|s|min)[a-z ]*\)")  # as in "5k threshold (3' jog)"
_REPEAT_ALL = re.compile(r"repeat (\d+) ?(?:times|x)")
_CLOSING_TOTAL = re.compile(r"\((?:total:? )?([^()+x@]*?\d ?(?:km|k|mi|miles))(?: total)?\)\W*$")  # "(12 km total)"
_NUMBER_WITHOUT_UNIT = re.compile(r"(?<![\w.:-])\d+(?: ?x|(?![\w.:%-]))")  # "8 easy", "6 x hill"
# Neither a decimal comma nor anything in brackets ends a phrase.
_BETWEEN_PHRASES = re.compile(r"(?:;|(?<!\d),|,(?!\d)|\bthen\b)(?![^(]*\))")


def amount_of(stages: Sequence[str]) -> Amount:
    stages = [_simplified(stage) for stage in stages]
    title = " + ".join(stages)
    amounts = (_amount_of_phrase(phrase) for stage in stages for phrase in _BETWEEN_PHRASES.split(stage))
    parts = [amount for amount in amounts if amount is not None]
    if not parts:
        return UNKNOWN
    together = sum(parts, Amount())
    if repeat := _REPEAT_ALL.search(title):
        return together.times(min(int(repeat[1]), MOST_REPEATS))
    total = _stated_total(title)
    if total and total.distance_m >= max(part.distance_m for part in parts):
        return total
    if _WARM_UP_OR_COOL_DOWN.search(title):
        # The whole is known only where the warm-up, the work and the cool-down are all measured.
        is_complete = len(parts) > 2 and all(parts)
        return replace(together, at_least=not is_complete)
    if len(stages) == 1 and _contains(parts[0], parts[1:]):
        return parts[0]  # "15k, 3x3k at half pace": the rest describes what is inside it
    return together


def _simplified(stage: str) -> str:
    """Writes times in minutes, and drops the paces and speeds, which only look like amounts."""
    stage = _HOURS_AND_MINUTES.sub(_as_minutes, stage)
    stage = _NOT_AN_AMOUNT.sub(" ", stage)
    return _TIME_RANGE.sub(r"\1-", stage)


def _as_minutes(match: re.Match[str]) -> str:
    hours = int(match[1])
    minutes = int(match[2] or match[3] or match[4])
    return f"{hours * 60 + minutes} min"


def _amount_of_phrase(phrase: str) -> Amount | None:
    """Returns None for a phrase that adds nothing, such as a remark or a few strides."""
    quantities = [match for match in QUANTITY.finditer(phrase) if amount_once(match)]
    if not quantities:
        has_a_number = _NUMBER_WITHOUT_UNIT.search(_REPEAT_ALL.sub("", phrase))
        return UNKNOWN if has_a_number else None
    first = quantities[0]
    repeats = int(first["repeats"] or first["repeats_after"] or 0)
    if not repeats:
        return replace(_main_amount(phrase, quantities), at_least=_leaves_something_out(phrase, first))
    if repeats > MOST_REPEATS:
        return UNKNOWN
    if STRIDES.search(phrase):
        return None
    one_round = [amount_once(match) for match in quantities if match is first or not match["repeats"]]
    return replace(sum(one_round, Amount()).times(repeats), at_least=True)


def _main_amount(phrase: str, quantities: Sequence[re.Match[str]]) -> Amount:
    first = amount_once(quantities[0])
    if len(quantities) == 1 or first.distance_m >= SHORTEST_RESTATED_M:
        return first
    if _ONLY_A_PART.search(phrase, quantities[0].end(), quantities[1].start()):
        return first  # "50 min with 3 km fast"
    # "50 min (10 km)" states one amount twice, and the distance is the one that the rules need.
    second = amount_once(quantities[1])
    return second if second.distance_m >= SHORTEST_RESTATED_M else first


def _leaves_something_out(phrase: str, quantity: re.Match[str]) -> bool:
    """More is run than "last 5 km fast", "reps of 1 km" or "5k threshold (3' jog)" states."""
    return bool(
        _ONLY_A_PART.search(phrase, 0, quantity.start())
        or _REPS.search(phrase, 0, quantity.start())
        or _RECOVERY.search(phrase, quantity.end())
    )


def _stated_total(title: str) -> Amount | None:
    closing = _CLOSING_TOTAL.search(title)
    if closing is None:
        return None
    quantity = QUANTITY.fullmatch(closing[1])
    return amount_once(quantity) if quantity else None


def _contains(whole: Amount, parts: Sequence[Amount]) -> bool:
    if not whole or whole.at_least:
        return False
    inside = sum(parts, Amount())
    if whole.distance_m:
        return inside.distance_m < whole.distance_m
    return inside.timed_s < whole.timed_s

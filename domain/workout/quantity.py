"""Reads one quantity in a title: a number or a range with its unit, such as "8-10 km" or "6x800m"."""

import re

from stridewatch.domain.core.units import MILE_M, Units
from stridewatch.domain.workout.amount import Amount

# People write "m" for metres, minutes and miles, so its number has to decide.
M_IS_METRES_FROM = 200
M_IS_METRES_IN_REPEATS_FROM = 50
M_IS_MINUTES_FROM = 10  # a lone "4 m" may as well be miles

_METRES_PER_UNIT = {
    r"km|kms|k|kilomet(?:er|re)s?": 1000.0,
    r"mi|miles?": MILE_M,
    r"mtrs?|mts?|met(?:er|re)s?": 1.0,
}
_SECONDS_PER_UNIT = {
    r"h|hrs?|hours?|horas?|std|stunden?": 3600.0,
    r"mins?|minut(?:e|es|en|os)|'(?!')": 60.0,
    r"s|secs?|seconds?|\"|''": 1.0,
}
_UNIT = "|".join([*_METRES_PER_UNIT, *_SECONDS_PER_UNIT, "m"])
_WITH_THOUSANDS = r"\d{1,3}(?:,\d{3})+"  # "1,600"
_NUMBER = rf"{_WITH_THOUSANDS}|\d+(?:[.,]\d*)?|\.\d+"  # also "8", "7,5" and ".5"
_TO = r" ?(?:-|to) ?"

QUANTITY = re.compile(
    r"(?<![\w.:])"
    r"(?:(?P<repeats>\d+) ?x ?\(? ?)?"  # "6 x "
    rf"(?P<low>{_NUMBER})(?:{_TO}(?P<high>{_NUMBER}))?"  # "800", "8-10"
    rf"[ -]?(?P<unit>{_UNIT})(?![a-z])"
    r"(?: ?x ?(?P<repeats_after>\d+)(?![\d.,]| ?[a-z]))?"  # the " x 6" of "800m x 6"
)

_COUNTED = f"{_UNIT}|x|bpm|strides|hills|reps|laps"
# It matches the "8" of "8 easy", but nothing in "zone 2", "4:30", "80%" or "6 strides".
_BARE_NUMBER = re.compile(
    r"(?<![\w.,:@/#-])(?<!x )(?<!@ )(?<!zone )(?<!rpe )"
    rf"(?:{_NUMBER})(?:{_TO}(?:{_NUMBER}))?"
    rf"(?![\w:%/]|[.,]\d|{_TO}\d| ?-? ?(?:{_COUNTED})(?![a-z]))"
)


def amount_once(quantity: re.Match[str]) -> Amount:
    """Measures a match of `QUANTITY` without its repeats. A range counts at its midpoint."""
    low = _number(quantity["low"])
    high = _number(quantity["high"]) if quantity["high"] else low
    if high < low:
        low = high  # not a range: "week 12 - 8 km"
    middle = (low + high) / 2
    unit = quantity["unit"]
    if unit == "m":
        return _metres_or_minutes(middle, repeated=bool(quantity["repeats"] or quantity["repeats_after"]))
    for pattern, metres in _METRES_PER_UNIT.items():
        if re.fullmatch(pattern, unit):
            return Amount(distance_m=middle * metres, spread_m=(high - middle) * metres)
    seconds = next(seconds for pattern, seconds in _SECONDS_PER_UNIT.items() if re.fullmatch(pattern, unit))
    return Amount(timed_s=middle * seconds)


def with_unit(stage: str, unit: Units) -> str:
    """Turns "8 easy" into "8 km easy". A stage that already states its amount with a unit is left alone."""
    if any(not match["repeats"] and amount_once(match).distance_m for match in QUANTITY.finditer(stage)):
        return stage
    bare = _BARE_NUMBER.search(stage)
    stated = QUANTITY.search(stage)
    if bare is None or (stated and stated.start() < bare.end()):
        return stage
    return f"{stage[: bare.end()]} {unit}{stage[bare.end() :]}"


def _metres_or_minutes(value: float, repeated: bool) -> Amount:
    metres_from = M_IS_METRES_IN_REPEATS_FROM if repeated else M_IS_METRES_FROM
    if value >= metres_from:
        return Amount(distance_m=value)
    if repeated or value >= M_IS_MINUTES_FROM:
        return Amount(timed_s=value * 60)
    return Amount()


def _number(text: str) -> float:
    if re.fullmatch(_WITH_THOUSANDS, text):
        return float(text.replace(",", ""))
    return float(text.replace(",", "."))

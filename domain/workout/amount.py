"""How much running a title asks for. What is unclear is left unmeasured, never guessed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from stridewatch.domain.core.units import FOOT_M, MILE_M, Units
from stridewatch.domain.workout.kind import STRIDES, words


@dataclass(frozen=True, slots=True)
class Amount:
    distance_m: float = 0  # the part given as distance
    timed_s: float = 0  # the part given only as time
    at_least: bool = False  # more is run than was stated
    spread_m: float = 0  # half the width of a range such as "8-10 km"

    def __bool__(self) -> bool:
        return bool(self.distance_m or self.timed_s)

    def __add__(self, other: "Amount") -> "Amount":
        return Amount(
            self.distance_m + other.distance_m,
            self.timed_s + other.timed_s,
            self.at_least or other.at_least,
            self.spread_m + other.spread_m,
        )

    def times(self, repeats: float) -> "Amount":
        return Amount(self.distance_m * repeats, self.timed_s * repeats, self.at_least, self.spread_m * repeats)

    @property
    def whole_distance_m(self) -> float | None:
        return self.distance_m if self.distance_m and not self.timed_s and not self.at_least else None


UNKNOWN = Amount(at_least=True)

_NUMBER = r"\d{1,3}(?:,\d{3})+|\d+(?:[.,]\d*)?|\.\d+"
_METRES = {
    r"km|kms|k|kilomet(?:er|re)s?": 1000.0,
    r"mi|miles?": MILE_M,
    r"mtrs?|mts?|met(?:er|re)s?": 1.0,
}
_SECONDS = {
    r"h|hrs?|hours?|horas?|std|stunden?": 3600.0,
    r"mins?|minut(?:e|es|en|os)|'(?!')": 60.0,
    r"s|secs?|seconds?|\"|''": 1.0,
}
_QUANTITY = re.compile(
    rf"(?<![\w.:])(?:(?P<repeats>\d+) ?x ?\(? ?)?(?P<low>{_NUMBER})(?: ?(?:-|to) ?(?P<high>{_NUMBER}))?[ -]?"
    rf"(?P<unit>{'|'.join([*_METRES, *_SECONDS])}|m)(?![a-z])(?: ?x ?(?P<repeats_after>\d+)(?![\d.,]| ?[a-z]))?"
)
_HOURS_AND_MINUTES = re.compile(
    r"(?<![\w.,])(\d+)(?: ?h(?:rs?|ours?)? ?(\d\d?) ?(?:mins?|m|')|h(\d\d)|:(\d\d) ?h)(?!\w)"
)
_HEIGHT = r"\d{1,2}[,. ]\d{3}|\d+(?:\.\d)?k|\d+"
_UP = r"d\+|(?:of )?(?:vert|climb|gain|ascent|elev|desnivel)[a-z]*"
CLIMB = re.compile(
    rf"(?<![\w.,])(?P<feet>{_HEIGHT}) ?(?:ft|feet)\b(?: ?(?:{_UP}))?"
    rf"|(?<![\w.,])(?P<metres>{_HEIGHT}) ?(?:m ?(?:{_UP}|\+(?! ?\w))|d\+|hm\b|hohenmeter)"
    rf"|(?:\b(?:{_UP}):? ?|(?<![\w)])\+)(?P<after>{_HEIGHT}) ?(?:m\b|(?P<after_feet>ft|feet))(?: ?(?:{_UP}))?"
)
_COUNTED = "|".join([*_METRES, *_SECONDS, "m|x|bpm|strides|hills|reps|laps"])
_BARE_NUMBER = re.compile(
    rf"(?<![\w.,:@/#-])(?<!x )(?<!@ )(?<!zone )(?<!rpe )(?:{_NUMBER})(?: ?(?:-|to) ?(?:{_NUMBER}))?"
    rf"(?![\w:%/]|[.,]\d| ?(?:-|to) ?\d| ?-? ?(?:{_COUNTED})(?![a-z]))"
)
_TIME_RANGE = re.compile(r"(\d+) ?min ?- ?(?=\d+ ?min)")
_NOT_AN_AMOUNT = re.compile(
    r"\d+:\d\d(?: ?- ?\d+:\d\d)? ?(?:min)? ?(?:/|per) ?(?:km|k|mi|mile)\b"  # a pace
    r"|(?:@|\bat\b) ?(?:\d+ ?k ?[-/] ?)?\d+ ?k\b(?: (?:race )?(?:pace|effort))?"  # a race as a pace
    r"|(?:\d+ ?k ?[-/] ?)?\d+k (?:race pace|pace|effort)\b"
    r"|[\d,.]+ ?(?:km/h|kph|mph)"
    r"|(?<=mp) ?[-+] ?\d+ ?s\b"  # so many seconds off marathon pace
)
_WARM_UP_OR_COOL_DOWN = words(r"warm[- ]?up|cool[- ]?down|wu|cd|einlaufen|auslaufen|(?:des)?aquecimento|calentamiento")
_ONLY_A_PART = words(r"last|first|final|middle|with|w/|incl\w*|davon|letzten?|ultimos|com|con|avec")
_REPS = words(r"reps|repeats")
_RECOVERY = re.compile(r"\(\d+ ?(?:'|s|min)[a-z ]*\)")  # as in "5k threshold (3' jog)"
_REPEAT_ALL = re.compile(r"repeat (\d+) ?(?:times|x)")
_TOTAL = re.compile(r"\((?:total:? )?([^()+x@]*?\d ?(?:km|k|mi|miles))(?: total)?\)\W*$")
_BETWEEN_PHRASES = re.compile(r"(?:;|(?<!\d),|,(?!\d)|\bthen\b)(?![^(]*\))")
MOST_REPEATS = 100


def amount_of(stages: Sequence[str]) -> Amount:
    """The running in a title, given as the stages that its plus signs separate."""
    stages = [_NOT_AN_AMOUNT.sub(" ", _HOURS_AND_MINUTES.sub(_as_minutes, stage)) for stage in stages]
    stages = [_TIME_RANGE.sub(r"\1-", stage) for stage in stages]
    title = " + ".join(stages)
    phrases = [phrase for stage in stages for phrase in _BETWEEN_PHRASES.split(stage)]
    parts = [part for phrase in phrases if (part := _phrase(phrase)) is not None]
    if not parts:
        return UNKNOWN
    if repeat := _REPEAT_ALL.search(title):
        return sum(parts, Amount()).times(min(int(repeat[1]), MOST_REPEATS))
    if (total := _stated_total(title)) and total.distance_m >= max(part.distance_m for part in parts):
        return total
    framed = bool(_WARM_UP_OR_COOL_DOWN.search(title))
    first = parts[0]
    if len(stages) == 1 and not framed and first and not first.at_least and _has_room_for(first, parts[1:]):
        return first  # "15k, 3x3k at half pace": the rest describes what is inside it
    together = sum(parts, Amount())
    if framed and len(parts) > 2 and all(parts):
        return replace(together, at_least=False)
    return replace(together, at_least=True) if framed else together


def climb_of(title: str) -> float | None:
    if (match := CLIMB.search(title)) is None:
        return None
    written = match["feet"] or match["metres"] or match["after"]
    height = 1000 * float(written[:-1]) if written.endswith("k") else float(re.sub(r"\D", "", written))
    return height * FOOT_M if match["feet"] or match["after_feet"] else height


def with_unit(stage: str, unit: Units) -> str:
    """ "8 easy" as "8 km easy". A stage that states any amount with its unit is left alone."""
    if any(not match["repeats"] and _single(match).distance_m for match in _QUANTITY.finditer(stage)):
        return stage
    bare, stated = _BARE_NUMBER.search(stage), _QUANTITY.search(stage)
    if bare is None or (stated and stated.start() < bare.end()):
        return stage
    return f"{stage[: bare.end()]} {unit}{stage[bare.end() :]}"


def _phrase(phrase: str) -> Amount | None:
    """None for a phrase that adds nothing, such as a remark or a few strides."""
    quantities = [match for match in _QUANTITY.finditer(phrase) if _single(match)]
    if not quantities:
        return UNKNOWN if re.search(r"(?<![\w.:-])\d+(?: ?x|(?![\w.:%-]))", _REPEAT_ALL.sub("", phrase)) else None
    first = quantities[0]
    repeats = int(first["repeats"] or first["repeats_after"] or 0)
    if repeats > MOST_REPEATS:
        return UNKNOWN
    if repeats:
        if STRIDES.search(phrase):
            return None
        one_round = sum((_single(match) for match in quantities if not match["repeats"] or match is first), Amount())
        return replace(one_round.times(repeats), at_least=True)
    # "50 min (10 km)" states one amount twice, and the distance is the one that the rules need.
    stated = next((amount for amount in map(_single, quantities[:2]) if amount.distance_m >= 1000), _single(first))
    if len(quantities) > 1 and _ONLY_A_PART.search(phrase, first.end(), quantities[1].start()):
        stated = _single(first)
    only_a_part = _ONLY_A_PART.search(phrase, 0, first.start()) or _REPS.search(phrase, 0, first.start())
    return replace(stated, at_least=bool(only_a_part or _RECOVERY.search(phrase, first.end())))


def _single(quantity: re.Match[str]) -> Amount:
    low = _number(quantity["low"])
    high = _number(quantity["high"]) if quantity["high"] else low
    if high < low:
        low = high  # not a range: "week 12 - 8 km"
    middle, unit = (low + high) / 2, quantity["unit"]
    if unit == "m":
        return _metres_or_minutes(middle, repeated=bool(quantity["repeats"] or quantity["repeats_after"]))
    for pattern, metres in _METRES.items():
        if re.fullmatch(pattern, unit):
            return Amount(distance_m=middle * metres, spread_m=(high - middle) * metres)
    return next(Amount(timed_s=middle * s) for pattern, s in _SECONDS.items() if re.fullmatch(pattern, unit))


def _metres_or_minutes(value: float, repeated: bool) -> Amount:
    if value >= (50 if repeated else 200):
        return Amount(distance_m=value)
    # A lone "4 m" may as well be miles.
    return Amount(timed_s=value * 60) if repeated or value >= 10 else Amount()


def _number(text: str) -> float:
    grouped = re.fullmatch(r"\d{1,3}(?:,\d{3})+", text)
    return float(text.replace(",", "" if grouped else "."))


def _as_minutes(match: re.Match[str]) -> str:
    return f"{int(match[1]) * 60 + int(match[2] or match[3] or match[4])} min"


def _stated_total(title: str) -> Amount | None:
    closing = _TOTAL.search(title)
    quantity = closing and _QUANTITY.fullmatch(closing[1])
    return _single(quantity) if quantity else None


def _has_room_for(whole: Amount, parts: Sequence[Amount]) -> bool:
    inside = sum(parts, Amount())
    return inside.distance_m < whole.distance_m if whole.distance_m else inside.timed_s < whole.timed_s

"""Finds the figures of a text: lengths, counts, targets and climbs. The name of a pace is never a length."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from stridewatch.domain.core.units import FOOT_M, MILE_M
from stridewatch.domain.training.target import Band, Pace, Scale, Split
from stridewatch.domain.workout.shorthand.vocabulary import Cue

Span = tuple[int, int]

MOST_REPEATS = 100
PARKRUN_KM = 5
LARGEST_NUMBER = 1e9  # it is beyond every limit on a workout, and still finite
WIDEST_RANGE = 2  # "2 km - 10 km" is two lengths, whereas "8 km - 10 km" is a range


class Unit(Enum):
    KM = auto()
    MILE = auto()
    METRE = auto()
    SECOND = auto()  # every time is held in seconds
    M = auto()  # metres, minutes or miles
    CAPITAL_M = auto()
    CLOCK = auto()  # "1:30" is held as 90, which may be seconds or minutes
    NONE = auto()


@dataclass(frozen=True, slots=True)
class Figure:
    """A figure may be a length. A single number is both of its ends."""

    low: float
    high: float
    unit: Unit
    span: Span  # of its numbers, and of a time's unit too
    counts_something: bool = False  # a word that we do not know follows it, as in "2 gels"
    is_spelt_out: bool = False  # in words, as in "half a mile"
    is_in_doubt: bool = False  # it stands among words that we do not know, and may be no step at all


@dataclass(frozen=True, slots=True)
class Count:
    times: int  # 0: too many to be meant
    comes_after: bool  # "800m x 6", and not "6 x 800m"


@dataclass(frozen=True, slots=True)
class Climb:
    metres: float
    unit_m: float
    span: Span  # of its number


class Nothing(Enum):
    """These figures say nothing of the workout, such as a date or the number of its week."""

    NOTHING = auto()


Found = tuple[Figure, ...] | Count | Climb | Band | Split | Pace | Cue | Nothing

_NUMBER = r"\d{1,3}(?:,\d{3})+|\d+(?:\.\d*|,\d+)?|\.\d+"  # "1,600", "7,5", "6." and ".5"
_TO = r" ?(?:-|to|or|bis|a) ?"
_RANGE = rf"(?P<low>{_NUMBER})(?:{_TO}(?P<high>{_NUMBER}))?"
_END = r"(?![a-z])"
_UNITS = {
    r"kms?|k|kilomet(?:er|re|ro)s?": (Unit.KM, 1),
    r"mi|milers?|miles?|millas?|meilen": (Unit.MILE, 1),
    r"mtrs?|mts?|met(?:er|re|ro)s?": (Unit.METRE, 1),
    r"h|hrs?|hours?|horas?|std|stunden?|heures?": (Unit.SECOND, 3600),
    r"mins?|mn|minut(?:e|es|en|os)|'(?!')": (Unit.SECOND, 60),
    r"s|secs?|se[gk]|seconds?|sekunden|segundos|\"|''": (Unit.SECOND, 1),
    r"(?-i:M)": (Unit.CAPITAL_M, 1),
    r"m": (Unit.M, 1),
}
_UNIT = rf"(?:{'|'.join(_UNITS)})(?:{_END}|(?=x ?\d))"
_MINUTES = r"(?:mins?|minutes?|m|')"
_CLOCK = r"\d\d?:[0-5]\d"
_CLOCKS = rf"(?P<low>{_CLOCK})(?:(?:/\w+)?{_TO}(?P<high>{_CLOCK}))?"
_PACES = rf"(?:0?0:)?(?P<low>{_CLOCK})(?:(?:/\w+)?(?:{_TO}| and )(?:0?0:)?(?P<high>{_CLOCK}))?"
_PER = r" ?(?:min(?:ute)?s?|m)? ?(?:/|per|pro) ?(?:(?P<km>km|k)|mile|mi)\b"
_AT = r"(?:@|at\b|pace\b|in\b|between\b):? ?~?"
_AFTER_A_DISTANCE = r"(?:(?<=00 )|(?<=0m )|(?<=0 m )|(?<=00s ))"
_SECONDS_OF_A_SPLIT = (
    r"(?: ?(?:s|secs?|seconds|\"|'')(?![a-z]| ?(?:rest|rec|jog|walk|off|float|pause))|(?= ?(?:$|[,;+)(]|w/|with)))"
)
_RACE = r"(?:3|5|8|10|15) ?km?"
_RACES = (
    rf"(?:(?:(?:3|5|10) ?(?:km?)?|hmp?|mp) ?(?:[-/]|to) ?){{0,3}}(?P<race>{_RACE}|1 ?mile|10 ?mile|1500 ?m?|3000 ?m?)"
)
_HEIGHT = r"(?P<height>\d{1,2}[,. ]\d{3}|\d+(?:\.\d)?k|\d+)"  # "1,200", "1.2k", "600"
_LOWER_HEIGHT = r"(?P<lower>(?:\d{1,2},\d{3}|\d{3,5})-)?"  # of a range, whose top counts
_UP = r"(?:d\+|(?:of )?(?:vert|climb|gain|ascent|elev|desnivel)[a-z]*)"
_MONTH = r"(?:jan|feb|mar(?!a)|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"


def number(text: str) -> float:
    has_thousands = re.fullmatch(r"\d{1,3}(?:,\d{3})+", text)
    return min(LARGEST_NUMBER, float(text.replace(",", "" if has_thousands else ".")))


def _unit(text: str | None) -> tuple[Unit, int]:
    if not text:
        return Unit.NONE, 1
    return next(unit for pattern, unit in _UNITS.items() if re.fullmatch(pattern, text, re.IGNORECASE))


def _ends(match: re.Match[str], read: Callable[[str], float] = number) -> tuple[float, float]:
    return read(match["low"]), read(match["high"] or match["low"])


def clock_s(text: str) -> int:
    minutes, seconds = text.split(":")
    return 60 * int(minutes) + int(seconds)


def _length(match: re.Match[str]) -> Found | None:
    low, high = _ends(match)
    if high < low or (match.groupdict().get("again") and high > WIDEST_RANGE * low):
        return None
    unit, factor = _unit(match["unit"])
    end = match.end() if unit is Unit.SECOND else max(match.end("low"), match.end("high"))
    return (Figure(low * factor, high * factor, unit, (match.start(), end)),)


def _ladder(match: re.Match[str]) -> Found:
    unit, factor = _unit(match["unit"])
    rungs = [number(rung) * factor for rung in re.findall(r"\d+(?:\.\d+)?", match["rungs"])]
    return tuple(Figure(rung, rung, unit, match.span()) for rung in rungs)


def _time(*seconds_per_part: int) -> Callable[[re.Match[str]], Found]:
    def read(match: re.Match[str]) -> Found:
        parts = [number(part) for part in match.groups() if part]
        seconds = sum(part * each for part, each in zip(parts, seconds_per_part, strict=False))
        return (Figure(seconds, seconds, Unit.SECOND, match.span()),)

    return read


def _hours_range(match: re.Match[str]) -> Found:
    low, high = (3600 * number(match[hours]) + 60 * int(match[hours + 1] or 0) for hours in (1, 3))
    return (Figure(min(low, high), max(low, high), Unit.SECOND, match.span()),)


def _minutes_to_hours(match: re.Match[str]) -> Found | None:
    low, high = 60 * number(match["low"]), 60 * clock_s(match["high"])
    return (Figure(low, high, Unit.SECOND, match.span()),) if low < high <= WIDEST_RANGE * low else None


def _fraction(match: re.Match[str]) -> Found:
    unit, factor = _unit(match["unit"])
    value = factor * (int(match["whole"] or 0) + int(match["over"]) / int(match["under"]))
    return (Figure(value, value, unit, (match.start(), match.end("under"))),)


def _clock_figure(match: re.Match[str]) -> Found:
    low, high = sorted(_ends(match, clock_s))
    if match["unit"]:
        factor = 60 if match["unit"][0] in "hH" else 1
        return (Figure(low * factor, high * factor, Unit.SECOND, match.span()),)
    return (Figure(low, high, Unit.CLOCK, match.span()),)


def _count(comes_after: bool) -> Callable[[re.Match[str]], Found]:
    def read(match: re.Match[str]) -> Found:
        times = int(sum(_ends(match)) / 2)
        return Count(times if times <= MOST_REPEATS else 0, comes_after)

    return read


def _pace(match: re.Match[str]) -> Found:
    per_km = 1 if match["km"] else 1000 / MILE_M
    low, high = sorted(_ends(match, clock_s))
    return Band(Scale.S_PER_KM, round(low * per_km, 1), round(high * per_km, 1))


def _split(read: Callable[[str], float]) -> Callable[[re.Match[str]], Found]:
    return lambda match: Split(*sorted(_ends(match, read)))


def _band(scale: Scale) -> Callable[[re.Match[str]], Found]:
    return lambda match: Band(scale, *sorted(_ends(match)))


def _race_pace(match: re.Match[str]) -> Found:
    race = match["race"].lower().replace(" ", "")
    if race == "10mile":
        return Pace.THRESHOLD
    if race in ("1mile", "1500", "1500m"):
        return Pace.REPETITION
    if race.startswith("3"):
        return Pace.INTERVAL
    return Pace.FIVE_K if race.startswith("5") else Pace.TEN_K


def _climb(match: re.Match[str]) -> Found:
    written = match["height"].lower()
    height = 1000 * number(written[:-1]) if written.endswith("k") else number(re.sub(r"\D", "", written))
    unit_m = FOOT_M if match.groupdict().get("feet") else 1
    start = match.start("lower" if match.groupdict().get("lower") else "height")
    return Climb(height * unit_m, unit_m, (start, match.end("height")))


def _named_length(length: float, unit: Unit) -> Callable[[re.Match[str]], Found]:
    return lambda match: (Figure(length, length, unit, match.span(), is_spelt_out=True),)


def _parkrun(match: re.Match[str]) -> Found:
    is_stated_too = re.search(r"(?<![\d.])(?:5 ?k|3\.1 ?m)", match.string, re.IGNORECASE)
    return Cue.RUN if is_stated_too else _named_length(PARKRUN_KM, Unit.KM)(match)


def _laps(match: re.Match[str]) -> Found:
    unit, factor = _unit(match["unit"])
    return _named_length(int(match["laps"]) * number(match["low"]) * factor, unit)(match)


def _always(found: Found) -> Callable[[re.Match[str]], Found]:
    return lambda _: found


_ZONES = r"(?:z|zone ?|zona ?)(?P<low>[1-7])(?: ?[-/] ?(?:z|zone ?)?(?P<high>[1-7]))?(?![\d.,]\d)"
_COUNT = r"(?P<low>\d{1,4})(?: ?- ?(?P<high>\d\d?))?"
_NOTHING = _always(Nothing.NOTHING)

LENGTHS: list[tuple[str, Callable[[re.Match[str]], Found | None]]] = [
    (rf"{_RANGE}(?:[ -]?(?P<unit>{_UNIT}))?", _length),
    (rf"(?P<low>{_NUMBER})(?P<high>)(?P<unit>)", _length),
]
# The first pattern that matches at a place, and whose reader does not return None, wins.
PATTERNS: list[tuple[str, Callable[[re.Match[str]], Found | None]]] = [
    (r"(?:w|wk|week|woche|semana|q|day|tag|dia|#) ?\d+\b(?![.,]?\d| ?(?:x|km?|mi|min|m|s)\b)(?: ?[-:])?", _NOTHING),
    (
        rf"{_MONTH} \d\d?(?:-\d\d?)?\b(?! ?{_UNIT})|\d\d?(?:st|nd|rd|th)\b|\d\d? {_MONTH}|20[2-9]\d\b(?! ?{_UNIT})",
        _NOTHING,
    ),
    (r"\d\d?(?:[:.]\d\d)? ?[ap]m\b|(?:every|each|alle|cada) ~?[\d.-]+ ?[a-z']+", _NOTHING),
    (rf"{_RANGE} ?(?:km/h|kph|mph|spm|rpm|°[cf]?|k?cal|g|ml|oz|% (?:incline|grade|gradient)){_END}", _NOTHING),
    (
        rf"(?:(?<=mp)|(?<=mp )|(?<=pace)|(?<=pace ))[-+] ?{_RANGE} ?(?:s|secs?|seconds)\b(?: ?/ ?\w+)?(?! ?(?:[a-z]{{3}}|@))",
        _NOTHING,
    ),
    (rf"{_RANGE} ?(?:s|secs?|seconds?|min)(?: ?/ ?\w+| per \w+)? (?=slower|faster|quicker)", _NOTHING),
    (rf"{_LOWER_HEIGHT}{_HEIGHT} ?(?P<feet>ft|feet)\b(?: ?{_UP})?", _climb),
    (rf"(?=\d\d?,?\d{{3}}'|[3-9]\d\d' ?{_UP}){_HEIGHT}(?P<feet>')(?!')(?: ?{_UP})?", _climb),  # too many to be minutes
    (rf"{_LOWER_HEIGHT}{_HEIGHT} ?(?:m ?(?:{_UP}|\+(?! ?\w))|d\+|hm\b(?! pace)|hohenmeter)", _climb),
    (rf"(?:{_UP}:? ?|(?<![\w)])\+(?=\d[\d,. ]?\d)){_HEIGHT} ?(?:m\b|(?P<feet>ft|feet))(?: ?{_UP})?", _climb),
    (rf"{_HEIGHT} (?:of )?vert\b", _NOTHING),  # no length, and it may be feet or metres
    (rf"(?:{_AT})?{_PACES}{_PER}", _pace),
    (rf"{_AT}{_PACES}(?![:\d]| ?(?:h|[ap]m\b))", _split(clock_s)),
    (rf"{_CLOCKS} ?pace\b", _split(clock_s)),
    (rf"{_AT}{_PACES}(?::\d\d)?(?! ?h)", _NOTHING),  # a goal, or a time of day
    (
        rf"{_AFTER_A_DISTANCE}(?:@|at|in) ?(?P<low>\d{{2,3}})(?:-(?P<high>\d{{2,3}}))?{_SECONDS_OF_A_SPLIT}",
        _split(number),
    ),
    # Alone in a cell, "10 km pace" is a run of that length at race pace.
    (rf"^(?=(?:{_NUMBER}) ?(?:km|mi|miles?) pace\W*$){_RANGE} ?(?P<unit>{_UNIT})", _length),
    (r"(?:(?<=\dkm )|(?<=\dmi )|(?<= km )|(?<= mi )|(?<=mile )|(?<=miles ))pace\W*$", _always(Pace.RACE)),
    (rf"{_RACES}[- ](?:race[- ]|goal )?(?:pace|effort|rp|tempo(?=\W*$)(?<=-tempo))\b", _race_pace),
    (rf"(?:@|at\b|ritmo(?: de)?|allure) ?(?:goal |current )?{_RACES}(?:[- ](?:race )?(?:pace|effort))?\b", _race_pace),
    (rf"{_ZONES} hr\b", _band(Scale.HEART_ZONE)),
    (rf"{_ZONES} power\b", _band(Scale.POWER_ZONE)),
    (_ZONES, _band(Scale.PACE_ZONE)),
    (rf"(?:rpe|effort)[ :]*{_RANGE}(?: ?/ ?10)?", _band(Scale.EFFORT)),
    (rf"{_RANGE} ?/ ?10\b(?! ?(?:{_UNIT}|/))", _band(Scale.EFFORT)),
    (rf"(?:hr ?)?[<>]? ?{_RANGE} ?bpm\b", _band(Scale.BPM)),
    (rf"hr[ :]*(?:[<>]|under|below)? ?{_RANGE}(?! ?[%\d-])", _band(Scale.BPM)),
    (rf"{_RANGE} ?% ?lthr\b", _band(Scale.THRESHOLD_HEART_PCT)),
    (rf"{_RANGE} ?% ?(?:of )?(?:max ?)?(?:hr|mhr|fcm)(?: ?max)?\b", _band(Scale.HEART_PCT)),
    (rf"{_RANGE} ?% ?pace\b", _band(Scale.PACE_PCT)),
    (rf"{_RANGE} ?%", _NOTHING),
    (r"\d{2,3}(?: ?- ?\d{2,3})? ?w(?:atts?)?\b(?![/.])", _always(Cue.CYCLING_TARGET)),
    (rf"(?:repeat|repetir|repetez?):? (?:x ?)?{_COUNT}(?: ?(?:times|x|veces|vezes|fois)\b)?", _count(comes_after=True)),
    (
        rf"{_COUNT} ?(?:x(?![a-z])|(?:sets?|rounds?|reps|repeats|intervals|series) (?:of|de|x)\b|(?:times|mal|veces|vezes|fois)(?= \d))",
        _count(comes_after=False),
    ),
    (rf"{_COUNT} (?:times|rounds|sets|reps|repeats|mal|veces|vezes|fois)\b", _count(comes_after=True)),
    (rf"(?P<laps>\d\d?) (?:laps?|loops?) of (?:the |a )?(?P<low>{_NUMBER}) ?(?P<unit>{_UNIT})", _laps),
    (rf"{_COUNT} (?=strides|hill|sprints|steigerung|rectas|pick-?ups)", _count(comes_after=False)),
    (rf"x ?{_COUNT}(?![\d.,]\d|\d| ?{_UNIT})", _count(comes_after=True)),
    (rf"(?P<rungs>\d+(?:[-/]\d+){{2,20}}) ?(?P<unit>{_UNIT})?", _ladder),
    (rf"(?P<rungs>(?:[\d.]+(?P<unit>{_UNIT})-)(?:[\d.]+(?P=unit)-){{1,20}}[\d.]+(?P=unit)){_END}", _ladder),
    (r"(?P<low>[2-8]00|1[026]00)(?P<high>)'?s\b(?P<unit>)", _length),  # "800s"
    (rf"(?P<low>{_NUMBER})(?P<high>)\+ ?(?P<unit>{_UNIT})", _length),  # "60+ min"
    (r"parkrun", _parkrun),
    (r"half(?: a|-)? ?mile\b", _named_length(0.5, Unit.MILE)),
    (r"quarter[- ]mile\b", _named_length(0.25, Unit.MILE)),
    (r"(?:one |a )mile\b|mile(?= rep| interval)|(?<=x )mile\b", _named_length(1, Unit.MILE)),
    # This is a place on the course, or a split.
    (
        r"(?:km|miles?) \d+(?: ?- ?\d+)?\b(?! ?[a-z:.,]*\d| ?[xkm'%])|in \d\d(?:-\d\d)?\b(?! ?[:a-vx-z'])",
        _NOTHING,
    ),
    (r"1/2 (?=marat)", _always(Cue.HALF_MARATHON)),
    (rf"(?:(?P<whole>\d\d?) )?(?P<over>[13])/(?P<under>[24]) ?(?P<unit>{_UNIT})", _fraction),
    (rf"\d+/\d+\b(?! ?{_UNIT})", _NOTHING),  # a date, or "30/30"
    (rf"(?P<low>\d+) ?min ?- ?(?P<high>{_CLOCK})", _minutes_to_hours),
    (r"(\d+)h(\d\d)? ?- ?(\d+)h(\d\d)?\b", _hours_range),
    (rf"(\d+) ?h(?:rs?|ours?)? ?(\d\d?) ?{_MINUTES}{_END}|(\d+)h(\d\d)\b", _time(3600, 60)),
    (rf"(\d+) ?{_MINUTES} ?(\d\d?) ?(?:s|secs?|\"|''){_END}|(\d\d?)(?:min|m|')([0-5]\d)\b", _time(60, 1)),
    (r"(\d\d?):([0-5]\d):([0-5]\d)", _time(3600, 60, 1)),
    (rf"{_CLOCKS}(?: ?(?P<unit>h|hrs?|hours|mins?)\b)?", _clock_figure),
    (rf"(?P<low>{_NUMBER}) ?(?P<again>{_UNIT}){_TO}(?P<high>{_NUMBER}) ?(?P<unit>(?P=again)){_END}", _length),
    *LENGTHS,
]

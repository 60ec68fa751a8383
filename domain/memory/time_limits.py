"""Reads a limit on the athlete's time from their own words, as in "only 45 minutes on Tuesdays"."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from stridewatch.domain.core.days import SATURDAY, WEEKDAYS

SHORTEST_S = 10 * 60
LONGEST_S = 12 * 3600

_TIME = re.compile(
    r"(?<![\d.:-])(?P<hours>\d{1,2}(?:\.\d+)?) ?(?:h|hrs?|hours?)(?: ?(?P<and>\d{1,2})(?: ?m\w*)?)?\b"
    r"|(?<![\d.:-])(?P<minutes>\d{1,3}) ?(?:m|mins?|minutes?)\b"
    r"|\b(?P<half>half )?(?:an|one) hour(?P<and_a_half> and a half)?\b"
)
_LIMITS = re.compile(
    r"\b(?:only (?:have|got|run|do|manage)|(?:have|got|run|do) only|max\w*|at most|no more than|limit\w*)\b"
)
_OF_THE_PAST = re.compile(r"\b(?:ran|had|did|was|managed|could|last|yesterday)\b")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_WEEKDAY = re.compile(r"\b(mon|tue|wed|thu|fri|sat|sun)(?:s|rs?|(?:|s|nes|rs|ur)days?)?\b")
_FROM_TO = re.compile(rf"{_WEEKDAY.pattern} ?(?:-|to|through) ?{_WEEKDAY.pattern}")
_NAMES = [name.lower() for name in WEEKDAYS]


def sounds_like_a_limit(text: str) -> bool:
    """Words about one day alone, such as "this Tuesday", are not taken for a lasting limit."""
    text = text.lower()
    is_lasting = not re.search(r"\b(?:this|next)\b", text)
    return bool(_LIMITS.search(text) and is_lasting and not _OF_THE_PAST.search(text) and time_limits(text))


def time_limits(text: str) -> dict[int | date, int]:
    """Gives the seconds for each weekday or date. It is empty unless the text has exactly one time."""
    text = text.lower()
    times_s = [_seconds(time) for time in _TIME.finditer(text)]
    if len(times_s) != 1 or not SHORTEST_S <= times_s[0] <= LONGEST_S:
        return {}
    return dict.fromkeys(_days(text), times_s[0])


def _seconds(time: re.Match[str]) -> int:
    if time["minutes"]:
        return 60 * int(time["minutes"])
    if time["hours"]:
        return round(3600 * float(time["hours"]) + 60 * int(time["and"] or 0))
    return 1800 if time["half"] else 5400 if time["and_a_half"] else 3600


def _days(text: str) -> Iterator[int | date]:
    if re.search(r"\bweek ?days?\b|\bduring the week\b", text):
        yield from range(SATURDAY)
    if "weekend" in text:
        yield from (SATURDAY, SATURDAY + 1)
    for first, last in _FROM_TO.findall(text):
        yield from _weekdays_from(_NAMES.index(first), _NAMES.index(last))
    yield from map(_NAMES.index, _WEEKDAY.findall(text))
    for written in _DATE.findall(text):
        with suppress(ValueError):
            yield date.fromisoformat(written)


def _weekdays_from(first: int, last: int) -> list[int]:
    """A range such as "sun-thu" runs on into the next week."""
    days_after = (last - first) % len(WEEKDAYS)
    return [(first + offset) % len(WEEKDAYS) for offset in range(days_after + 1)]

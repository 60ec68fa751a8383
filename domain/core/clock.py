"""Reads a time of day as people type it, and tells a moment that only a wrong clock can have given."""

import re
from datetime import datetime, time, timedelta

from stridewatch.domain.errors import InputError

CLOCK_SLACK = timedelta(hours=1)  # by which sound clocks may differ

# It matches "09:30", "9.30", "9h30", "09:30:00", "9am" and "9:30 pm".
_TIME_OF_DAY = re.compile(
    r"""
    (?P<hour>\d\d?)
    (?: [:.h] (?P<minute>\d\d) (?: :00 )? )?
    [ ]?
    (?P<am_or_pm>[ap]m)?
    """,
    re.VERBOSE,
)


def is_from_the_future(moment: datetime | None, now: datetime) -> bool:
    return moment is not None and moment - now > CLOCK_SLACK


def time_of_day(text: str) -> time:
    clock = _read_clock(text.strip().lower())
    if clock is None:
        raise InputError(f"{text[:30]!r} is not a time of day. Write it as 09:30.")
    return clock


def _read_clock(text: str) -> time | None:
    match = _TIME_OF_DAY.fullmatch(text)
    if match is None:
        return None
    if not match["minute"] and not match["am_or_pm"]:
        return None  # a bare number could be anything
    hour = int(match["hour"])
    if match["am_or_pm"]:
        if hour > 12:
            return None
        hour %= 12
        if match["am_or_pm"] == "pm":
            hour += 12
    try:
        return time(hour, int(match["minute"] or 0))
    except ValueError:
        return None

"""Writes a time since the start as the clocks at the race show it, as far as those are known."""

from datetime import date, datetime, time, timedelta

from stridewatch.domain.core.wording import duration
from stridewatch.domain.race.brief import RaceBrief

TRAIL_STEP_S = 5 * 60  # an arrival there is an estimate, so it is rounded to this

_ANY_DAY = date(2000, 1, 10)  # a time of day needs a date before anything can be added to it


def exactly(time_s: float, brief: RaceBrief) -> str:
    """It has its weekday where that is known and is not the day of the start."""
    time_s = 60 * round(time_s / 60)
    if moment := brief.moment(time_s):
        return f"{moment:%H:%M}" if moment.date() == brief.day else f"{moment:%a %H:%M}"
    return time_of_day_after(brief.setup.start, time_s) if brief.setup.start else duration(time_s)


def about(time_s: float, brief: RaceBrief) -> str:
    return exactly(TRAIL_STEP_S * round(time_s / TRAIL_STEP_S) if brief.is_trail else time_s, brief)


def between(from_s: float, until_s: float, brief: RaceBrief) -> str:
    first, last = about(from_s, brief), about(until_s, brief)
    if first == last:
        return first
    weekday, _, time_of_day = last.partition(" ")
    return f"{first} to {time_of_day if weekday.isalpha() and first.startswith(weekday) else last}"


def time_of_day_after(start: time, seconds: float) -> str:
    """Gives a time such as "14:30", or "02:10 (+1d)" where it falls on another day."""
    moment = datetime.combine(_ANY_DAY, start) + timedelta(minutes=round(seconds / 60))
    days = (moment.date() - _ANY_DAY).days
    return f"{moment:%H:%M} ({days:+}d)" if days else f"{moment:%H:%M}"

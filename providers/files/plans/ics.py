"""Plans in iCalendar files."""

import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, tzinfo
from itertools import islice
from typing import Any
from zoneinfo import ZoneInfo

from dateutil.rrule import rrulestr
from icalendar import Calendar

from stridewatch.domain.core.wording import plain
from stridewatch.domain.errors import InputError

MOST_EVENTS = 5000
MOST_REPEATS = 600


@dataclass(frozen=True, slots=True)
class Entry:
    day: date
    title: str
    description: str


def read_entries(text: str) -> list[Entry]:
    if text.upper().count("BEGIN:") > 3 * MOST_EVENTS:
        raise _too_many()
    try:
        with warnings.catch_warnings(action="ignore"):
            calendars = Calendar.from_ical(_without_trailing_space(text), multiple=True)
            entries = list(islice((entry for calendar in calendars for entry in _entries(calendar)), MOST_EVENTS + 1))
    except InputError:
        raise
    except Exception as error:  # icalendar raises many kinds for a damaged file
        raise InputError(f"It is not a readable calendar ({plain(str(error), 80)}). Export it again.") from None
    if len(entries) > MOST_EVENTS:
        raise _too_many()
    if not calendars:
        raise InputError("The calendar is cut short, before END:VCALENDAR. Export it again.")
    return entries


def _entries(calendar: Any) -> Iterator[Entry]:
    zone = ZoneInfo(str(calendar["X-WR-TIMEZONE"])) if "X-WR-TIMEZONE" in calendar else None
    events = calendar.walk("VEVENT")
    replaced = {(str(e.get("UID")), _day(e["RECURRENCE-ID"].dt, zone)) for e in events if "RECURRENCE-ID" in e}
    for event in events:
        if str(event.get("STATUS", "")).upper() == "CANCELLED":
            continue
        title = str(event.get("SUMMARY", "")).strip()
        if "DTSTART" not in event or any(name in ("DTSTART", "RRULE") for name, _ in event.errors):
            raise InputError(f'The event "{plain(title)}" has no readable start or repeat. Correct it, or remove it.')
        left_out = {day for uid, day in replaced if uid == str(event.get("UID")) and "RECURRENCE-ID" not in event}
        left_out |= set(_listed_days(event, "EXDATE", zone))
        days = dict.fromkeys([*_occurrences(event, title, zone), *_listed_days(event, "RDATE", zone)])
        yield from (Entry(day, title, str(event.get("DESCRIPTION", ""))) for day in days if day not in left_out)


def _occurrences(event: Any, title: str, zone: tzinfo | None) -> list[date]:
    first = _day(event["DTSTART"].dt, zone)
    if "RRULE" not in event:
        return [first]
    rule = event["RRULE"].to_ical().decode()
    # Other rules can take dateutil minutes to search, and no plan needs them.
    is_plain = all(
        re.match(r"FREQ=(DAILY|WEEKLY|MONTHLY)|COUNT|UNTIL|INTERVAL=[1-9]|BYDAY|WKST", part) for part in rule.split(";")
    )
    if not is_plain or not re.search("COUNT|UNTIL", rule):
        raise InputError(
            f'The event "{plain(title)}" repeats without end, or not by days or weeks. Give it an end date.'
        )
    by_day = re.sub(r"(UNTIL=\d{8})[T\dZ]*", r"\1", rule)
    days = [
        moment.date() for moment in islice(rrulestr(by_day, dtstart=datetime.combine(first, time())), MOST_REPEATS + 1)
    ]
    if len(days) > MOST_REPEATS:
        raise InputError(f'The event "{plain(title)}" repeats over {MOST_REPEATS} times, which is the limit.')
    return days


def _listed_days(event: Any, name: str, zone: tzinfo | None) -> list[date]:
    lines = event.get(name, [])
    return [_day(value.dt, zone) for line in (lines if isinstance(lines, list) else [lines]) for value in line.dts]


def _day(start: date, zone: tzinfo | None) -> date:
    if not isinstance(start, datetime):
        return start
    return (start.astimezone(zone) if zone and start.tzname() == "UTC" else start).date()


def _too_many() -> InputError:
    return InputError(f"It has over {MOST_EVENTS:,} events, which is the limit. Export only the training calendar.")


def _without_trailing_space(text: str) -> str:
    """Before a folded line it is part of the value."""
    lines = text.strip().split("\n")
    return "\n".join(
        line if below[:1] in (" ", "\t") else line.rstrip() for line, below in zip(lines, [*lines[1:], ""], strict=True)
    )

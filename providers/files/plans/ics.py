"""Reads the events of an iCalendar file as days with a title, and perhaps a length."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import MAXYEAR, date, datetime, time, timedelta, timezone, tzinfo
from itertools import chain, islice
from typing import Any, TypeGuard
from zoneinfo import ZoneInfo

import recurring_ical_events
from icalendar import Calendar, Event, vRecur

from stridewatch.domain.core.days import WEEKDAYS
from stridewatch.domain.core.wording import plain
from stridewatch.domain.errors import InputError

MOST_EVENTS = 5000
MOST_COMPONENTS = 3 * MOST_EVENTS  # an event may bring alarms
MOST_REPEATS = 600

# Rules with other parts can take minutes to search, and no plan needs them.
_PLAIN_RULE_PART = re.compile(r"FREQ=(DAILY|WEEKLY|MONTHLY)|COUNT|UNTIL|INTERVAL=[1-9]|BYDAY|WKST")
_END_OF_DAY = time(23, 59, 59)


@dataclass(frozen=True, slots=True)
class Entry:
    day: date
    title: str
    description: str
    length_s: float | None  # None: it lasts all day, or has no readable end


def read_entries(text: str) -> list[Entry]:
    """Entries come in the order of the file, with an event's repeats straight after it."""
    if text.upper().count("BEGIN:") > MOST_COMPONENTS:
        raise _too_many()
    try:
        with warnings.catch_warnings(action="ignore"):
            calendars = Calendar.from_ical(_without_trailing_space(text), multiple=True)
            entries = list(islice(chain.from_iterable(map(_entries, calendars)), MOST_EVENTS + 1))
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
    replaced = defaultdict(list)  # by UID, the instances that were moved, edited or cancelled
    for event in events:
        if "RECURRENCE-ID" in event:
            replaced[str(event.get("UID"))].append(event["RECURRENCE-ID"].dt)

    for event in events:
        if str(event.get("STATUS", "")).upper() == "CANCELLED":
            continue
        title = str(event.get("SUMMARY", "")).strip()
        if "DTSTART" not in event or any(name in ("DTSTART", "RRULE") for name, _ in event.errors):
            raise InputError(f'The event "{plain(title)}" has no readable start or repeat. Correct it, or remove it.')
        left_out = _listed(event, "EXDATE")
        if "RECURRENCE-ID" not in event:
            left_out += replaced[str(event.get("UID"))]
        length_s = _length_s(event)
        for day in _days(event, title, left_out, zone):
            yield Entry(day, title, str(event.get("DESCRIPTION", "")), length_s)


def _length_s(event: Any) -> float | None:
    start = event["DTSTART"].dt
    if not isinstance(start, datetime):
        return None
    try:
        length: timedelta = event["DTEND"].dt - start if "DTEND" in event else event["DURATION"].dt
        return length.total_seconds()
    except (KeyError, AttributeError, TypeError, ValueError):
        return None  # a missing or damaged end does not cost the event its day


def _days(event: Any, title: str, left_out: Sequence[date], calendar_zone: tzinfo | None) -> list[date]:
    """Exceptions go by their day, since exports often give them another time of day than the event has."""
    start = event["DTSTART"].dt
    zone = _zone_of(start, calendar_zone)
    days = _repeats(event["RRULE"], start, zone, title) if "RRULE" in event else [_wall_clock(start, zone).date()]
    days += [_wall_clock(added, calendar_zone or zone).date() for added in _listed(event, "RDATE")]
    days_off = {_wall_clock(moment, zone).date() for moment in left_out}
    return [day for day in dict.fromkeys(days) if day not in days_off]


def _repeats(rule: Any, start: date, zone: tzinfo | None, title: str) -> list[date]:
    is_plain = all(_PLAIN_RULE_PART.match(part) for part in rule.to_ical().decode().split(";"))
    if not is_plain or not ("COUNT" in rule or "UNTIL" in rule):
        raise InputError(
            f'The event "{plain(title)}" repeats without end, or not by days or weeks. Give it an end date.'
        )
    first = _wall_clock(start, zone)
    local_rule = vRecur(rule)
    if "UNTIL" in rule:
        local_rule["UNTIL"] = [_last_moment(rule["UNTIL"][0], start, zone)]

    # Each event is expanded alone: of several that share a UID, the library would keep only one.
    series = Event()
    series.add("DTSTART", first)
    series.add("RRULE", local_rule)
    instances = recurring_ical_events.of(series).after(first)
    days = [instance.decoded("DTSTART").date() for instance in islice(instances, MOST_REPEATS + 1)]
    if len(days) > MOST_REPEATS:
        raise InputError(f'The event "{plain(title)}" repeats over {MOST_REPEATS} times, which is the limit.')
    return [day for day in days if _is_on_a_named_weekday(day, rule)]


def _is_on_a_named_weekday(day: date, rule: Any) -> bool:
    """The library counts the start in any case, so a Monday start would add a run to "Tuesdays and Thursdays"."""
    code = WEEKDAYS[day.weekday()][:2].upper()
    return "BYDAY" not in rule or any(named.upper().endswith(code) for named in rule["BYDAY"])


def _last_moment(until: date, start: date, zone: tzinfo | None) -> datetime:
    """UNTIL is an exact moment only where it and the start both have a zone. Otherwise its whole day counts."""
    # Some programs write the year 9999 for "never", and it would overflow in another zone.
    if _has_a_zone(until) and _has_a_zone(start) and until.year < MAXYEAR:
        return _wall_clock(until, zone)
    return datetime.combine(until, _END_OF_DAY)


def _zone_of(start: date, calendar_zone: tzinfo | None) -> tzinfo | None:
    """Returns the zone by whose clock an event repeats."""
    if not _has_a_zone(start):
        return calendar_zone
    if calendar_zone and start.tzname() == "UTC":
        # It is shown in the calendar's zone, but does not follow that zone's summer time.
        return timezone(_wall_clock(start, calendar_zone) - start.replace(tzinfo=None))
    return start.tzinfo


def _wall_clock(moment: date, zone: tzinfo | None) -> datetime:
    """A time in UTC is moved to `zone`. Any other is taken as it is written."""
    if not isinstance(moment, datetime):
        return datetime.combine(moment, time())
    if zone and moment.tzname() == "UTC":
        moment = moment.astimezone(zone)
    return moment.replace(tzinfo=None)


def _has_a_zone(moment: date) -> TypeGuard[datetime]:
    return isinstance(moment, datetime) and moment.tzinfo is not None


def _listed(event: Any, name: str) -> list[date]:
    """A property such as EXDATE may stand on several lines, each with several dates."""
    lines = event.get(name, [])
    if not isinstance(lines, list):
        lines = [lines]
    return [value.dt for line in lines for value in line.dts]


def _too_many() -> InputError:
    return InputError(f"It has over {MOST_EVENTS:,} events, which is the limit. Export only the training calendar.")


def _without_trailing_space(text: str) -> str:
    """Space before a folded line stays, because it is part of the value."""
    lines = text.strip().split("\n")
    trimmed = []
    for line, below in zip(lines, [*lines[1:], ""], strict=True):
        is_folded = below.startswith((" ", "\t"))
        trimmed.append(line if is_folded else line.rstrip())
    return "\n".join(trimmed)

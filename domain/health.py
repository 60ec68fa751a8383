"""What the calendar says about the athlete's health."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from stridewatch.domain.days import Days
from stridewatch.domain.event import ABSENCES, INJURED, SICK, Event
from stridewatch.domain.wording import date_range


class HealthLevel(StrEnum):
    UNKNOWN = "unknown"
    AMBIGUOUS = "ambiguous"


@dataclass(frozen=True, slots=True)
class Health:
    level: HealthLevel
    reason: str | None = None


def absences(events: Iterable[Event], days: Days, unwell: bool = False) -> list[Event]:
    """Marked illness, injury and holidays that touch those days, however long ago they began."""
    categories = (SICK, INJURED) if unwell else ABSENCES
    return [event for event in events if event.category in categories and event.days.overlaps(days)]


def describe_absence(event: Event) -> str:
    # The event's own title stays out: a coach may read our notes.
    return f"marked {ABSENCES[event.category]} {date_range(event.days)}"


def health(events: Iterable[Event], today: date) -> Health:
    unwell = absences(events, Days(today, today), unwell=True)
    if not unwell:
        return Health(HealthLevel.UNKNOWN)
    return Health(HealthLevel.AMBIGUOUS, describe_absence(max(unwell, key=lambda event: event.last_day)))

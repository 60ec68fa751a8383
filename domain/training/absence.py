"""An absence is an illness, an injury or a holiday that is marked on the calendar."""

from collections.abc import Iterable

from stridewatch.domain.core.days import Days
from stridewatch.domain.core.wording import date_range
from stridewatch.domain.training.event import ABSENCES, INJURED, SICK, Event


def absences(events: Iterable[Event], days: Days, unwell: bool = False) -> list[Event]:
    """Returns the absences that touch those days, however long ago they began. `unwell` leaves out holidays."""
    categories = (SICK, INJURED) if unwell else ABSENCES
    return [event for event in events if event.category in categories and event.days.overlaps(days)]


def describe_absence(event: Event) -> str:
    # The event's own title stays out: a coach may read our notes.
    return f"marked {ABSENCES[event.category]} {date_range(event.days)}"

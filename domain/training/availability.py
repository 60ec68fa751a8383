"""What the athlete has told Intervals.icu about when they can train."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from stridewatch.domain.core.days import Blocked

LIMITED_S = 45 * 60  # for a limited day that states no time; a convention


@dataclass(frozen=True, slots=True)
class Availability:
    """Only a day that is not normal has one."""

    most_s: int  # 0: no running at all

    @classmethod
    def of(cls, state: str | None, most_s: float | None, allows_running: bool) -> "Availability | None":
        if state == "UNAVAILABLE" or (state == "LIMITED" and not allows_running):
            return cls(0)
        return cls(round(most_s or LIMITED_S)) if state == "LIMITED" else None


def as_blocked(days: Iterable[tuple[int | date, Availability]]) -> Blocked:
    """Each day is a weekday or a date."""
    limits_s = {(day, availability.most_s) for day, availability in days}
    closed = {day for day, most_s in limits_s if not most_s}
    return Blocked(
        weekdays=frozenset(day for day in closed if isinstance(day, int)),
        dates=frozenset(day for day in closed if isinstance(day, date)),
        limits_s=frozenset(limit for limit in limits_s if limit[1]),
    )

"""Describes ranges of the athlete's own calendar days."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from math import inf
from typing import Self, TypeVar

T = TypeVar("T")

DAY = timedelta(days=1)
WEEK = timedelta(days=7)
HOUR_S = 3600
DAY_S = 24 * HOUR_S
SATURDAY = 5
WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")


@dataclass(frozen=True, slots=True)
class Days:
    """A run of days that includes both of its ends."""

    first: date
    last: date

    @classmethod
    def week(cls, start: date) -> Self:
        return cls(start, start + 6 * DAY)

    @classmethod
    def before(cls, day: date, count: int) -> Self:
        """Returns the `count` days that end on the eve of `day`."""
        return cls(day - count * DAY, day - DAY)

    @classmethod
    def spanning(cls, days: Iterable[date]) -> Self:
        ordered = sorted(days)
        return cls(ordered[0], ordered[-1])

    def __contains__(self, day: date) -> bool:
        return self.first <= day <= self.last

    def __len__(self) -> int:
        return max(0, (self.last - self.first).days + 1)

    def __iter__(self) -> Iterator[date]:
        return (self.first + offset * DAY for offset in range(len(self)))

    def of(self, items: Sequence[T], days: Sequence[date]) -> Sequence[T]:
        """Returns the items that fall on these days. `days` holds the day of each item, and both are in date order."""
        return items[bisect_left(days, self.first) : bisect_right(days, self.last)]

    def overlaps(self, other: "Days") -> bool:
        return self.first <= other.last and other.first <= self.last

    def padded(self, days: int) -> "Days":
        return Days(self.first - days * DAY, self.last + days * DAY)


@dataclass(frozen=True, slots=True)
class Blocked:
    """The days on which the athlete cannot run, or has only so many seconds."""

    weekdays: frozenset[int] = frozenset()
    dates: frozenset[date] = frozenset()
    limits_s: frozenset[tuple[int | date, int]] = frozenset()  # by weekday or by date

    def __or__(self, other: "Blocked") -> "Blocked":
        return Blocked(self.weekdays | other.weekdays, self.dates | other.dates, self.limits_s | other.limits_s)

    def covers(self, weekday: int, day: date | None) -> bool:
        return weekday in self.weekdays or day in self.dates

    def most_s(self, weekday: int, day: date | None) -> float:
        return min((limit_s for when, limit_s in self.limits_s if when in (weekday, day)), default=inf)


NOTHING_BLOCKED = Blocked()

# The days that a person may name.
EARLIEST = date(1970, 1, 1)
LATEST = date(2199, 1, 1)
ALWAYS = Days(EARLIEST, LATEST)

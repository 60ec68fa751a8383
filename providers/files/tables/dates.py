"""A column of dates. It is read as a whole, since one date alone may not show its order or its year."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from stridewatch.domain.core.day_names import month_named
from stridewatch.domain.core.wording import folded
from stridewatch.domain.plan.reading import Order
from stridewatch.providers.files.tables.sheet import CellError, quoted

LONGEST_USUAL_GAP_DAYS = 21
_ISO = re.compile(r"(?<!\d)(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)")
_NUMERIC = re.compile(r"(?<![\d./])(\d\d?)([/.-])(\d\d?)(?:\2(\d{4}|\d\d)(?![\d/.])|(?!\d))")
_DAY_MONTH = re.compile(
    r"(?<![\d:])(\d\d?)(?:st|nd|rd|th|\.)?(?: ?[-–] ?\d\d?(?:st|nd|rd|th|\.)?)?[ -]?(?:de |of )?([a-z]{3,})"
)
_MONTH_DAY = re.compile(r"([a-z]{3,})\.?[ -]?(\d\d?)(?!\d)")
_YEAR = re.compile(r"(?<!\d)(?:19|20|21)\d\d(?!\d)|(?<=[a-z]-)\d\d$")


@dataclass(frozen=True, slots=True)
class WrittenDate:
    year: int | None
    month: int
    day: int
    either_order: bool = False  # then it is held day first

    def on(self, order: Order, year: int) -> date | None:
        swapped = self.either_order and order is Order.MONTH_FIRST
        try:
            return date(self.year or year, *((self.day, self.month) if swapped else (self.month, self.day)))
        except ValueError:
            return None


class DateError(CellError):
    def __init__(self, index: int, message: str) -> None:
        super().__init__(message)
        self.index = index


def written_date(cell: str) -> WrittenDate | None:
    """The first date in the cell, so the start of a range."""
    text = folded(cell[:80])
    if iso := _ISO.search(text):
        return WrittenDate(int(iso[1]), int(iso[2]), int(iso[3]))
    named = [(m.start(), month_named(m[2]), m[1]) for m in _DAY_MONTH.finditer(text)]
    named += [(m.start(), month_named(m[1]), m[2]) for m in _MONTH_DAY.finditer(text)]
    if found := [(start, month, day) for start, month, day in named if month]:
        _, month, day = min(found)
        return WrittenDate(_year(year[0]) if (year := _YEAR.search(text)) else None, month, int(day))
    if numeric := _NUMERIC.search(text):
        return WrittenDate(
            _year(numeric[4]) if numeric[4] else None, int(numeric[3]), int(numeric[1]), either_order=True
        )
    return None


def read_dates(cells: Sequence[str], order: Order | None, year: int) -> list[date]:
    """Dates without a year begin in `year`, and run on into the next."""
    written = []
    for index, cell in enumerate(cells):
        if (one := written_date(cell)) is None or not any(one.on(way, 2000) for way in Order):
            raise DateError(index, f"{quoted(cell)} is not a date. Write it as 2026-02-16.")
        written.append(one)
    readings = {way: _in_order(written, way, year) for way in ([order] if order else Order)}
    whole = [[day for day in days if day] for days in readings.values() if all(days)]
    if not whole:
        index = max(days.index(None) for days in readings.values())
        raise DateError(
            index, f"{quoted(cells[index])} is not a date in the order of the others. Write it as 2026-02-16."
        )
    if whole[0] == whole[-1]:
        return whole[0]
    if len(compact := [days for days in whole if _longest_gap(days) <= LONGEST_USUAL_GAP_DAYS]) == 1:
        return compact[0]
    index = next(index for index, (one, other) in enumerate(zip(*whole, strict=True)) if one != other)
    raise DateError(
        index, f"{quoted(cells[index])} could be day first or month first. Say which with --dates dmy or mdy."
    )


def _in_order(written: Sequence[WrittenDate], order: Order, year: int) -> list[date | None]:
    days: list[date | None] = []
    for one in written:
        previous = days[-1] if days else None
        day = one.on(order, previous.year if previous else year)
        if previous and day and one.year is None and (previous - day).days > 180:
            day = one.on(order, previous.year + 1)
        days.append(day)
    return days


def _longest_gap(days: Sequence[date]) -> int:
    return max(((later - earlier).days for earlier, later in pairwise(sorted(days))), default=0)


def _year(digits: str) -> int:
    return int(digits) + (2000 if len(digits) == 2 else 0)

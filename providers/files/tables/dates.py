"""Reads a column of dates as a whole, since one date alone may not show its order or its year."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from stridewatch.domain.core.day_names import month_named
from stridewatch.domain.core.wording import folded
from stridewatch.domain.plan.reading import Order
from stridewatch.providers.files.tables.sheet import CellError, quoted

LONGEST_USUAL_GAP_DAYS = 21  # read in the wrong order, a plan's dates lie months apart
NEW_YEAR_AFTER_DAYS_BACK = 180  # a date without a year that steps back farther is in the next year
DATE_WITHIN_CHARS = 80
_A_LEAP_YEAR = 2000

_ISO = re.compile(r"(?<!\d)(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?!\d)")
_NUMERIC = re.compile(
    r"""
    (?<![\d./])
    (?P<day>\d\d?)(?P<mark>[/.-])(?P<month>\d\d?)         # "16/02"
    (?:(?P=mark)(?P<year>\d{4}|\d\d)(?![\d/.]) | (?!\d))  # "/2026", "/26" or no year
    """,
    re.VERBOSE,
)
_ORDINAL = r"(?:st|nd|rd|th|\.)?"
_END_OF_A_RANGE = rf"(?: ?[-–] ?\d\d?{_ORDINAL})?"
# "16 Feb", "16th-22nd of February" or "16 de febrero"
_DAY_MONTH = re.compile(rf"(?<![\d:])(?P<day>\d\d?){_ORDINAL}{_END_OF_A_RANGE}[ -]?(?:de |of )?(?P<month>[a-z]{{3,}})")
_MONTH_DAY = re.compile(r"(?P<month>[a-z]{3,})\.?[ -]?(?P<day>\d\d?)(?!\d)")  # "Feb. 16"
_YEAR = re.compile(r"(?<!\d)(?:19|20|21)\d\d(?!\d)|(?<=[a-z]-)\d\d$")  # "2026", or the end of "16-Feb-26"


@dataclass(frozen=True, slots=True)
class WrittenDate:
    year: int | None
    month: int
    day: int
    either_order: bool = False  # then it is held day first

    def on(self, order: Order, year: int) -> date | None:
        """Returns None where no such day exists. `year` is used only if the date has none."""
        try:
            if self.either_order and order is Order.MONTH_FIRST:
                return date(self.year or year, month=self.day, day=self.month)
            return date(self.year or year, month=self.month, day=self.day)
        except ValueError:
            return None


class DateError(CellError):
    """Carries the index of the cell at fault, so that the caller can name its row."""

    def __init__(self, index: int, message: str) -> None:
        super().__init__(message)
        self.index = index


def written_date(cell: str) -> WrittenDate | None:
    """Finds the first date in the cell, which for a range is its start."""
    text = folded(cell[:DATE_WITHIN_CHARS])
    if iso := _ISO.search(text):
        return WrittenDate(year=int(iso["year"]), month=int(iso["month"]), day=int(iso["day"]))
    if named := _with_a_month_name(text):
        return named
    if numeric := _NUMERIC.search(text):
        year = _year(numeric["year"]) if numeric["year"] else None
        return WrittenDate(year=year, month=int(numeric["month"]), day=int(numeric["day"]), either_order=True)
    return None


def _with_a_month_name(text: str) -> WrittenDate | None:
    found = []
    for match in (*_DAY_MONTH.finditer(text), *_MONTH_DAY.finditer(text)):
        if month := month_named(match["month"]):
            found.append((match.start(), month, match["day"]))
    if not found:
        return None
    _, month, day = min(found)
    year = _YEAR.search(text)
    return WrittenDate(year=_year(year[0]) if year else None, month=month, day=int(day))


def read_dates(cells: Sequence[str], order: Order | None, year: int) -> list[date]:
    """Dates without a year begin in `year`, and run on into the next."""
    written = [_possible_date(cell, index) for index, cell in enumerate(cells)]
    orders = [order] if order else list(Order)
    readings = [_in_order(written, way, year) for way in orders]
    complete = [[day for day in days if day] for days in readings if all(days)]
    if not complete:
        index = max(days.index(None) for days in readings)
        raise DateError(
            index, f"{quoted(cells[index])} is not a date in the order of the others. Write it as 2026-02-16."
        )
    if all(days == complete[0] for days in complete):
        return complete[0]

    compact = [days for days in complete if _longest_gap_days(days) <= LONGEST_USUAL_GAP_DAYS]
    if len(compact) == 1:
        return compact[0]
    day_first, month_first = complete
    index = next(index for index, day in enumerate(day_first) if day != month_first[index])
    raise DateError(
        index, f"{quoted(cells[index])} could be day first or month first. Say which with --dates dmy or mdy."
    )


def _possible_date(cell: str, index: int) -> WrittenDate:
    written = written_date(cell)
    if written is None or not any(written.on(order, _A_LEAP_YEAR) for order in Order):
        raise DateError(index, f"{quoted(cell)} is not a date. Write it as 2026-02-16.")
    return written


def _in_order(column: Sequence[WrittenDate], order: Order, year: int) -> list[date | None]:
    days: list[date | None] = []
    for written in column:
        previous = days[-1] if days else None
        day = written.on(order, previous.year if previous else year)
        if previous and day and written.year is None and (previous - day).days > NEW_YEAR_AFTER_DAYS_BACK:
            day = written.on(order, previous.year + 1)
        days.append(day)
    return days


def _longest_gap_days(days: Sequence[date]) -> int:
    return max(((later - earlier).days for earlier, later in pairwise(sorted(days))), default=0)


def _year(digits: str) -> int:
    return 2000 + int(digits) if len(digits) == 2 else int(digits)

"""Finds the week and day of each row, from week numbers, countdowns, headings or dates."""

import re
from calendar import isleap
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import groupby, pairwise, takewhile

from stridewatch.domain.core.day_names import weekday_named
from stridewatch.domain.core.days import DAY, WEEK
from stridewatch.domain.core.wording import folded, short_date
from stridewatch.domain.errors import InputError
from stridewatch.domain.plan.reading import Hints, Order
from stridewatch.providers.files.plans.columns import SUNDAY, days_for_runs
from stridewatch.providers.files.plans.found import Section, SectionRow
from stridewatch.providers.files.plans.headings import WEEK_LABEL
from stridewatch.providers.files.plans.reading import Remarks
from stridewatch.providers.files.plans.week_numbers import week_numbers
from stridewatch.providers.files.tables.dates import DateError, read_dates, written_date
from stridewatch.providers.files.tables.sheet import CellError, Row, quoted

LONGEST_BREAK_WEEKS = 20  # a longer one suggests a wrong year
_A_LEAP_YEAR = 2024
_TRIAL_YEARS = (_A_LEAP_YEAR, 2023, *range(2025, 2052))  # between them, they have every kind of calendar
# "1-2", "1.0" and "3 (16 Feb)" would pass for dates.
_LOOKS_LIKE_A_WEEK = re.compile(r"\d+ ?[-–.,] ?\d+|\d+\s+\(.*")
NUMBERED = re.compile(r"(?:(?P<run>run|session|workout)|day|d)? ?#?(?P<number>\d{1,3})", re.IGNORECASE)
_STATED_ORDER = re.compile(r"(?P<day_first>d(?:d|ay)[/.-]m)|m(?:m|onth)[/.-]d")  # "Date (dd/mm)"


@dataclass(frozen=True, slots=True)
class Places:
    """Holds a week and a day for each row."""

    weeks: list[int]
    days: list[int | None]  # from the first day of the week
    start: date | None = None  # the Monday of the first week
    first_weekday: int = 0


def weekday_of(cell: str) -> int | None:
    if numbered := re.fullmatch(r"(?:day ?)?([1-7])(?:[.,]0*)?", cell.lower()):
        return int(numbered[1]) - 1
    return weekday_named(cell, leniently=True)


def place_sessions(rows: Sequence[SectionRow], hints: Hints, remarks: Remarks) -> Places:
    """Places the rows of a table that has a workout in each."""
    days = [weekday_of(row[section.columns["day"]]) for section, row in rows]
    has_weeks = all(section.columns.week is not None or row.number in section.headings for section, row in rows)
    if numbered := _by_numbers(rows, has_weeks, remarks):
        return numbered
    if has_weeks and None not in days:
        return _by_week_and_day(rows, days, hints, remarks)

    cells = _filled_down([_date_cell(section, row) for section, row in rows])
    if not all(cells):
        raise _unplaced(rows, days)
    places = places_by_date(_dates(rows, cells, hints, days), remarks)
    return places if _is_year_known(cells, hints) else replace(places, start=None)


def _by_numbers(rows: Sequence[SectionRow], has_weeks: bool, remarks: Remarks) -> Places | None:
    """Places "Run 2", which names no day, and "Day 23", which counts from the plan's start."""
    labels = [NUMBERED.fullmatch(row[section.columns["day"]]) for section, row in rows]
    numbers = [int(label["number"]) for label in labels if label]
    if len(numbers) < len(rows) or 0 in numbers or any(map(_has_a_date, rows)):
        return None
    are_runs = any(label and label["run"] for label in labels)
    if not has_weeks:
        return None if are_runs else Places([(n - 1) // 7 + 1 for n in numbers], [(n - 1) % 7 for n in numbers])
    weeks = week_numbers(rows, remarks, has_a_row_each=False)
    if not are_runs:
        counts_on = len(set(weeks)) > 1 and numbers == sorted(numbers) and max(numbers) > 7
        return Places(weeks, [(number - 1) % 7 for number in numbers]) if counts_on else None
    remarks.add("Its runs name no days, so they are spread over each week.")
    days: list[int | None] = []
    for _, of_one_week in groupby(weeks):
        days += days_for_runs(len(list(of_one_week)))
    return Places(weeks, days)


def _date_cell(section: Section, row: Row) -> str:
    """The column for the day may hold the date."""
    if dated := row[section.columns["date"]]:
        return dated
    day = row[section.columns["day"]]
    return day if written_date(day) else ""


def _unplaced(rows: Sequence[SectionRow], days: Sequence[int | None]) -> InputError:
    if None not in days:
        return InputError("Its days belong to no week. Add a week or date column, or a heading such as Week 1.")
    section, row = rows[days.index(None)]
    column = section.columns["day"]
    error = CellError(f"{quoted(row[column])} is not a day. Write Mon to Sun, or 1 to 7.")
    return error.located(row, column, section.header)


def _by_week_and_day(rows: Sequence[SectionRow], days: list[int | None], hints: Hints, remarks: Remarks) -> Places:
    weeks = week_numbers(rows, remarks, has_a_row_each=False)
    if dates := _optional_dates(rows, hints, remarks, days):
        if start := _agreed_monday(dates, weeks, days):
            return Places(weeks, days, start)
        return places_by_date(dates, remarks)

    from_sunday = [((day or 0) + 1) % 7 for day in days]
    has_numbered_days = any(row[section.columns["day"]][-1].isdigit() for section, row in rows)
    if _opens_on_sunday(weeks, from_sunday) and not has_numbered_days:
        remarks.add("Weeks run from Sunday to Saturday, as its rows do.")
        return Places(weeks, list(from_sunday), first_weekday=SUNDAY)
    return Places(weeks, days)


def _agreed_monday(dates: Sequence[date], weeks: Sequence[int], days: Sequence[int | None]) -> date | None:
    """Returns the Monday of the first week, if the date, week and day of every row point to the same one."""
    first_week = min(weeks)
    starts = {
        dated - (week - first_week) * WEEK - (day or 0) * DAY
        for dated, week, day in zip(dates, weeks, days, strict=True)
    }
    start = min(starts)
    return start if len(starts) == 1 and start.weekday() == 0 else None


def _opens_on_sunday(weeks: Sequence[int], days_from_sunday: Sequence[int]) -> bool:
    """Says whether the rows are in order when Sunday comes first, and it does so in more than one week."""
    places = list(zip(weeks, days_from_sunday, strict=True))
    openings = 0
    for (week, day), (next_week, next_day) in pairwise(places):
        if week == next_week and day == 0 and next_day > 0:
            openings += 1
    return openings > 1 and places == sorted(places)


def _optional_dates(
    rows: Sequence[SectionRow], hints: Hints, remarks: Remarks, days: Sequence[int | None] = ()
) -> list[date] | None:
    """Reads the dates of a table that could do without them, so a fault in them is only remarked on."""
    cells = [row[section.columns["date"]] for section, row in rows]
    if not all(cells) or not _is_year_known(cells, hints):
        return None
    try:
        dates = _dates(rows, cells, hints, days)
        _refuse_a_long_break(dates)
    except InputError as error:
        remarks.add(f"Its dates are left out. {error}")
        return None
    if days and len(set(dates)) != len(set(zip(dates, days, strict=True))):
        return None  # the same date on different days is that of their week
    return dates


def place_weeks(rows: Sequence[SectionRow], hints: Hints, remarks: Remarks) -> Places:
    """Places the rows of a table that has a week in each."""
    no_days: list[int | None] = [None] * len(rows)
    labels = [row[section.columns.week] for section, row in rows]
    date_cells = [row[section.columns["date"]] for section, row in rows]
    if all(map(_is_a_date, labels)):
        date_cells = labels
        labels = []
    if any(labels) or any(section.headings for section, _ in rows):
        weeks = week_numbers(rows, remarks, has_a_row_each=True)
        return Places(weeks, no_days, _start_of_numbered_weeks(rows, weeks, hints, remarks))
    if not all(date_cells):
        remarks.add("Its rows have no week numbers, so each is taken as the next week.")
        return Places(list(range(1, len(rows) + 1)), no_days)

    dates = _dates(rows, date_cells, hints, any_year=True)
    _refuse_a_long_break(dates)
    first = min(dates)
    weeks = [round((day - first).days / 7) + 1 for day in dates]
    # A week that is dated on a Sunday goes with the Monday after it.
    start = _monday(first + DAY) if _is_year_known(date_cells, hints) else None
    return Places(weeks, no_days, start)


def _is_a_date(label: str) -> bool:
    return bool(written_date(label)) and not _LOOKS_LIKE_A_WEEK.fullmatch(label) and not WEEK_LABEL.match(folded(label))


def _start_of_numbered_weeks(
    rows: Sequence[SectionRow], weeks: Sequence[int], hints: Hints, remarks: Remarks
) -> date | None:
    dated_rows = list(takewhile(_has_a_date, rows))
    dates = _optional_dates(dated_rows, hints, remarks) if dated_rows else None
    if not dates:
        return None
    return _monday(dates[0]) - (weeks[0] - min(weeks)) * WEEK


def places_by_date(dates: Sequence[date], remarks: Remarks) -> Places:
    _refuse_a_long_break(dates)
    start = _monday(min(dates))
    remarks.add("Weeks run from Monday to Sunday.")
    weeks = [(day - start).days // 7 + 1 for day in dates]
    return Places(weeks, [day.weekday() for day in dates], start)


def _dates(
    rows: Sequence[SectionRow],
    cells: Sequence[str],
    hints: Hints,
    weekdays: Sequence[int | None] = (),
    any_year: bool = False,
) -> list[date]:
    """`any_year` says that only the gaps between the dates matter, and not their weekdays."""
    section, _ = rows[0]
    candidates = (section.columns["date"], section.columns["day"], section.columns.week)
    column = next((column for column in candidates if column is not None), None)
    order = hints.order or _order_in(section.header[column])
    try:
        if any_year or _is_year_known(cells, hints):
            return read_dates(cells, order, hints.year or _A_LEAP_YEAR)
        return _in_a_fitting_year(cells, order, weekdays)
    except DateError as error:
        _, row = rows[error.index]
        raise error.located(row, column, section.header) from None


def _in_a_fitting_year(cells: Sequence[str], order: Order | None, weekdays: Sequence[int | None]) -> list[date]:
    """Finds a year in which the dates fall on the weekdays that are written beside them."""
    named = [weekday_named(cell) if day is None else day for cell, day in zip(cells, weekdays, strict=False)]
    if any(weekday is not None for weekday in named):
        may_hold_a_leap_day = any("29" in cell for cell in cells)
        for year in _TRIAL_YEARS:
            if may_hold_a_leap_day and not (isleap(year) or isleap(year + 1)):
                continue
            dates = read_dates(cells, order, year)
            if all(weekday in (None, day.weekday()) for weekday, day in zip(named, dates, strict=True)):
                return dates
    read_dates(cells, order, _A_LEAP_YEAR)  # a cell that is no date at all is reported first
    raise DateError(0, f"{quoted(cells[0])} has no year, so no weekday. Give it with --year.")


def _refuse_a_long_break(dates: Sequence[date]) -> None:
    for earlier, later in pairwise(sorted(dates)):
        if (later - earlier).days > 7 * LONGEST_BREAK_WEEKS:
            raise InputError(
                f"It has nothing between {short_date(earlier)} {earlier.year} and {short_date(later)} {later.year}, "
                f"so a year may be wrong. Correct the dates, or keep one part; in an ICS file, --to {earlier} or "
                f"--from {later} does that."
            )


def _order_in(header: str) -> Order | None:
    stated = _STATED_ORDER.search(header.lower())
    if stated is None:
        return None
    return Order.DAY_FIRST if stated["day_first"] else Order.MONTH_FIRST


def _is_year_known(cells: Sequence[str], hints: Hints) -> bool:
    first = written_date(cells[0])
    return bool(hints.year or (first and first.year))


def _has_a_date(placed: SectionRow) -> bool:
    section, row = placed
    return bool(row[section.columns["date"]])


def _monday(day: date) -> date:
    return day - day.weekday() * DAY


def _filled_down(cells: list[str]) -> list[str]:
    """An empty cell takes the value above it, as under merged cells."""
    for index in range(1, len(cells)):
        cells[index] = cells[index] or cells[index - 1]
    return cells

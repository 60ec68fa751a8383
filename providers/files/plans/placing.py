"""Which week and day each row belongs to, from week numbers, countdowns, headings or dates."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise, takewhile

from stridewatch.domain.core.day_names import weekday_named
from stridewatch.domain.core.days import DAY, WEEK
from stridewatch.domain.core.wording import folded, short_date
from stridewatch.domain.errors import InputError
from stridewatch.domain.plan.reading import Hints, Order
from stridewatch.providers.files.plans.reading import Remarks
from stridewatch.providers.files.plans.sections import WEEK_LABEL, SectionRow
from stridewatch.providers.files.plans.week_numbers import week_numbers
from stridewatch.providers.files.tables.dates import DateError, read_dates, written_date
from stridewatch.providers.files.tables.sheet import CellError, quoted

LONGEST_BREAK_WEEKS = 20
SUNDAY = 6
_SOME_YEARS = (2024, 2023, *range(2025, 2052))  # between them, every kind of calendar


@dataclass(frozen=True, slots=True)
class Places:
    weeks: list[int]
    days: list[int | None]  # from the first day of the week
    start: date | None = None  # the Monday of the first week
    first_weekday: int = 0


def weekday_of(cell: str) -> int | None:
    if numbered := re.fullmatch(r"(?:day ?)?([1-7])(?:[.,]0*)?", cell.lower()):
        return int(numbered[1]) - 1
    return weekday_named(cell, leniently=True)


def place_sessions(rows: Sequence[SectionRow], hints: Hints, remarks: Remarks) -> Places:
    days = [weekday_of(row[section.columns["day"]]) for section, row in rows]
    numbered = all(section.columns.week is not None or row.number in section.headings for section, row in rows)
    if numbered and None not in days:
        return _by_week_and_day(rows, days, hints, remarks)
    cells = _filled_down(
        [
            row[s.columns["date"]] or (row[s.columns["day"]] if written_date(row[s.columns["day"]]) else "")
            for s, row in rows
        ]
    )
    if not all(cells):
        section, row = rows[days.index(None) if None in days else cells.index("")]
        if None in days:
            cure = "is not a day. Write Mon to Sun, or 1 to 7."
            raise CellError(f"{quoted(row[section.columns['day']])} {cure}").located(
                row, section.columns["day"], section.header
            )
        raise InputError("Its days belong to no week. Add a week or date column, or a heading such as Week 1.")
    dates = _dates(rows, cells, hints, days)
    by_dates = places_by_date(dates, remarks)
    return Places(by_dates.weeks, by_dates.days, by_dates.start if hints.year or _has_year(cells) else None)


def _by_week_and_day(rows: Sequence[SectionRow], days: list[int | None], hints: Hints, remarks: Remarks) -> Places:
    weeks = week_numbers(rows, remarks, has_a_row_each=False)
    if dates := _stated_dates(rows, hints, remarks, days):
        starts = {
            on - (week - min(weeks)) * WEEK - (day or 0) * DAY for on, week, day in zip(dates, weeks, days, strict=True)
        }
        if len(starts) == 1 and (start := starts.pop()).weekday() == 0:
            return Places(weeks, days, start)
        return places_by_date(dates, remarks)
    if _opens_on_sunday(weeks, days) and not any(row[section.columns["day"]][-1].isdigit() for section, row in rows):
        remarks.add("Weeks run from Sunday to Saturday, as its rows do.")
        return Places(weeks, [((day or 0) + 1) % 7 for day in days], first_weekday=SUNDAY)
    return Places(weeks, days)


def _opens_on_sunday(weeks: Sequence[int], days: Sequence[int | None]) -> bool:
    listed = [(week, ((day or 0) + 1) % 7) for week, day in zip(weeks, days, strict=True)]
    openings = sum(week == same and day == 0 < later for (week, day), (same, later) in pairwise(listed))
    return openings > 1 and listed == sorted(listed)


def _stated_dates(
    rows: Sequence[SectionRow], hints: Hints, remarks: Remarks, days: Sequence[int | None] = ()
) -> list[date] | None:
    """Of a table that could do without them."""
    cells = [row[section.columns["date"]] for section, row in rows]
    if not (all(cells) and (hints.year or _has_year(cells))):
        return None
    try:
        dates = _dates(rows, cells, hints, days)
        _refuse_a_long_break(dates)
    except InputError as error:
        remarks.add(f"Its dates are left out. {error}")
        return None
    # The same date on different days is that of their week.
    return dates if not days or len(set(dates)) == len(set(zip(dates, days, strict=True))) else None


def place_weeks(rows: Sequence[SectionRow], hints: Hints, remarks: Remarks) -> Places:
    """For tables with a week in each row."""
    nowhere: list[int | None] = [None] * len(rows)
    labels = [row[section.columns.week] for section, row in rows]
    dated = [row[section.columns["date"]] for section, row in rows]
    if all(
        written_date(label)
        and not re.fullmatch(r"\d+ ?[-–.,] ?\d+|\d+\s+\(.*", label)
        and not WEEK_LABEL.match(folded(label))
        for label in labels
    ):
        labels, dated = [], labels
    if any(labels) or any(section.headings for section, _ in rows):
        weeks, labelled = week_numbers(rows, remarks, has_a_row_each=True), list(takewhile(_has_a_date, rows))
        stated = _stated_dates(labelled, hints, remarks) if labelled else None
        return Places(weeks, nowhere, _monday(stated[0]) - (weeks[0] - min(weeks)) * WEEK if stated else None)
    if not all(dated):
        remarks.add("Its rows have no week numbers, so each is taken as the next week.")
        return Places(list(range(1, len(rows) + 1)), nowhere)
    dates = _dates(rows, dated, hints, any_year=True)
    weeks = [round((day - min(dates)).days / 7) + 1 for day in dates]
    _refuse_a_long_break(dates)
    return Places(weeks, nowhere, _monday(min(dates) + DAY) if hints.year or _has_year(dated) else None)


def places_by_date(dates: Sequence[date], remarks: Remarks) -> Places:
    _refuse_a_long_break(dates)
    start = _monday(min(dates))
    remarks.add("Weeks run from Monday to Sunday.")
    return Places([(day - start).days // 7 + 1 for day in dates], [day.weekday() for day in dates], start)


def _dates(
    rows: Sequence[SectionRow],
    cells: Sequence[str],
    hints: Hints,
    weekdays: Sequence[int | None] = (),
    any_year: bool = False,
) -> list[date]:
    section = rows[0][0]
    column = next(
        (c for c in (section.columns["date"], section.columns["day"], section.columns.week) if c is not None), None
    )
    order = hints.order or _order_in(section.header[column])
    named = [day if day is not None else weekday_named(cell) for cell, day in zip(cells, weekdays, strict=False)]
    try:
        if hints.year or any_year or _has_year(cells):
            return read_dates(cells, order, hints.year or _SOME_YEARS[0])
        if any(day is not None for day in named):
            for year in _SOME_YEARS:
                dates = (
                    read_dates(cells, order, year)
                    if year % 4 in (0, 3) or not any("29" in cell for cell in cells)
                    else []
                )
                if dates and all(day in (None, on.weekday()) for day, on in zip(named, dates, strict=True)):
                    return dates
        read_dates(cells, order, _SOME_YEARS[0])
        raise DateError(0, f"{quoted(cells[0])} has no year, so no weekday. Give it with --year.")
    except DateError as error:
        raise error.located(rows[error.index][1], column, section.header) from None


def _refuse_a_long_break(dates: Sequence[date]) -> None:
    for earlier, later in pairwise(sorted(dates)):
        if (later - earlier).days > 7 * LONGEST_BREAK_WEEKS:
            raise InputError(
                f"It has nothing between {short_date(earlier)} {earlier.year} and {short_date(later)} {later.year}, "
                f"so a year may be wrong. Correct the dates, or keep one part; in an ICS file, --to {earlier} or "
                f"--from {later} does that."
            )


def _order_in(header: str) -> Order | None:
    stated = re.search(r"(d)(?:d|ay)[/.-]m|m(?:m|onth)[/.-]d", header.lower())
    return None if stated is None else Order.DAY_FIRST if stated[1] else Order.MONTH_FIRST


def _has_year(cells: Sequence[str]) -> bool:
    return bool((first := written_date(cells[0])) and first.year)


def _has_a_date(placed: SectionRow) -> bool:
    section, row = placed
    return bool(row[section.columns["date"]])


def _monday(day: date) -> date:
    return day - day.weekday() * DAY


def _filled_down(cells: list[str]) -> list[str]:
    for index in range(1, len(cells)):
        cells[index] = cells[index] or cells[index - 1]
    return cells

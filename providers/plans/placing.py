"""Which week and day each row belongs to, from week numbers, countdowns, headings or dates."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from stridewatch.domain.day_names import weekday_named
from stridewatch.domain.days import DAY
from stridewatch.domain.errors import InputError
from stridewatch.domain.wording import folded, short_date
from stridewatch.providers.plans.reading import MOST_WEEKS, Hints, Remarks
from stridewatch.providers.plans.sections import WEEK_LABEL, Section
from stridewatch.providers.tables.dates import DateError, Order, read_dates, written_date
from stridewatch.providers.tables.sheet import CellError, Row, quoted

LONGEST_BREAK_WEEKS = 20
_BARE_WEEK = re.compile(r"#? ?(-?\d{1,9})(?:[.,]0*)?\*?(?:\s+[^\d\s-].*|\s+- \D.*)?", re.DOTALL)
_SOME_YEARS = (2024, 2023, *range(2025, 2052))  # between them, every kind of calendar

Placed = tuple[Section, Row]


@dataclass(frozen=True, slots=True)
class Places:
    weeks: list[int]
    days: list[int | None]  # with Monday as 0
    start: date | None = None  # the Monday of the first week


def week_number(cell: str) -> int | None:
    """None where the cell holds no figure at all."""
    text = folded(cell[:80])
    if label := WEEK_LABEL.match(text):
        return int(label[1])
    if (bare := _BARE_WEEK.fullmatch(text)) and ("(" in text or " " not in text or not written_date(text)):
        return int(bare[1])
    if any(letter.isdigit() for letter in text):
        raise CellError(f"{quoted(cell)} is not a week number. Write one whole number, or name the column Date.")
    return None


def weekday_of(cell: str) -> int | None:
    if numbered := re.fullmatch(r"(?:day ?)?([1-7])(?:[.,]0*)?", cell.lower()):
        return int(numbered[1]) - 1
    return weekday_named(cell, leniently=True)


def place_sessions(rows: Sequence[Placed], hints: Hints, remarks: Remarks) -> Places:
    days = [weekday_of(row[section.columns["day"]]) for section, row in rows]
    numbered = all(section.columns.week is not None or row.number in section.headings for section, row in rows)
    if numbered and None not in days:
        return Places(_numbers(rows, remarks, descending_counts_down=False), days)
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


def place_weeks(rows: Sequence[Placed], hints: Hints, remarks: Remarks) -> Places:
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
        weeks = _numbers(rows, remarks, descending_counts_down=True)
        return Places(weeks, nowhere, _monday(_dates(rows[:1], dated[:1], hints)[0]) if _is_iso(dated[0]) else None)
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


def _numbers(rows: Sequence[Placed], remarks: Remarks, descending_counts_down: bool) -> list[int]:
    weeks: list[int] = []
    for section, row in rows:
        cell = row[section.columns.week]
        try:
            week = week_number(cell)
            if week is None and cell:
                if not (weeks and re.match(r"race|taper|recover", cell, re.IGNORECASE)):
                    raise CellError(f"{quoted(cell)} is not a week number. Write one whole number.")
                is_new = descending_counts_down or cell != rows[len(weeks) - 1][1][section.columns.week]
                week = weeks[-1] + is_new * (-1 if weeks[-1] < weeks[0] else 1)
            week = section.headings.get(row.number, weeks[-1] if weeks else None) if week is None else week
            if week is None:
                raise CellError("The week is missing. Write its number.")
            if weeks and abs(week - weeks[0]) >= MOST_WEEKS:
                raise CellError(f"Week {week} makes the plan longer than the limit of {MOST_WEEKS} weeks. Check it.")
        except CellError as error:
            raise error.located(row, section.columns.week, section.header) from None
        weeks.append(week)
    descends = len(weeks) > 1 and all(earlier > later for earlier, later in pairwise(weeks))
    if rows[0][0].columns["countdown"] is not None or (descending_counts_down and descends):
        remarks.add("Its weeks count down, and are numbered from 1 here.")
        return [max(map(abs, weeks)) - abs(week) + 1 for week in weeks]
    if min(weeks) < 0 and max(weeks) > 1:
        section, row = rows[weeks.index(min(weeks))]
        raise CellError("A week cannot be negative. Remove the minus.").located(
            row, section.columns.week, section.header
        )
    return [week - min(weeks) + 1 for week in weeks] if min(weeks) < 0 else weeks


def _dates(
    rows: Sequence[Placed],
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
                f"so a year may be wrong. Correct the dates, or check one part with --to {earlier} or --from {later}."
            )


def _order_in(header: str) -> Order | None:
    stated = re.search(r"(d)(?:d|ay)[/.-]m|m(?:m|onth)[/.-]d", header.lower())
    return None if stated is None else Order.DAY_FIRST if stated[1] else Order.MONTH_FIRST


def _has_year(cells: Sequence[str]) -> bool:
    return bool((first := written_date(cells[0])) and first.year)


def _is_iso(cell: str) -> bool:
    return bool((written := written_date(cell)) and written.year and not written.either_order)


def _monday(day: date) -> date:
    return day - day.weekday() * DAY


def _filled_down(cells: list[str]) -> list[str]:
    for index in range(1, len(cells)):
        cells[index] = cells[index] or cells[index - 1]
    return cells

"""Reads plans that have a row for each week: a grid of days, or only totals."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from stridewatch.domain.core.units import NOMINAL_PACE_S_PER_KM
from stridewatch.domain.core.wording import listed, plain
from stridewatch.domain.errors import InputError
from stridewatch.domain.plan.reading import Hints
from stridewatch.domain.plan.written import Line, WrittenPlan
from stridewatch.domain.workout.amount import UNKNOWN, Amount
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.title import Title, read_title
from stridewatch.providers.files.plans.cells import SECOND_OF_THE_DAY, Cells
from stridewatch.providers.files.plans.found import Found, Section, SectionRow
from stridewatch.providers.files.plans.placing import Places, place_weeks
from stridewatch.providers.files.plans.week_numbers import NAMED_WEEK
from stridewatch.providers.files.tables.dates import written_date
from stridewatch.providers.files.tables.sheet import CellError, Row, column_letter
from stridewatch.providers.files.tables.values import is_blank

WEEK_NUMBER_WITHIN_CHARS = 12
FEWEST_DATES_IN_A_ROW = 3  # for it to be a row of dates
MOST_COLUMNS_LISTED = 10

_DIGIT = re.compile(r"\d")
_FULL_DATE_OR_A_WORD = re.compile(r"\d[-/]\d+[-/]\d|[a-z]{3}")  # without either, "8-10" would pass for a date


def read_grid(found: Found, cells: Cells, hints: Hints) -> WrittenPlan:
    rows = [(section, row) for section in found.sections for row in _grid_rows(section, cells)]
    if not rows:
        return WrittenPlan([])
    places = place_weeks(rows, hints, cells.remarks)
    _refuse_a_repeated_week(rows, places)
    weekdays = [day for _, day in sorted(found.sections[0].columns.weekdays.items())]
    first_weekday = 0 if weekdays == sorted(weekdays) else weekdays[0]
    lines: list[Line] = []
    for (section, row), week in zip(rows, places.weeks, strict=True):
        if row.overflows(section.header) and found.sheet.separator in (",", ";"):
            raise CellError(
                "It has more cells than the header. Put quotes around a cell that holds the separator."
            ).located(row)
        lines += _days_of(week, first_weekday, section, row, cells)
        if section.columns["total"] not in section.columns.timed and row[section.columns["total"]]:
            cells.remarks.totals[week] = row[section.columns["total"]]
    start = places.start if first_weekday == 0 else None
    return WrittenPlan(lines, first_weekday=first_weekday, start=start)


def read_totals(found: Found, cells: Cells, hints: Hints) -> WrittenPlan:
    rows = [(section, row) for section, row in found.rows if _DIGIT.search(_label(section, row))]
    if not rows:
        return WrittenPlan([])
    summed = _summed_columns(found.sections[0], hints)
    places = place_weeks(rows, hints, cells.remarks)
    _refuse_a_repeated_week(rows, places)
    cells.remarks.add("It names no days, so the rules on hard days and rest days are off.")
    lines: list[Line] = []
    for (section, row), week in zip(rows, places.weeks, strict=True):
        lines += _long_run_and_the_rest(week, section, row, summed, cells)
    return WrittenPlan(lines, start=places.start)


def _label(section: Section, row: Row) -> str:
    return row[section.columns.week] or row[section.columns["date"]]


def _grid_rows(section: Section, cells: Cells) -> list[Row]:
    """Returns one row for each week, and leaves notes out."""
    days = section.columns.weekdays
    rows: list[Row] = []
    may_continue = False
    for row in section.rows:
        label = _label(section, row)
        filled = [row[column] for column in days if row[column]]
        if _are_dates(filled):
            continue
        if _opens_a_week(section, label, filled):
            rows.append(row)
            may_continue = True
        elif may_continue and not label and len(filled) > 1 and row.number == rows[-1].number + 1:
            rows[-1] = _continued(rows[-1], row, days)
            cells.remarks.add("A row without a week continues the week above it.")
        else:
            if filled or label:
                cells.remarks.skipped_rows.append(row.number)
            may_continue = False
    return rows


def _are_dates(filled: Sequence[str]) -> bool:
    """Some grids have a row of dates above each row of workouts."""
    if len(filled) < FEWEST_DATES_IN_A_ROW:
        return False
    return all(_FULL_DATE_OR_A_WORD.search(cell.lower()) and written_date(cell) for cell in filled)


def _opens_a_week(section: Section, label: str, filled: Sequence[str]) -> bool:
    if _DIGIT.search(label[:WEEK_NUMBER_WITHIN_CHARS]):
        return True
    has_labels = section.columns.week is not None or section.columns["date"] is not None
    return len(filled) > 1 and (not has_labels or bool(NAMED_WEEK.match(label)))


def _continued(upper: Row, lower: Row, day_columns: Collection[int]) -> Row:
    def joined(column: int) -> str:
        if column not in day_columns or not lower[column]:
            return upper[column]
        is_a_second_run = _DIGIT.search(upper[column]) and _DIGIT.search(lower[column])
        gap = "\n\n" if is_a_second_run else " "
        return f"{upper[column]}{gap}{lower[column]}".strip()

    width = max(len(upper.cells), len(lower.cells))
    return replace(upper, cells=tuple(joined(column) for column in range(width)))


def _days_of(week: int, first_weekday: int, section: Section, row: Row, cells: Cells) -> Iterator[Line]:
    for column, weekday in section.columns.weekdays.items():
        day = (weekday - first_weekday) % 7
        for text in SECOND_OF_THE_DAY.split(row[column]):
            title = Title(None, UNKNOWN)
            with cells.remarks.at_cell(row, column, section.header):
                title = _workout(text, cells)
            place = f"cell {column_letter(column)}{row.number}"
            yield Line(week, day, title.kind, title.amount, text, title.climb_m, steps=title.steps, place=place)


def _workout(text: str, cells: Cells) -> Title:
    first_line, _, rest = text.partition("\n")
    # Steps under a title spell out the same workout.
    spelt_out = rest.lstrip().startswith("-") and bool(read_title(first_line).amount)
    title = cells.workout(first_line if spelt_out else text)
    if title.kind is None and not title.amount and not title.names_a_run:
        cells.remarks.unknown_words.append(text)
    return title


def _refuse_a_repeated_week(rows: Sequence[SectionRow], places: Places) -> None:
    first_row: dict[int, int] = {}
    for (section, row), week in zip(rows, places.weeks, strict=True):
        if first_row.setdefault(week, row.number) != row.number:
            cause = f"This week is also in row {first_row[week]}. Keep one row for each week, or add a day column."
            raise CellError(cause).located(row, section.columns.week, section.header)


def _summed_columns(section: Section, hints: Hints) -> list[int]:
    """Finds the columns that add up to a week: those named by --sum, or else the one that holds its total."""
    letters = {column_letter(column): column for column in range(len(section.header.cells))}
    if unknown := [letter for letter in hints.summed if letter.upper() not in letters]:
        raise InputError(f"It has no column {plain(unknown[0])}. Give --sum column letters, such as --sum C,D.")
    if hints.summed:
        return [letters[letter.upper()] for letter in hints.summed]
    candidates = [section.columns[role] for role in ("total", "distance", "time")]
    stated = [column for column in candidates if column is not None]
    if not stated:
        raise _without_a_total(section)
    distances = [column for column in stated if column not in section.columns.timed]
    return distances[:1] or stated[:1]


def _without_a_total(section: Section) -> InputError:
    with_figures = []
    for column, header in enumerate(section.header.cells):
        figures = [row for row in section.rows if row[column][:1].isdigit()]
        if column != section.columns.week and len(figures) > len(section.rows) / 2:
            with_figures.append(f"{column_letter(column)} ({plain(header, 25)})")
    message = (
        f"Row {section.header.number} has a week column, but no day columns and no weekly total, so it is ambiguous "
        f"what a week holds. Add a day column, or name the columns that add up to a week with --sum, as in --sum C,D."
    )
    if with_figures:
        message += f" Those with figures are {listed(with_figures[:MOST_COLUMNS_LISTED])}."
    return InputError(message)


def _long_run_and_the_rest(
    week: int, section: Section, row: Row, summed: Sequence[int], cells: Cells
) -> Iterator[Line]:
    columns = section.columns
    total = _total(section, row, summed, cells)
    climb_m, long_run, is_race = None, Amount(), False
    with cells.remarks.at_cell(row, columns["climb"], section.header) as (cell, column):
        climb_m = cells.climb_m(cell, columns.units.get(column))
    with cells.remarks.at_cell(row, columns["long"], section.header) as (cell, column):
        long_run = Amount() if is_blank(cell) else cells.distance(cell, columns.units.get(column))
        is_race = read_title(cell).kind is Kind.RACE
    if long_run:
        yield Line(week=week, day=None, kind=Kind.RACE if is_race else Kind.LONG, amount=long_run)

    if total.timed_s and not total.distance_m and long_run.distance_m:
        cells.remarks.add("Its totals are times, so the long runs are taken out of them at 6:00/km.")
        long_run = Amount(timed_s=long_run.distance_m / 1000 * NOMINAL_PACE_S_PER_KM)
    rest = Amount(
        distance_m=total.distance_m - long_run.distance_m,
        timed_s=total.timed_s - long_run.timed_s,
        at_least=total.at_least,
    )
    if rest.distance_m < 0 or rest.timed_s < 0:
        rest = total  # a total that is less than its long run or race has left that out
    yield Line(
        week=week, day=None, kind=Kind.EASY, amount=rest, climb_m=climb_m, lumped=True, place=f"row {row.number}"
    )


def _total(section: Section, row: Row, summed: Sequence[int], cells: Cells) -> Amount:
    total = Amount()
    for column in summed:
        unit = section.columns.units.get(column)
        amount = UNKNOWN
        with cells.remarks.at_cell(row, column, section.header) as (cell, _):
            is_timed = column in section.columns.timed
            amount = (
                Amount(timed_s=cells.time_s(cell, unit, is_long=True) or 0) if is_timed else cells.distance(cell, unit)
            )
        total += amount
    return total

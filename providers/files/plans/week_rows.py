"""Plans with a row for each week: a grid of days, or only totals."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from stridewatch.domain.core.units import NOMINAL_PACE_S_PER_KM, Units
from stridewatch.domain.core.wording import folded, listed, plain
from stridewatch.domain.errors import InputError
from stridewatch.domain.plan.reading import Hints
from stridewatch.domain.plan.written import Line, WrittenPlan
from stridewatch.domain.workout.amount import Amount
from stridewatch.domain.workout.kind import Kind, names_a_run
from stridewatch.domain.workout.title import Title, read_title
from stridewatch.providers.files.plans.cells import SECOND_OF_THE_DAY, Cells
from stridewatch.providers.files.plans.placing import Places, place_weeks
from stridewatch.providers.files.plans.sections import Found, Section, SectionRow
from stridewatch.providers.files.tables.dates import written_date
from stridewatch.providers.files.tables.sheet import CellError, Row, at_cell, column_letter
from stridewatch.providers.files.tables.values import is_blank


def read_grid(found: Found, cells: Cells, hints: Hints) -> WrittenPlan:
    rows = list(_grid_rows(found, cells))
    if not rows:
        return WrittenPlan([])
    places = _each_week_once(rows, place_weeks(rows, hints, cells.remarks))
    weekdays = list(found.sections[0].columns.weekdays.values())
    first_weekday = 0 if weekdays == sorted(weekdays) else weekdays[0]
    lines = []
    for (section, row), week in zip(rows, places.weeks, strict=True):
        if any(row.cells[len(section.header.cells) :]) and found.sheet.separator in (",", ";"):
            raise CellError(
                "It has more cells than the header. Put quotes around a cell that holds the separator."
            ).located(row)
        of_week = []
        for column, weekday in section.columns.weekdays.items():
            with at_cell(row, column, section.header) as (cell, _):
                for text in SECOND_OF_THE_DAY.split(cell):
                    title = _workout(text, cells)
                    of_week.append(
                        Line(week, (weekday - first_weekday) % 7, title.kind, title.amount, text, title.climb_m)
                    )
        _compare_with_its_total(of_week, section, row, cells)
        lines += of_week
    return WrittenPlan(lines, first_weekday=first_weekday, start=None if first_weekday else places.start)


def read_totals(found: Found, cells: Cells, hints: Hints) -> WrittenPlan:
    rows = [(section, row) for section, row in found.rows if re.search(r"\d", _label(section, row))]
    if not rows:
        return WrittenPlan([])
    summed = _summed_columns(found.sections[0], hints)
    places = _each_week_once(rows, place_weeks(rows, hints, cells.remarks))
    cells.remarks.add("It names no days, so the rules on hard days and rest days are off.")
    lines = [
        line for placed, week in zip(rows, places.weeks, strict=True) for line in _week(week, *placed, summed, cells)
    ]
    return WrittenPlan(lines, start=places.start)


def _label(section: Section, row: Row) -> str:
    return row[section.columns.week] or row[section.columns["date"]]


def _grid_rows(found: Found, cells: Cells) -> Iterator[SectionRow]:
    for section in found.sections:
        days, is_labelled = (
            section.columns.weekdays,
            section.columns.week is not None or section.columns["date"] is not None,
        )
        rows: list[Row] = []
        may_continue = False
        for row in section.rows:
            label, filled = _label(section, row), [row[column] for column in days if row[column]]
            if len(filled) > 2 and all(
                re.search(r"\d[-/]\d+[-/]\d|[a-z]{3}", c.lower()) and written_date(c) for c in filled
            ):
                continue  # a row of dates above the workouts
            if re.search(r"\d", label[:12]) or (
                len(filled) > 1 and (re.match("race|taper|recover", label.lower()) or not is_labelled)
            ):
                rows.append(row)
                may_continue = True
            elif filled and not label and may_continue and row.number == rows[-1].number + 1 and len(filled) > 1:
                rows[-1] = _continued(rows[-1], row, days)
                cells.remarks.add("A row without a week continues the week above it.")
            else:
                cells.remarks.skipped_rows += [row.number] if filled or label else []
                may_continue = False
        yield from ((section, row) for row in rows)


def _continued(upper: Row, lower: Row, days: Sequence[int] | dict[int, int]) -> Row:
    def joined(column: int) -> str:
        if column not in days or not lower[column]:
            return upper[column]
        is_a_second_run = re.search(r"\d", upper[column]) and re.search(r"\d", lower[column])
        return ("\n\n" if is_a_second_run else " ").join((upper[column], lower[column])).strip()

    return replace(upper, cells=tuple(map(joined, range(max(len(upper.cells), len(lower.cells))))))


def _workout(text: str, cells: Cells) -> Title:
    first_line, _, rest = text.partition("\n")
    # Steps under a title spell out the same workout.
    spelt_out = rest.lstrip().startswith("-") and read_title(first_line).amount
    title = cells.workout(first_line if spelt_out else text)
    if title.kind is None and not title.amount and not names_a_run(folded(text)):
        cells.remarks.unknown_words.append(text)
    return title


def _compare_with_its_total(lines: Sequence[Line], section: Section, row: Row, cells: Cells) -> None:
    column, amount = section.columns["total"], sum((line.amount for line in lines if line.is_run), Amount())
    if (
        column is None
        or column in section.columns.timed
        or not amount.whole_distance_m
        or not re.fullmatch(r"[\d.,]+ ?[a-z]*", row[column])
    ):
        return
    try:
        stated_m = cells.distance(row[column], section.columns.units.get(column)).distance_m
    except CellError:
        return  # it is only a cross-check
    if stated_m and abs(stated_m - amount.distance_m) > max(1000, 0.03 * stated_m):
        distance = (cells.unit or Units.KM).distance
        cells.remarks.add(
            f"Row {row.number} adds up to {distance(amount.distance_m)}, not its stated {distance(stated_m)}."
        )


def _each_week_once(rows: Sequence[SectionRow], places: Places) -> Places:
    first_row: dict[int, int] = {}
    for (section, row), week in zip(rows, places.weeks, strict=True):
        if first_row.setdefault(week, row.number) != row.number:
            cause = f"This week is also in row {first_row[week]}. Keep one row for each week, or add a day column."
            raise CellError(cause).located(row, section.columns.week, section.header)
    return places


def _summed_columns(section: Section, hints: Hints) -> list[int]:
    letters = {column_letter(column): column for column in range(len(section.header.cells))}
    if unknown := [letter for letter in hints.summed if letter.upper() not in letters]:
        raise InputError(f"It has no column {plain(unknown[0])}. Give --sum column letters, such as --sum C,D.")
    if hints.summed:
        return [letters[letter.upper()] for letter in hints.summed]
    stated = [column for role in ("total", "distance", "time") if (column := section.columns[role]) is not None]
    if stated:
        return [min(stated, key=lambda column: column in section.columns.timed)]
    figures = [
        f"{letter} ({plain(section.header[column], 25)})"
        for letter, column in letters.items()
        if column != section.columns.week
        and sum(row[column][:1].isdigit() for row in section.rows) > len(section.rows) / 2
    ]
    raise InputError(
        f"Row {section.header.number} has a week column, but no day columns and no weekly total, so it is ambiguous "
        f"what a week holds. Add a day column, or name the columns that add up to a week with --sum, as in --sum C,D."
        + (f" Those with figures are {listed(figures[:10])}." if figures else "")
    )


def _week(week: int, section: Section, row: Row, summed: Sequence[int], cells: Cells) -> Iterator[Line]:
    columns, total = section.columns, Amount()
    for column in summed:
        with at_cell(row, column, section.header) as (cell, _):
            unit = columns.units.get(column)
            total += (
                Amount(timed_s=cells.time_s(cell, unit) or 0) if column in columns.timed else cells.distance(cell, unit)
            )
    with at_cell(row, columns["climb"], section.header) as (cell, column):
        climb_m = cells.climb_m(cell, columns.units.get(column))
    with at_cell(row, columns["long"], section.header) as (cell, column):
        long = Amount() if is_blank(cell) else cells.distance(cell, columns.units.get(column))
        is_race = read_title(cell).kind is Kind.RACE
    if long:
        yield Line(week, None, Kind.RACE if is_race else Kind.LONG, long)
    if total.timed_s and not total.distance_m and long.distance_m:
        cells.remarks.add("Its totals are times, so the long runs are taken out of them at 6:00/km.")
        long = Amount(timed_s=long.distance_m / 1000 * NOMINAL_PACE_S_PER_KM)
    rest = Amount(total.distance_m - long.distance_m, total.timed_s - long.timed_s, total.at_least)
    # A total that is less than its long run or race leaves that out.
    yield Line(
        week, None, Kind.EASY, total if min(rest.distance_m, rest.timed_s) < 0 else rest, "", climb_m, lumped=True
    )

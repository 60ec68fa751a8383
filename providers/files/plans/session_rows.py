"""Reads plans that have a row for each workout."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from stridewatch.domain.core.day_names import weekday_named
from stridewatch.domain.plan.reading import Hints
from stridewatch.domain.plan.written import Line, WrittenPlan
from stridewatch.domain.workout.amount import UNKNOWN, Amount
from stridewatch.domain.workout.described import with_description
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.step_text import from_one_line, read_steps
from stridewatch.domain.workout.title import Title, read_title
from stridewatch.domain.workout.tree import is_as_long_as, whole_length
from stridewatch.providers.files.plans.cells import SECOND_OF_THE_DAY, Cells
from stridewatch.providers.files.plans.found import Found, Section, SectionRow
from stridewatch.providers.files.plans.placing import NUMBERED, place_sessions, weekday_of
from stridewatch.providers.files.tables.dates import written_date
from stridewatch.providers.files.tables.sheet import CellError, Row, at_cell, quoted
from stridewatch.providers.files.tables.values import header_words, is_blank

DAYS_WITHIN_CHARS = 80

_LETTER = re.compile(r"[^\W\d]")
_BETWEEN_DAYS = re.compile(r"\s*(?:,? and |[,&+/–-]| to | or )\s*")
_RANGE_MARK = re.compile("[-–]| to ")
_DURATION = re.compile(r"[-~≈]? ?[.,]?\d(?!\d?(?:-\d)?/)")
_REMARK_HEADER = re.compile("note|comment|phase")

_Legend = Mapping[str, str]  # the meaning of each code, such as "lr" for "Long run"


def read_sessions(found: Found, cells: Cells, hints: Hints) -> WrittenPlan:
    pairs = [row.filled for row in found.around if len(row.filled) == 2]
    legend = {code.lower(): meaning for code, meaning in pairs}
    for section in found.sections:
        section.columns.types = section.columns.types or _column_of_kinds(section, legend)
    rows = list(_workout_rows(found, cells))
    if not rows:
        return WrittenPlan([])
    places = place_sessions(rows, hints, cells.remarks)
    lines = [
        _line(week, day, section, row, cells, legend)
        for (section, row), week, day in zip(rows, places.weeks, places.days, strict=True)
    ]
    return WrittenPlan(lines, first_weekday=places.first_weekday, start=places.start)


def _column_of_kinds(section: Section, legend: _Legend) -> list[int]:
    """Under a header that we do not know, the column of types is told by its values."""
    for column, header in enumerate(section.header.cells):
        words, _ = header_words(header)
        if column in section.columns.roles.values() or _REMARK_HEADER.match(words):
            continue
        values = [row[column] for row in section.rows if row[column]]
        known = [value for value in values if value.lower() in legend or read_title(value).kind is not None]
        if len(known) > len(section.rows) / 2:
            return [column]
    return []


def _workout_rows(found: Found, cells: Cells) -> Iterator[SectionRow]:
    """Yields one row for each workout, and leaves notes out."""
    latest_with_a_day = None
    for section, row in found.rows:
        if _has_its_own_day(section, row):
            latest_with_a_day = row
        elif _has_figures(section, row) and _names_a_workout(section, row):
            row = _on_the_day_above(section, row, latest_with_a_day)
        else:
            if any(_LETTER.search(cell) for cell in row.filled):
                cells.remarks.skipped_rows.append(row.number)
            continue
        if row.overflows(section.header) and found.sheet.separator:
            raise CellError(
                'It has more cells than the header. Put quotes around a cell that holds the separator, as in "7,5".'
            ).located(row)
        for on_one_day in _each_day(section, row):
            for one_run in _each_run(section, on_one_day):
                yield section, one_run


def _has_its_own_day(section: Section, row: Row) -> bool:
    day = row[section.columns["day"]]
    dated = row[section.columns["date"]]
    if weekday_of(day) is not None or NUMBERED.fullmatch(day) or written_date(day) or written_date(dated):
        return True
    # A workout with an unreadable day is kept, so that the day is reported and the run is not lost.
    if (day or dated) and _has_figures(section, row):
        return True
    has_a_week = row[section.columns.week][:1].isdigit()
    return bool(day) and has_a_week and _names_a_workout(section, row)


def _has_figures(section: Section, row: Row) -> bool:
    figures = row[section.columns["distance"]] + row[section.columns["time"]]
    return any(letter.isdigit() for letter in figures)


def _names_a_workout(section: Section, row: Row) -> bool:
    return any(row[column] for column in (*section.columns.types, section.columns["description"]))


def _on_the_day_above(section: Section, row: Row, above: Row | None) -> Row:
    """A day's second workout has no day of its own where cells are merged."""
    columns = section.columns
    if above is None or row[columns.week]:
        raise CellError("The day is missing. Write Mon to Sun.").located(row, columns["day"], section.header)
    merged = (columns["day"], columns["date"])
    cells = tuple(above[column] if column in merged else cell for column, cell in enumerate(row.cells))
    return replace(row, cells=cells)


def _each_day(section: Section, row: Row) -> list[Row]:
    """Splits a row that is for several days, such as "Mon, Wed, Fri" or "Mon-Fri"."""
    with at_cell(row, section.columns["day"], section.header) as (cell, column):
        names = _BETWEEN_DAYS.split(cell[:DAYS_WITHIN_CHARS])
        named = [weekday_named(name) for name in names if name.isalpha()]
        days = [day for day in named if day is not None]
        if len(days) < len(names) or len(set(days)) < 2:
            return [row]
        kind = read_title(" ".join(row[type_column] for type_column in section.columns.types)).kind
        if "/" in cell and (kind is None or kind.is_run):
            raise CellError(
                f'{quoted(cell)} could be one run or several. Write "{names[0]} or {names[1]}", or use "and".'
            )
    if "/" in cell or " or " in cell:
        return [row]
    if len(days) == 2 and _RANGE_MARK.search(cell):
        first, last = days
        days = [(first + offset) % 7 for offset in range((last - first) % 7 + 1)]
    return [_with_cell(row, column, str(day + 1)) for day in days]


def _each_run(section: Section, row: Row) -> list[Row]:
    """Splits a row with a cell such as "AM 8 km, PM 5 km"."""
    columns = section.columns
    if len(columns.types) != 1 or row[columns["distance"]] or row[columns["time"]]:
        return [row]
    column = columns.types[0]
    return [_with_cell(row, column, text) for text in SECOND_OF_THE_DAY.split(row[column])]


def _with_cell(row: Row, column: int, text: str) -> Row:
    if row[column] == text:
        return row
    return replace(row, cells=(*row.cells[:column], text, *row.cells[column + 1 :]))


def _line(week: int, day: int | None, section: Section, row: Row, cells: Cells, legend: _Legend) -> Line:
    columns = section.columns
    name = " ".join(dict.fromkeys(row[column] for column in columns.types if row[column]))
    meaning = legend.get(name.lower(), name)
    description = row[columns["description"]]
    title = read_title(meaning if meaning or columns.types else description)
    kind = _kind(title)
    if kind and not kind.is_run:
        return Line(week=week, day=day, kind=kind, amount=Amount(), title=name)
    if not (name or description or row[columns["distance"]] or row[columns["time"]]):
        return Line(week=week, day=day, kind=Kind.REST, amount=Amount())

    sports = [read_title(part).kind for part in name.split("+")]
    amount = _distance(section, row, cells, sports)
    time_s = _time_s(section, row, cells, sports, is_measured=bool(amount or title.amount))
    climb_m = None
    with cells.remarks.at_cell(row, columns["climb"], section.header) as (cell, column):
        climb_m = cells.climb_m(cell, columns.units.get(column))
    if not amount and time_s:
        amount = Amount(timed_s=time_s)
        time_s = None
    if amount == UNKNOWN:
        in_words = _workout_in_words(section, row, cells, legend)
        amount = in_words.amount
    else:
        in_words = with_description(read_title(meaning, cells.dialect), description, cells.dialect)

    if kind is None and _LETTER.search(meaning) and not title.amount and not title.names_a_run:
        cells.remarks.unknown_words.append(meaning)
    if kind is None and columns.types and columns["distance"] is not None:
        kind = Kind.EASY  # beside a column of distances, a type that says nothing is easy
    line = Line(
        week=week,
        day=day,
        kind=kind or in_words.kind,
        amount=amount,
        title=name,
        climb_m=title.climb_m if climb_m is None else climb_m,
        time_s=time_s or None,
        steps=in_words.steps,
        place=f"row {row.number}",
    )
    return _with_its_steps(line, section, row)


def _with_its_steps(line: Line, section: Section, row: Row) -> Line:
    """Reads a row of a plan that we built. Where its figure was edited since, its title and steps no longer hold."""
    text = from_one_line(row[section.columns["steps"]])
    names = [row[column] for column in section.columns.types if row[column]]
    if not (names and _LETTER.search(text)):
        return line
    line = replace(line, kind=read_title(names[0]).kind or line.kind)
    steps = read_steps(text)
    length = whole_length(steps)
    if length.timed_s and not length.distance_m and line.time_s:
        line = replace(line, amount=Amount(timed_s=line.time_s), time_s=None)
    if steps and not is_as_long_as(steps, line.amount):
        return replace(line, title=names[0], steps=(), time_s=None)
    return replace(line, title=names[-1], steps=steps, text=text)


def _distance(section: Section, row: Row, cells: Cells, sports: Sequence[Kind | None]) -> Amount:
    columns = section.columns
    with cells.remarks.at_cell(row, columns["distance"], section.header) as (cell, column):
        if cell[-1:].isdigit():
            cell = f"{cell} {row[columns['unit']]}".strip()
        return cells.distance(_running_part(cell, sports), columns.units.get(column))
    return UNKNOWN


def _time_s(section: Section, row: Row, cells: Cells, sports: Sequence[Kind | None], is_measured: bool) -> float | None:
    with cells.remarks.at_cell(row, section.columns["time"], section.header) as (cell, column):
        header, _ = header_words(section.header[column])
        is_a_clock = ":" in cell or cell.lower().endswith(("am", "pm"))
        if header == "time" and is_a_clock and is_measured:
            return None  # beside a distance, it may be the time of day
        if Kind.CROSS in sports and "+" not in cell:
            return None  # it includes another sport
        if is_measured and not _DURATION.match(cell):
            return None  # the run is known, so words in this column cost nothing
        return cells.time_s(_running_part(cell, sports), section.columns.units.get(column), Kind.RACE in sports)
    return None


def _workout_in_words(section: Section, row: Row, cells: Cells, legend: _Legend) -> Title:
    """Takes the first type that states an amount. The description may complete it."""
    title = Title(None, UNKNOWN)
    for column in section.columns.types:
        with cells.remarks.at_cell(row, column, section.header) as (cell, _):
            if not (is_blank(cell) or cell.lower() in legend or title.amount):
                title = cells.workout(cell)
    with cells.remarks.at_cell(row, section.columns["description"], section.header) as (cell, _):
        title = with_description(title, cell, cells.dialect)
        if not title.amount and not is_blank(cell) and "\n" not in cell:
            title = replace(title, amount=cells.workout(cell).amount or UNKNOWN)
    return title


def _kind(title: Title) -> Kind | None:
    """In a type without an amount, such as "Easy + strides", the first word decides."""
    if title.kind in (Kind.RACE, Kind.CROSS, Kind.REST) or title.amount:
        return title.kind
    return title.opening_kind or title.kind


def _running_part(cell: str, kinds: Sequence[Kind | None]) -> str:
    """For "Bike + Run", it takes "6 km" out of "35 km + 6 km"."""
    parts = cell.split("+")
    if Kind.CROSS not in kinds or len(parts) != len(kinds):
        return cell
    return "+".join(part for part, kind in zip(parts, kinds, strict=True) if kind is not Kind.CROSS).strip()

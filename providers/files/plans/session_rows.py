"""Plans with a row for each workout."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from stridewatch.domain.core.day_names import weekday_named
from stridewatch.domain.core.wording import folded
from stridewatch.domain.plan.reading import Hints
from stridewatch.domain.plan.written import Line, WrittenPlan
from stridewatch.domain.workout.amount import UNKNOWN, Amount
from stridewatch.domain.workout.kind import Kind, kind_of_first_word, names_a_run
from stridewatch.domain.workout.title import Title, read_title
from stridewatch.providers.files.plans.cells import SECOND_OF_THE_DAY, Cells
from stridewatch.providers.files.plans.placing import place_sessions, weekday_of
from stridewatch.providers.files.plans.sections import Found, Section, SectionRow
from stridewatch.providers.files.tables.dates import written_date
from stridewatch.providers.files.tables.sheet import CellError, Row, at_cell, quoted
from stridewatch.providers.files.tables.values import header_words, is_blank


def read_sessions(found: Found, cells: Cells, hints: Hints) -> WrittenPlan:
    legend = {row.filled[0].lower(): row.filled[1] for row in found.around if len(row.filled) == 2}
    for section in found.sections:
        section.columns.types = section.columns.types or _column_of_kinds(section, legend)
    rows = list(_workout_rows(found, cells))
    if not rows:
        return WrittenPlan([])
    places = place_sessions(rows, hints, cells.remarks)
    lines = [
        _line(Line(week, day, None, UNKNOWN), section, row, cells, legend)
        for (section, row), week, day in zip(rows, places.weeks, places.days, strict=True)
    ]
    return WrittenPlan(lines, first_weekday=places.first_weekday, start=places.start)


def _column_of_kinds(section: Section, legend: Mapping[str, str]) -> list[int]:
    """Under a header that we do not know, told by its values."""
    for column, name in enumerate(section.header.cells):
        values = [row[column] for row in section.rows if row[column]]
        known = sum(value.lower() in legend or read_title(value).kind is not None for value in values)
        is_free = column not in section.columns.roles.values() and not re.match(
            "note|comment|phase", header_words(name)[0]
        )
        if is_free and known > len(section.rows) / 2:
            return [column]
    return []


def _workout_rows(found: Found, cells: Cells) -> Iterator[SectionRow]:
    previous = None
    for section, row in found.rows:
        columns = section.columns
        day, dated = row[columns["day"]], row[columns["date"]]
        has_a_day = weekday_of(day) is not None or written_date(day) or written_date(dated)
        has_figures = any(letter.isdigit() for role in ("distance", "time") for letter in row[columns[role]])
        says_what = any(row[column] for column in (*columns.types, columns["description"]))
        if has_a_day or (has_figures and (day or dated)) or (says_what and day and row[columns.week][:1].isdigit()):
            previous = row
        elif has_figures and says_what and not (day or dated):
            if previous is None or row[columns.week]:
                raise CellError("The day is missing. Write Mon to Sun.").located(row, columns["day"], section.header)
            # A second workout under merged cells.
            same_day = (columns["day"], columns["date"])
            row = replace(row, cells=tuple(previous[c] if c in same_day else cell for c, cell in enumerate(row.cells)))
        else:
            cells.remarks.skipped_rows += (
                [row.number] if any(re.search(r"[^\W\d]", cell) for cell in row.filled) else []
            )
            continue
        if any(row.cells[len(section.header.cells) :]) and found.sheet.separator:
            raise CellError(
                'It has more cells than the header. Put quotes around a cell that holds the separator, as in "7,5".'
            ).located(row)
        yield from ((section, part) for on_a_day in _each_day(section, row) for part in _each_run(section, on_a_day))


def _each_day(section: Section, row: Row) -> list[Row]:
    """Of a row for several days, such as "Mon, Wed, Fri" or "Mon-Fri"."""
    with at_cell(row, section.columns["day"], section.header) as (cell, column):
        names = re.split(r"\s*(?:,? and |[,&+/–-]| to | or )\s*", cell[:80])
        days = [day for name in names if name.isalpha() and (day := weekday_named(name)) is not None]
        if len(days) < len(names) or len(set(days)) < 2:
            return [row]
        kind = read_title(" ".join(row[type_column] for type_column in section.columns.types)).kind
        if "/" in cell and (kind is None or kind.is_run):
            raise CellError(
                f'{quoted(cell)} could be one run or several. Write "{names[0]} or {names[1]}", or use "and".'
            )
    if "/" in cell or " or " in cell:
        return [row]
    if len(days) == 2 and re.search("[-–]| to ", cell):
        days = [(days[0] + offset) % 7 for offset in range((days[1] - days[0]) % 7 + 1)]
    return [_with_cell(row, column, str(day + 1)) for day in days]


def _each_run(section: Section, row: Row) -> list[Row]:
    """Of a cell such as "AM 8 km, PM 5 km"."""
    columns = section.columns
    if len(columns.types) != 1 or row[columns["distance"]] or row[columns["time"]]:
        return [row]
    return [_with_cell(row, columns.types[0], text) for text in SECOND_OF_THE_DAY.split(row[columns.types[0]])]


def _with_cell(row: Row, column: int, text: str) -> Row:
    return replace(row, cells=(*row.cells[:column], text, *row.cells[column + 1 :])) if row[column] != text else row


def _line(place: Line, section: Section, row: Row, cells: Cells, legend: Mapping[str, str]) -> Line:
    columns = section.columns
    name = " ".join(dict.fromkeys(filter(None, (row[column] for column in columns.types))))
    meaning, description = legend.get(name.lower(), name), row[columns["description"]]
    title = read_title(meaning or description * (not columns.types))
    kind = _kind(title, meaning)
    if kind and not kind.is_run:
        return replace(place, kind=kind, amount=Amount(), title=name)
    if not (name or description or row[columns["distance"]] or row[columns["time"]]):
        return replace(place, kind=Kind.REST, amount=Amount())

    parts = [read_title(part).kind for part in name.split("+")]
    with at_cell(row, columns["distance"], section.header) as (cell, column):
        cell = f"{cell} {row[columns['unit']]}".strip() if cell[-1:].isdigit() else cell
        amount = cells.distance(_running_part(cell, parts), columns.units.get(column))
    with at_cell(row, columns["time"], section.header) as (cell, column):
        # Beside a distance, a column called only "time" may be the time of day.
        is_a_clock = ":" in cell or cell.lower().endswith(("am", "pm"))
        is_unclear = header_words(section.header[column])[0] == "time" and is_a_clock and bool(amount or title.amount)
        is_shared = Kind.CROSS in parts and "+" not in cell
        time_s = (
            None if is_unclear or is_shared else cells.time_s(_running_part(cell, parts), columns.units.get(column))
        )
    with at_cell(row, columns["climb"], section.header) as (cell, column):
        climb_m = cells.climb_m(cell, columns.units.get(column))

    if not amount and time_s:
        amount, time_s = Amount(timed_s=time_s), None
    for fallback in (*columns.types, columns["description"]):
        with at_cell(row, fallback, section.header) as (cell, _):
            if amount == UNKNOWN and not is_blank(cell) and cell.lower() not in legend:
                amount = cells.workout(cell).amount or UNKNOWN
    if kind is None and re.search(r"[^\W\d]", meaning) and not (title.amount or names_a_run(folded(meaning))):
        cells.remarks.unknown_words.append(meaning)
    # Beside a column of distances, a type that says nothing is easy.
    kind = kind or (Kind.EASY if columns.types and columns["distance"] is not None else None)
    return replace(
        place,
        kind=kind,
        amount=amount,
        title=name,
        climb_m=title.climb_m if climb_m is None else climb_m,
        time_s=time_s or None,
    )


def _kind(title: Title, text: str) -> Kind | None:
    if title.kind in (Kind.RACE, Kind.CROSS, Kind.REST):
        return title.kind
    first = kind_of_first_word(folded(text))
    return first if first and not title.amount else title.kind


def _running_part(cell: str, kinds: Sequence[Kind | None]) -> str:
    """Of a brick such as "Bike + Run", whose figures are "35 km + 6 km"."""
    parts = cell.split("+")
    if Kind.CROSS not in kinds or len(parts) != len(kinds):
        return cell
    return "+".join(part for part, kind in zip(parts, kinds, strict=True) if kind is not Kind.CROSS).strip()

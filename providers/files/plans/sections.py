"""Finds the plan among whatever else a sheet holds."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from stridewatch.domain.core.day_names import weekday_named
from stridewatch.domain.core.wording import folded
from stridewatch.providers.files.plans.columns import Columns, Shape, columns_of, is_header
from stridewatch.providers.files.tables.sheet import HEADER_WITHIN_ROWS, CellError, Row, Sheet, quoted

HEADING_WITHIN_CHARS = 60
LISTED_DAY_WITHIN_CHARS = 400
TOTAL_WITHIN_CELLS = 3  # the word may follow a week and a date

# "Week 3", "W3" or "## Semana 3", but not the date in "Week 3/4"
WEEK_LABEL = re.compile(r"\W*(?:weeks?|wk|w|semana|sem|woche|semaine|settimana)\W{0,3}(\d{1,4})(?![\d/.-]\d)")
_WEEK_RANGE = re.compile(r"\W*(?:weeks|week|wks?) ?\d+ ?(?:[-–&]|to|and) ?\d\d?\W*")  # "Weeks 2-3"
_UNNUMBERED_WEEK = re.compile(r"\W*(?:race|taper|recovery) week\W*")
_OF_WHAT = r"(?:(?:week(?:ly)?|grand|wk)(?: \d+)? )?"
_TOTAL = re.compile(rf"\W*{_OF_WHAT}(?:sub)?(?:totals?|sum|summe|gesamt|average|totale?s?)\b")  # "Week 3 subtotal"

_BULLET = r"[-*•\s]*"
_TICK_BOX = r"(?:\[[ xX]\] ?)?"
_AFTER_THE_DAY = r"(?::\**|\t| [-–—] | {2,})"
# "- [x] **Tuesday:** 6 miles"
_LISTED_DAY = re.compile(
    rf"{_BULLET}{_TICK_BOX}\**(?P<day>[^\W\d]+[^:\t]{{0,30}}?)\**{_AFTER_THE_DAY}\s*(?P<workout>.*)"
)
_LISTED_WITHOUT_A_MARK = re.compile(rf"{_BULLET}(?P<day>[^\W\d]{{3,}})\s+(?P<workout>.{{1,60}})")  # "Tuesday 6 miles"
_DAY_ALONE = re.compile(r"[-*•#\s]*(?P<day>[^\W\d]{3,})\W*(?P<workout>)")  # "### Tuesday"


@dataclass(slots=True)
class Section:
    """Holds the rows under one header."""

    header: Row
    columns: Columns
    rows: list[Row] = field(default_factory=list)
    headings: dict[int, int] = field(default_factory=dict)  # the week that a heading gives each row, by its number


SectionRow = tuple[Section, Row]


@dataclass(frozen=True, slots=True)
class Found:
    """Holds the sections of a sheet that make up its plan."""

    sheet: Sheet
    shape: Shape
    sections: Sequence[Section]
    around: Sequence[Row]  # titles, legends and notes

    @property
    def rows(self) -> Iterator[SectionRow]:
        return ((section, row) for section in self.sections for row in section.rows)


def find_plan(sheet: Sheet) -> Found | None:
    """Among several tables, it takes those that say the most: days go before weeks."""
    sections, around = _split(sheet)
    sections = [section for section in sections if section.rows]
    shapes = [section.columns.shape for section in sections if section.columns.shape]
    if not shapes:
        return None
    shape = max(shapes)
    chosen = [section for section in sections if section.columns.shape is shape]
    return Found(sheet=sheet, shape=shape, sections=chosen, around=around)


def _split(sheet: Sheet) -> tuple[list[Section], list[Row]]:
    """Sorts the rows into sections, and those around them. Totals are dropped."""
    is_a_list = all(row.is_prose for row in sheet.rows)
    rows = _list_as_a_table(sheet.rows) if is_a_list else sheet.rows
    sections: list[Section] = []
    around = []
    current = None
    week = None  # by the latest heading
    for row in rows:
        filled = row.filled
        if not filled:
            continue
        lone_cell = filled[0] if len(filled) == 1 else ""
        if _is_a_week_range(lone_cell) and not _has_a_week_column(sheet):
            error = CellError(f"{quoted(lone_cell)} heads several weeks. Write each week out under its own heading.")
            raise error.located(row)

        if _may_be_a_header(row, current) and is_header(row.cells):
            current = Section(row, columns_of(row.cells))
            sections.append(current)
            if _week_in(row[0]) is not None:
                week = _week_in(row[0])
        elif _week_in(lone_cell) is not None and not _is_in_week_column(row, current):
            week = _week_in(lone_cell)
        elif _is_an_unnumbered_week(lone_cell):
            week = _week_after(week, sections)
        elif row.opens_a_table:  # one that is no plan, such as a table of paces
            around.append(row)
            current = None
        elif current is None or row.is_prose:
            around.append(row)
        elif not is_total(row):
            current.rows.append(row)
            if week is not None:
                current.headings[row.number] = week
    return sections, around


def _week_in(heading: str) -> int | None:
    label = WEEK_LABEL.match(_start_of(heading))
    return int(label[1]) if label else None


def _is_a_week_range(heading: str) -> bool:
    return bool(_WEEK_RANGE.fullmatch(_start_of(heading)))


def _is_an_unnumbered_week(heading: str) -> bool:
    return bool(_UNNUMBERED_WEEK.fullmatch(_start_of(heading)))


def _start_of(heading: str) -> str:
    return folded(heading[:HEADING_WITHIN_CHARS])


def _week_after(week: int | None, sections: Sequence[Section]) -> int | None:
    """Straight below "Week 4", the words "Race week" only describe it."""
    used = [number for section in sections for number in section.headings.values()]
    if week is None or week not in used:
        return week
    counts_down = week < used[0]
    return week - 1 if counts_down else week + 1


def _has_a_week_column(sheet: Sheet) -> bool:
    """Where tables number their weeks themselves, a heading is only the title of a phase."""
    leading = sheet.rows[:HEADER_WITHIN_ROWS]
    return any(is_header(row.cells) and columns_of(row.cells).week is not None for row in leading)


def is_total(row: Row) -> bool:
    for cell in row.filled[:TOTAL_WITHIN_CELLS]:
        if cell[0].isdigit() or WEEK_LABEL.fullmatch(folded(cell[:20])):
            continue
        return bool(_TOTAL.match(folded(cell[:40]))) and not _names_a_workout(cell)
    return False


def _names_a_workout(cell: str) -> bool:
    return bool(re.search(r"body|rest", cell, re.IGNORECASE))  # "total body strength", "total rest"


def _may_be_a_header(row: Row, current: Section | None) -> bool:
    """Within a table, a row with figures is no header. This also spares most rows the search for one."""
    if row.is_prose:
        return False
    return current is None or row.opens_a_table or not any(cell[0].isdigit() for cell in row.filled)


def _is_in_week_column(row: Row, section: Section | None) -> bool:
    """In a grid, "Week 4" alone in the week column is an empty week and not a heading."""
    return (
        section is not None
        and not row.is_prose
        and section.columns.shape is Shape.GRID
        and bool(row[section.columns.week])
    )


def _list_as_a_table(lines: Sequence[Row]) -> list[Row]:
    """Turns lines such as "Tuesday: 6 miles" into rows of day and workout. Other lines stay as they are."""
    rows = [Row(0, ("Day", "Workout"))]
    for line in lines:
        text = line[0][:LISTED_DAY_WITHIN_CHARS]
        above = rows[-1]
        is_below_a_day_alone = not above.is_prose and not above[1]
        if listed := _listed_day(text):
            rows.append(Row(line.number, (listed["day"], listed["workout"])))
        elif is_below_a_day_alone and text and not _opens_something_else(line):
            rows[-1] = Row(above.number, (above[0], text.lstrip("-*• ")))
        else:
            rows.append(line)
    return rows


def _listed_day(text: str) -> re.Match[str] | None:
    listed = _LISTED_DAY.fullmatch(text)
    if listed is None:
        listed = _LISTED_WITHOUT_A_MARK.fullmatch(text) or _DAY_ALONE.fullmatch(text)
        # Without a mark after it, only its capital tells "Sun" from "sun".
        if listed is None or not listed["day"].istitle():
            return None
    return listed if weekday_named(listed["day"]) is not None else None


def _opens_something_else(line: Row) -> bool:
    return _week_in(line[0]) is not None or _is_an_unnumbered_week(line[0]) or is_total(line)

"""Finding the plan among whatever else a sheet holds."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from stridewatch.domain.core.day_names import weekday_named
from stridewatch.domain.core.wording import folded
from stridewatch.providers.files.plans.columns import Columns, Shape, columns_of, is_header
from stridewatch.providers.files.tables.sheet import CellError, Row, Sheet, quoted

WEEK_LABEL = re.compile(r"\W*(?:weeks?|wk|w|semana|sem|woche|semaine|settimana)\W{0,3}(\d{1,4})(?![\d/.-]\d)")
_WEEK_RANGE = re.compile(r"\W*(?:weeks|week|wks?) ?\d+ ?(?:[-–&]|to|and) ?\d\d?\W*")
_UNNUMBERED_WEEK = re.compile(r"\W*(?:race|taper|recovery) week\W*")
_TOTAL = re.compile(
    r"\W*(?:(?:week(?:ly)?|grand|wk)(?: \d+)? )?(?:sub)?(?:totals?|sum|summe|gesamt|average|totale?s?)\b"
)
_LISTED_DAY = re.compile(
    r"[-*•\s]*(?:\[[ xX]\] ?)?\**(?P<day>[^\W\d]+[^:\t]{0,30}?)\**(?::\**|\t| [-–—] | {2,})\s*(?P<workout>.*)"
)
_LISTED_WITHOUT_A_MARK = re.compile(r"[-*•\s]*(?P<day>[^\W\d]{3,})\s+(?P<workout>.{1,60})")
_DAY_ALONE = re.compile(r"[-*•#\s]*(?P<day>[^\W\d]{3,})\W*(?P<workout>)")


@dataclass(slots=True)
class Section:
    """The rows under one header."""

    header: Row
    columns: Columns
    rows: list[Row] = field(default_factory=list)
    headings: dict[int, int] = field(default_factory=dict)  # the week that a heading gives each row, by its number


SectionRow = tuple[Section, Row]


@dataclass(frozen=True, slots=True)
class Found:
    sheet: Sheet
    shape: Shape
    sections: Sequence[Section]
    around: Sequence[Row]  # titles, legends and notes

    @property
    def rows(self) -> Iterator[SectionRow]:
        return ((section, row) for section in self.sections for row in section.rows)


def find_plan(sheet: Sheet) -> Found | None:
    """Among several tables, those that say the most: days before weeks."""
    rows = _listed(sheet.rows) if all(row.is_prose for row in sheet.rows) else sheet.rows
    sections: list[Section] = []
    around, current, heading = [], None, None
    for row in (row for row in rows if row.filled):
        if len(row.filled) == 1 and _WEEK_RANGE.fullmatch(folded(row.filled[0][:60])) and not _holds_weeks(sheet):
            raise CellError(
                f"{quoted(row.filled[0])} heads several weeks. Write each week out under its own heading."
            ).located(row)
        if not row.is_prose and _may_be_a_header(row, current) and is_header(row.cells):
            sections.append(current := Section(row, columns_of(row.cells)))
            heading = _heading(row[0]) if _heading(row[0]) is not None else heading
        elif (
            len(row.filled) == 1
            and (week := _heading(row.filled[0])) is not None
            and not _is_in_week_column(row, current)
        ):
            heading = week
        elif len(row.filled) == 1 and _UNNUMBERED_WEEK.fullmatch(folded(row.filled[0][:60])):
            heading = _week_after(heading, sections)
        elif current is None or row.is_prose or row.opens_a_table:
            around.append(row)
            current = None if row.opens_a_table else current
        elif not is_total(row):
            current.rows.append(row)
            current.headings.update({} if heading is None else {row.number: heading})
    if not (shapes := [section.columns.shape for section in sections if section.rows and section.columns.shape]):
        return None
    return Found(sheet, max(shapes), [s for s in sections if s.rows and s.columns.shape is max(shapes)], around)


def _week_after(heading: int | None, sections: Sequence[Section]) -> int | None:
    """Straight below "Week 4", the words "Race week" only describe it."""
    used = [week for section in sections for week in section.headings.values()]
    if heading is None or heading not in used:
        return heading
    return heading - 1 if heading < used[0] else heading + 1


def _holds_weeks(sheet: Sheet) -> bool:
    """Whether its tables number their weeks themselves, so that a heading is only a phase's title."""
    return any(is_header(row.cells) and columns_of(row.cells).week is not None for row in sheet.rows[:200])


def is_total(row: Row) -> bool:
    words = [cell for cell in row.filled[:3] if not cell[0].isdigit() and not WEEK_LABEL.fullmatch(folded(cell[:20]))]
    return bool(words) and bool(_TOTAL.match(folded(words[0][:40]))) and not _names_a_workout(words[0])


def _names_a_workout(cell: str) -> bool:
    return bool(re.search(r"body|rest", cell, re.IGNORECASE))  # "total body strength", "total rest"


def _may_be_a_header(row: Row, current: Section | None) -> bool:
    """Within a table, a row of figures is not one. This also spares most rows the search."""
    return current is None or row.opens_a_table or not any(cell[0].isdigit() for cell in row.filled)


def _heading(cell: str) -> int | None:
    return int(label[1]) if (label := WEEK_LABEL.match(folded(cell[:60]))) else None


def _is_in_week_column(row: Row, section: Section | None) -> bool:
    return (
        section is not None
        and not row.is_prose
        and section.columns.shape is Shape.GRID
        and bool(row[section.columns.week])
    )


def _listed(lines: Sequence[Row]) -> list[Row]:
    """Lines such as "Tuesday: 6 miles", as a table of day and workout."""
    rows: list[Row] = []
    for line in lines:
        text = line[0][:400]
        day = _LISTED_DAY.fullmatch(text) or _LISTED_WITHOUT_A_MARK.fullmatch(text) or _DAY_ALONE.fullmatch(text)
        if day and weekday_named(day["day"]) is not None and (day.re is _LISTED_DAY or day["day"].istitle()):
            rows.append(Row(line.number, (day["day"], day["workout"])))
        elif rows and rows[-1].cells[1:] == ("",) and text and not _opens_something_else(line):
            rows[-1] = Row(rows[-1].number, (rows[-1][0], text.lstrip("-*• ")))  # the workout is below its day
        else:
            rows.append(line)
    return [Row(0, ("Day", "Workout")), *rows]


def _opens_something_else(line: Row) -> bool:
    return _heading(line[0]) is not None or bool(_UNNUMBERED_WEEK.fullmatch(folded(line[0][:60]))) or is_total(line)

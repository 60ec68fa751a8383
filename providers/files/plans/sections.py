"""Finds the tables of a plan among whatever else a sheet holds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from stridewatch.domain.core.wording import folded
from stridewatch.domain.workout.title import NO_DIALECT, first_distance_in
from stridewatch.providers.files.plans import headings
from stridewatch.providers.files.plans.columns import Shape, columns_of, is_header
from stridewatch.providers.files.plans.found import Found, Section
from stridewatch.providers.files.plans.run_columns import complete
from stridewatch.providers.files.tables.sheet import CellError, Row, Sheet, quoted

TOTAL_WITHIN_CELLS = 3  # the word may follow a week and a date


def find_plan(sheet: Sheet) -> Found | None:
    """Among several tables, it takes those that say the most: days go before weeks."""
    tables = _Tables()
    for row in sheet.rows:
        if row.filled:
            tables.read(row)
    sections = [section for section in tables.sections if section.rows and section.columns.shape]
    if not sections:
        return None
    remarks = list(dict.fromkeys(filter(None, map(complete, sections))))
    # A table of days that belong to no week shows a usual week, if there is another.
    # One with dates but no weeks lists races, if there is another.
    by_day = [section for section in sections if section.columns.shape is not Shape.WEEKS]
    by_week = [section for section in by_day if section.has_weeks]
    placed = by_week or [section for section in sections if _is_placed(section)] or sections
    shape = max(section.columns.shape for section in placed if section.columns.shape)
    chosen = [section for section in placed if section.columns.shape is shape]
    for section in chosen:
        if heading := tables.under_several_weeks.get(section.header.number):
            cause = f"{quoted(heading.filled[0])} heads several weeks. Write each week out under its own heading."
            raise CellError(cause).located(heading)
    summaries = [section for section in sections if section.columns.shape is Shape.WEEKS]
    left_out = [section.header.number for section in by_day if section not in placed]
    return Found(sheet, shape, chosen, tables.around, dict(_totals_in(summaries)) | tables.totals, left_out, remarks)


def _is_placed(section: Section) -> bool:
    columns = section.columns
    has_dated_days = any(cell.isdigit() for row in section.rows for cell in row[columns["day"]][3:])
    return columns.week is not None or columns["date"] is not None or bool(section.headings) or has_dated_days


def _totals_in(summaries: Sequence[Section]) -> Iterator[tuple[int, str]]:
    for section in summaries:
        column = section.columns["total"] if section.columns["total"] is not None else section.columns["distance"]
        for row in section.rows:
            week = _week_labelled(row[section.columns.week])
            if week is not None and column not in section.columns.timed:
                yield week, row[column]


def _week_labelled(label: str) -> int | None:
    return int(label) if label.isdecimal() and len(label) < 4 else headings.week_in(label)


@dataclass(slots=True)
class _Tables:
    """Sorts the rows into sections, their totals, and what stands around them."""

    sections: list[Section] = field(default_factory=list)
    around: list[Row] = field(default_factory=list)
    totals: dict[int, str] = field(default_factory=dict)
    under_several_weeks: dict[int, Row] = field(default_factory=dict)  # the heading, by the header of its table
    current: Section | None = None
    week: int | None = None  # by the latest heading
    several_weeks: Row | None = None  # the latest heading, if it is for several

    def read(self, row: Row) -> None:
        lone_cell = row.filled[0] if len(row.filled) == 1 else ""
        if self._may_be_a_header(row) and is_header(row.cells):
            self.current = Section(row, columns_of(row.cells))
            self.sections.append(self.current)
            if (week := headings.week_in(row[0])) is not None:
                self._open_week(week, "")
        elif headings.weeks_in(lone_cell):
            self.several_weeks = row
        elif is_total(row):
            self._take_total(row)
        elif (week := headings.week_in(lone_cell)) is not None and not self._is_in_week_column(row):
            self._open_week(week, lone_cell)
        elif headings.is_an_unnumbered_week(lone_cell):
            used = dict.fromkeys(number for section in self.sections for number in section.headings.values())
            self.week = headings.week_after(self.week, used)
        elif row.opens_a_table:  # one that is no plan, such as a table of paces
            self.around.append(row)
            self.current = None
        elif self.current is None or row.is_prose:
            self.around.append(row)
        else:
            self._add(row, self.current)

    def _open_week(self, week: int, heading: str) -> None:
        self.week, self.several_weeks = week, None
        if first_distance_in(heading, NO_DIALECT):
            self.totals[week] = heading

    def _add(self, row: Row, section: Section) -> None:
        section.rows.append(row)
        if self.week is not None:
            section.headings[row.number] = self.week
        # Where tables number their weeks themselves, such a heading is only the title of a phase.
        if self.several_weeks and section.columns.week is None and section.columns["date"] is None:
            self.under_several_weeks[section.header.number] = self.several_weeks

    def _take_total(self, row: Row) -> None:
        section, week = self.current, self.week
        if section and section.rows and section.columns.week is not None:
            label = next(
                (above[section.columns.week] for above in reversed(section.rows) if above[section.columns.week]), ""
            )
            # One total below the last of several weeks is that of the whole plan.
            is_of_a_week = section.columns.shape is Shape.SESSIONS and any("w" in cell.lower() for cell in row.filled)
            week = _week_labelled(label) if is_of_a_week else None
        if week is not None:
            in_its_column = row[section.columns["distance"]] if section and not row.is_prose else ""
            self.totals[week] = in_its_column or " ".join(row.filled)

    def _may_be_a_header(self, row: Row) -> bool:
        """Within a table, a row with figures is no header. This also spares most rows the search for one."""
        if row.is_prose:
            return False
        return self.current is None or row.opens_a_table or not any(cell[0].isdigit() for cell in row.filled)

    def _is_in_week_column(self, row: Row) -> bool:
        """In a grid, "Week 4" alone in the week column is an empty week and not a heading."""
        section = self.current
        return (
            section is not None
            and not row.is_prose
            and section.columns.shape is Shape.GRID
            and bool(row[section.columns.week])
        )


def is_total(row: Row) -> bool:
    for cell in row.filled[:TOTAL_WITHIN_CELLS]:
        if not (cell[0].isdigit() or headings.WEEK_LABEL.fullmatch(folded(cell[:20]))):
            return headings.opens_a_total(cell)
    return False

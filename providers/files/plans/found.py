"""Holds the part of a file that is its plan, as rows under headers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from stridewatch.providers.files.plans.columns import Columns, Shape
from stridewatch.providers.files.tables.sheet import Row, Sheet


@dataclass(slots=True)
class Section:
    """Holds the rows under one header."""

    header: Row
    columns: Columns
    rows: list[Row] = field(default_factory=list)
    headings: dict[int, int] = field(default_factory=dict)  # the week that a heading gives each row, by its number

    @property
    def has_weeks(self) -> bool:
        return self.columns.week is not None or bool(self.headings)


SectionRow = tuple[Section, Row]


@dataclass(frozen=True, slots=True)
class Found:
    sheet: Sheet
    shape: Shape
    sections: Sequence[Section]
    around: Sequence[Row]  # titles, legends and notes
    totals: Mapping[int, str] = field(default_factory=dict)  # the text in which it states a week's total
    left_out: Sequence[int] = ()  # rows that look like workouts, but belong to no week
    remarks: Sequence[str] = ()
    is_a_list: bool = False

    @property
    def rows(self) -> Iterator[SectionRow]:
        return ((section, row) for section in self.sections for row in section.rows)

    @property
    def worth(self) -> tuple[bool, bool, int]:
        """Of two readings of one file, that which says more is the plan: days go before weeks, then numbered weeks, then more rows."""
        days = sum(len(section.rows) * max(1, len(section.columns.weekdays)) for section in self.sections)
        return self.shape is not Shape.WEEKS, any(section.has_weeks for section in self.sections), days

"""Gathers what we tell the user about how a plan file was read."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from stridewatch.domain.core.wording import listed
from stridewatch.domain.errors import InputError
from stridewatch.providers.files.tables.sheet import CellError, Row, at_cell

MOST_WEEKS = 520
MOST_LISTED = 8  # words or rows in one remark


class OddCell(CellError):
    """One such cell costs only itself. Many are a sign that the file is misread."""


@dataclass(slots=True)
class Remarks:
    said: list[str] = field(default_factory=list)
    unknown_words: list[str] = field(default_factory=list)
    skipped_rows: list[int] = field(default_factory=list)
    odd_cells: list[InputError] = field(default_factory=list)
    totals: dict[int, str] = field(default_factory=dict)  # the text in which a week's row states its total

    def add(self, text: str) -> None:
        if text not in self.said:
            self.said.append(text)

    @contextmanager
    def at_cell(self, row: Row, column: int | None, header: Row) -> Iterator[tuple[str, int]]:
        """Yields the cell and its column. If the cell is odd, that is noted, and the rest of the block is passed over."""
        with at_cell(row, column, header) as cell_and_column:
            try:
                yield cell_and_column
            except OddCell as error:
                self.odd_cells.append(error.located(row, column if header.number else None, header))


def first_few(items: Sequence[str]) -> str:
    shown = list(items[:MOST_LISTED])
    if len(items) > MOST_LISTED:
        shown.append(f"{len(items) - MOST_LISTED} more")
    return listed(shown)

"""Holds a table as rows of text, which still know where they came from."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from string import ascii_uppercase

from stridewatch.domain.core.wording import plain
from stridewatch.domain.errors import InputError

HEADER_WITHIN_ROWS = 200  # titles and notes may stand above it
LONGEST_QUOTE_CHARS = 40

IsHeader = Callable[[Sequence[str]], bool]


@dataclass(frozen=True, slots=True)
class Limits:
    size_bytes: int = 5 * 2**20
    unpacked_bytes: int = 20 * 2**20
    rows: int = 20_000
    columns: int = 200

    def too_many_rows(self) -> InputError:
        return InputError(f"It has over {self.rows:,} rows, which is the limit. Save only the table itself.")


@dataclass(frozen=True, slots=True)
class Row:
    number: int  # as an editor or a spreadsheet shows it
    cells: tuple[str, ...]
    is_prose: bool = False  # a line outside any table
    opens_a_table: bool = False  # in Markdown, the row above a rule
    is_hidden: bool = False  # in a workbook
    struck: frozenset[int] = frozenset()  # the columns whose cells are struck out, in a workbook

    def __getitem__(self, column: int | None) -> str:
        """A column that the row does not have is empty."""
        return self.cells[column] if column is not None and 0 <= column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def overflows(self, header: "Row") -> bool:
        """Says whether the row has text beyond the header's last column."""
        return any(self.cells[len(header.cells) :])


@dataclass(frozen=True, slots=True)
class Sheet:
    rows: Sequence[Row]
    form: str  # how it was read, for the user
    name: str = ""  # in a workbook
    separator: str = ""
    remarks: Sequence[str] = ()
    lines: Sequence[Row] = ()  # of a text, each in one cell, with its indent


class CellError(InputError):
    """Says what is wrong with a value, and the cure. Whoever knows its place adds that, with `located`."""

    def located(self, row: Row, column: int | None = None, header: Row | None = None) -> InputError:
        if column is None:
            return InputError(f"Row {row.number}: {self}")
        named = f" ({plain(header[column], 30)})" if header and header[column] else ""
        return InputError(f"Row {row.number}, column {column_letter(column)}{named}: {self}")


@contextmanager
def at_cell(row: Row, column: int | None, header: Row) -> Iterator[tuple[str, int]]:
    """Yields the cell and its column, and gives any CellError that place. Without a column, the cell is empty."""
    try:
        yield row[column], -1 if column is None else column
    except CellError as error:
        raise error.located(row, column, header) from None


def column_letter(column: int) -> str:
    """Names a column as a spreadsheet does: 0 is A, and 26 is AA."""
    rounds, place = divmod(column, len(ascii_uppercase))
    prefix = column_letter(rounds - 1) if rounds > 0 else ""
    return prefix + ascii_uppercase[place]


def quoted(cell: str) -> str:
    shown = "".join(letter if letter.isprintable() else " " for letter in cell[:LONGEST_QUOTE_CHARS])
    if len(cell) > LONGEST_QUOTE_CHARS:
        shown += "..."
    return f'"{shown}"'


def within(limits: Limits, rows: Iterable[Row]) -> Iterator[Row]:
    """Passes the rows on until one breaks a limit."""
    for count, row in enumerate(rows, 1):
        if count > limits.rows:
            raise limits.too_many_rows()
        if any(row.cells[limits.columns :]):
            raise InputError(f"Row {row.number} has over {limits.columns} columns, which is the limit.")
        yield row

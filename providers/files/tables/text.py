"""Reads a table from text, whether it is delimited, Markdown, or aligned with spaces."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from stridewatch.domain.errors import InputError
from stridewatch.providers.files.tables.sheet import HEADER_WITHIN_ROWS, IsHeader, Limits, Row, Sheet, within
from stridewatch.providers.files.tables.values import clean

MOST_LINES_PER_ROW = 10  # on average; a quoted cell may hold several

_PADDING = "\0\x1a"  # old programs end a file with zeros or Ctrl-Z
_PIPE = "|"
_SPACES = "  "
# Where two separators give headers of the same width, the earlier one wins.
_FORMS = {
    ",": "CSV with commas",
    ";": "CSV with semicolons",
    "\t": "CSV with tabs",
    _PIPE: "a Markdown table",
    _SPACES: "columns aligned with spaces",
}


def read_text(text: str, is_header: IsHeader, limits: Limits) -> Sheet:
    """Text without any header has no rows, but only its lines."""
    text = text.rstrip(_PADDING)
    if text.count("\n") > MOST_LINES_PER_ROW * limits.rows:
        raise limits.too_many_rows()
    separator = _separator(text, is_header, limits)
    lines = [
        Row(number, (line[: len(line) - len(line.lstrip())] + clean(line),), is_prose=True)
        for number, line in enumerate(text.split("\n"), 1)
    ]
    if separator is None:
        return Sheet([], "plain text", lines=list(within(limits, lines)))
    return Sheet(list(within(limits, _rows(text, separator))), _FORMS[separator], separator=separator, lines=lines)


def delimiter_of(head: str, is_header: IsHeader, limits: Limits) -> str | None:
    """Tells from the head of a text whether it is CSV, and with which separator."""
    separator = None if "\0" in head.rstrip("\0") else _separator(head, is_header, limits)
    return None if separator in (_PIPE, _SPACES) else separator


def _separator(text: str, is_header: IsHeader, limits: Limits) -> str | None:
    """Picks the separator that gives the widest header. This errs less often than csv.Sniffer."""
    best = None
    widest = 0
    for separator in _FORMS:
        if separator not in text:
            continue
        width = _header_width(_rows(text, separator), is_header, limits)
        if width > widest:
            best = separator
            widest = width
    return best


def _header_width(rows: Iterator[Row], is_header: IsHeader, limits: Limits) -> int:
    with suppress(InputError):  # with a wrong separator, quotes fall anywhere
        for row in islice(rows, HEADER_WITHIN_ROWS):
            if not row.is_prose and is_header(row.cells[: limits.columns]):
                return len(row.filled)
    return 0


def _rows(text: str, separator: str) -> Iterator[Row]:
    if separator == _PIPE:
        # markdown-it is slow to import, and most files have no pipe.
        from stridewatch.providers.files.tables.markdown import piped_rows

        return piped_rows(text)
    if separator == _SPACES:
        return _aligned_rows(text)
    return delimited_rows(io.StringIO(text), separator)


def delimited_rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    quotes = 0
    has_ended = False

    def counted() -> Iterator[str]:
        nonlocal quotes, has_ended
        for line in lines:
            quotes += line.count('"')
            yield line.rstrip(_PADDING)
        has_ended = True

    number = 1
    try:
        for cells in csv.reader(counted(), delimiter=separator, skipinitialspace=separator != "\t"):
            # A quote that is never closed swallows the rows below it.
            if has_ended and quotes % 2 and cells and cells[-1].count("\n") > 1:
                raise csv.Error
            # A leading apostrophe only tells a spreadsheet that the cell is text.
            cleaned = [clean(cell).removeprefix("'") if cell else "" for cell in cells]
            yield Row(number, tuple(cleaned))
            number += 1
    except csv.Error:
        raise InputError(f'Row {number} has a quote (") that is not closed, or a cell of over 128 KiB.') from None


def _aligned_rows(text: str) -> Iterator[Row]:
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip(" -=+"):
            cells = tuple(map(clean, re.split(r" {2,}", line.strip())))
            yield Row(number, cells, is_prose=len(cells) < 2 or _PIPE in line)

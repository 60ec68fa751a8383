"""Tables in text: delimited, Markdown, or aligned with spaces."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from stridewatch.domain.errors import InputError
from stridewatch.providers.files.tables.sheet import IsHeader, Limits, Row, Sheet, within

SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs"}
HEADER_WITHIN_ROWS = 200
_RULE = re.compile(r"[\s|:+]*[-=][\s|:+=-]*")
_EMPHASIS = re.compile(r"\*\*|__|`|~~|^[*_]+|[*_]+$")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200c\u200e\u200f\u2060\ufeff\u00ad"))


def clean(cell: str) -> str:
    if not cell.isascii():
        cell = unicodedata.normalize("NFKC", cell.replace("½", ".5").translate(_INVISIBLE)).replace("−", "-")
    return cell.strip()


def read_text(text: str, is_header: IsHeader, limits: Limits) -> Sheet:
    """Without any header, it comes back as lines of prose."""
    if text.count("\n") > 10 * limits.rows:
        raise InputError(f"It has over {limits.rows:,} rows, which is the limit. Save only the table itself.")
    readings = {separator: _delimited(text, separator) for separator in SEPARATORS if separator in text}
    readings |= {mark[0]: read(text) for mark, read in (("|", _piped), ("  ", _aligned)) if mark in text}
    best, widest = None, 0
    for separator, rows in readings.items():
        headers = (row for row in _leading(rows) if not row.is_prose and is_header(row.cells[: limits.columns]))
        if (header := next(headers, None)) and len(header.filled) > widest:
            best, widest = separator, len(header.filled)
    if best is None:
        lines = (Row(number, (clean(line),), is_prose=True) for number, line in enumerate(text.split("\n"), 1))
        return Sheet(list(within(limits, lines)), "plain text")
    form = {"|": "a Markdown table", " ": "columns aligned with spaces"}.get(best) or f"CSV with {SEPARATORS[best]}"
    rows = _delimited(text, best) if best in SEPARATORS else _piped(text) if best == "|" else _aligned(text)
    return Sheet(list(within(limits, rows)), form, separator=best)


def _leading(rows: Iterator[Row]) -> list[Row]:
    leading: list[Row] = []
    with suppress(InputError):  # with a wrong separator, quotes fall anywhere
        leading.extend(islice(rows, HEADER_WITHIN_ROWS))
    return leading


def _delimited(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != "\t")
    number, lines, has_a_lone_quote = 1, text.count("\n"), text.count('"') % 2
    try:
        for cells in reader:
            # A quote that is never closed swallows the rows below it.
            if has_a_lone_quote and reader.line_num >= lines and cells and cells[-1].count("\n") > 1:
                raise csv.Error
            yield Row(number, tuple([cell and clean(cell).removeprefix("'") for cell in cells]))
            number += 1
    except csv.Error:
        raise InputError(f'Row {number} has a quote (") that is not closed, or a cell of over 128 KiB.') from None


def _piped(text: str) -> Iterator[Row]:
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        line = line.strip().removeprefix(">").strip()
        if "|" not in line:
            if not _RULE.fullmatch(line[:200]):
                yield Row(number, (clean(line),), is_prose=True)
        elif not _is_rule(line):
            cells = re.split(r"(?<!\\)\|", line.removeprefix("|").removesuffix("|"))
            unmarked = (_EMPHASIS.sub("", re.sub(r"<br ?/?>", "\n", cell).strip()) for cell in cells)
            opens = number < len(lines) and _is_rule(lines[number])
            yield Row(number, tuple(clean(re.sub(r"\\(\W|_)", r"\1", cell)) for cell in unmarked), opens_a_table=opens)


def _is_rule(line: str) -> bool:
    return "|" in line and "-" in line and not line.strip(" \t|:+=->")


def _aligned(text: str) -> Iterator[Row]:
    for number, line in enumerate(text.split("\n"), 1):
        cells = tuple(map(clean, re.split(r" {2,}", line.strip())))
        if line.strip(" -=+"):
            yield Row(number, cells, is_prose=len(cells) < 2)

"""What a person has struck out or hidden is no longer part of their plan. It is left out, and they are told.

What is ticked as well as struck out was done, and stays.
"""

import re
from collections.abc import Iterable
from dataclasses import replace

from stridewatch.providers.files.plans.reading import Remarks, first_few
from stridewatch.providers.files.plans.ticks import CLOSING_TICK, DONE, without_ticks
from stridewatch.providers.files.tables.sheet import Row, Sheet

_STROKE = "\u0336"  # it strikes out the character before it, where a program has no markup for that
_STRUCK = re.compile(
    rf"""
    ~~(?=\S)(?P<tildes>[^~|\n]{{1,600}})~~
    | <(?P<tag>s|del|strike)>(?P<tagged>[^|\n]{{1,600}}?)</(?P=tag)>
    | (?P<stroked>(?:[^|\n]{_STROKE})+)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_END_OF_A_LABEL = re.compile(rf"[:–—]| - |{DONE.pattern}")


def text_as_shown(text: str, remarks: Remarks) -> str:
    if "\0" in text:
        return text  # it is no text, but perhaps a workbook
    lines = [with_what_was_done(line) for line in text.split("\n")]
    if struck := [number for number, line in enumerate(lines, 1) if _STRUCK.search(line)]:
        remarks.add(_left_out("Struck-out text", struck))
    return without_struck_text("\n".join(lines))


def without_struck_text(text: str) -> str:
    return _STRUCK.sub("", text)


def with_what_was_done(line: str) -> str:
    """Takes the stroke off text that is ticked, in its own cell or in a column of ticks."""
    if not (DONE.search(line) and _STRUCK.search(line)):
        return line
    cells = line.split("|")
    is_all_done = _has_a_tick_alone(cells)
    return "|".join(
        _STRUCK.sub(_text_of, cell) if (is_all_done or DONE.search(cell)) and not _is_corrected(cell) else cell
        for cell in cells
    )


def _has_a_tick_alone(cells: Iterable[str]) -> bool:
    return any(DONE.search(cell) and not without_ticks(cell).strip() for cell in cells)


def _is_corrected(cell: str) -> bool:
    """In "[x] Tue: ~~10 km~~ 8 km", the tick is for what has replaced the struck text."""
    before, _, after = _STRUCK.sub("\0", cell).partition("\0")
    beside_it = _END_OF_A_LABEL.split(before)[-1]
    return bool(re.search(r"\d", beside_it) or re.search(r"[^\W_]", CLOSING_TICK.sub("", after.rstrip())))


def _text_of(struck: re.Match[str]) -> str:
    return struck["tildes"] or struck["tagged"] or struck["stroked"].replace(_STROKE, "")


def sheet_as_shown(sheet: Sheet) -> Sheet:
    hidden = [row.number for row in sheet.rows if row.is_hidden and row.filled]
    struck = [row.number for row in sheet.rows if _cancelled_columns(row)]
    if not (hidden or struck):
        return sheet
    remarks = [
        _left_out(what, rows) for what, rows in (("What is hidden", hidden), ("Struck-out text", struck)) if rows
    ]
    return replace(sheet, rows=[_without_struck_cells(row) for row in sheet.rows if not row.is_hidden], remarks=remarks)


def _cancelled_columns(row: Row) -> set[int]:
    if row.struck and _has_a_tick_alone(row.cells):
        return set()
    return {column for column in row.struck if not DONE.search(row[column])}


def _without_struck_cells(row: Row) -> Row:
    cancelled = _cancelled_columns(row)
    return replace(row, cells=tuple("" if column in cancelled else cell for column, cell in enumerate(row.cells)))


def _left_out(what: str, rows: list[int]) -> str:
    return f"{what} is left out: row {first_few([str(row) for row in rows])}."

"""What a person has struck out or hidden is no longer part of their plan. It is left out, and they are told."""

import re
from dataclasses import replace

from stridewatch.domain.core.wording import listed
from stridewatch.providers.files.plans.reading import Remarks
from stridewatch.providers.files.tables.sheet import Row, Sheet

MOST_LISTED = 8

_STRUCK = re.compile(r"~~(?=\S)[^~|\n]{1,600}~~|<(s|del|strike)>[^|\n]{1,600}?</\1>")


def text_as_shown(text: str, remarks: Remarks) -> str:
    if "\0" in text:
        return text  # it is no text, but perhaps a workbook
    lines = text.split("\n")
    if struck := [number for number, line in enumerate(lines, 1) if _STRUCK.search(line)]:
        remarks.add(_left_out("Struck-out text", struck))
    return _STRUCK.sub("", text)


def sheet_as_shown(sheet: Sheet) -> Sheet:
    hidden = [row.number for row in sheet.rows if row.is_hidden and row.filled]
    struck = [row.number for row in sheet.rows if row.struck]
    if not (hidden or struck):
        return sheet
    remarks = [
        _left_out(what, rows) for what, rows in (("What is hidden", hidden), ("Struck-out text", struck)) if rows
    ]
    return replace(sheet, rows=[_without_struck_cells(row) for row in sheet.rows if not row.is_hidden], remarks=remarks)


def _without_struck_cells(row: Row) -> Row:
    return replace(row, cells=tuple("" if column in row.struck else cell for column, cell in enumerate(row.cells)))


def _left_out(what: str, rows: list[int]) -> str:
    more = [f"{len(rows) - MOST_LISTED} more"] if len(rows) > MOST_LISTED else []
    return f"{what} is left out: row {listed([*map(str, rows[:MOST_LISTED]), *more])}."

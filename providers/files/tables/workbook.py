"""Reads XLSX workbooks. Formulas are read as the values that were last saved."""

import io
import warnings
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import Any
from zipfile import ZipFile

import openpyxl
from defusedxml.ElementTree import iterparse

from stridewatch.domain.errors import InputError
from stridewatch.providers.files.tables.sheet import Limits, Row, Sheet, within
from stridewatch.providers.files.tables.values import clean

MOST_SHEETS = 100


def read_workbook(content: bytes, limits: Limits) -> list[Sheet]:
    try:
        with ZipFile(io.BytesIO(content)) as archive:
            unpacked = sum(part.file_size for part in archive.infolist() if "/media/" not in part.filename)
        if unpacked > limits.unpacked_bytes:
            raise InputError(
                f"It unpacks to over {limits.unpacked_bytes >> 20} MiB, which is the limit. Save the table as CSV."
            )
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
            shown = [sheet for sheet in book.worksheets[:MOST_SHEETS] if sheet.sheet_state == "visible"]
            return [Sheet(list(within(limits, _rows(sheet, limits))), "a workbook", sheet.title) for sheet in shown]
    except InputError:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file
        raise InputError("It is not a readable XLSX workbook. Save it again as XLSX or CSV.") from None


def _rows(sheet: Any, limits: Limits) -> Iterator[Row]:
    sheet.reset_dimensions()  # the stated size is often wrong
    blanks_in_a_row = 0
    hidden = set(_hidden_rows(sheet))
    for number, row in enumerate(sheet.iter_rows(), 1):
        row = row[: limits.columns + 1]
        cells = tuple(_text(cell.value) for cell in row)
        blanks_in_a_row = 0 if any(cells) else blanks_in_a_row + 1
        # Formatting alone can stretch a sheet to its last row.
        if blanks_in_a_row <= 1:
            struck = frozenset(column for column, cell in enumerate(row) if cells[column] and cell.font.strike)
            yield Row(number, cells, is_hidden=number in hidden, struck=struck)


def _hidden_rows(sheet: Any) -> Iterator[int]:
    """In the mode that bounds its memory, openpyxl does not tell which rows are hidden."""
    with sheet._get_source() as source:
        for _, element in iterparse(source):
            if element.tag.endswith("}row"):
                if element.get("hidden") in ("1", "true"):
                    yield int(element.get("r", 0))
                element.clear()


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case datetime():
            return value.date().isoformat() if value.time() == time() else value.isoformat(" ", "seconds")
        case date() | time():
            return value.isoformat()
        case timedelta():
            seconds = round(value.total_seconds())
            return f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"
        case float():
            return f"{value:.6f}".rstrip("0").rstrip(".")
    return clean(str(value))

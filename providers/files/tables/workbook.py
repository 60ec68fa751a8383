"""Reads XLSX workbooks. Formulas are read as the values that were last saved."""

import io
import warnings
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import Any
from zipfile import ZipFile

import openpyxl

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
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        cells = tuple(map(_text, values[: limits.columns + 1]))
        blanks_in_a_row = 0 if any(cells) else blanks_in_a_row + 1
        # Formatting alone can stretch a sheet to its last row.
        if blanks_in_a_row <= 1:
            yield Row(number, cells)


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

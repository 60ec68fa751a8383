"""Reads Intervals.icu's CSV downloads, which have the API's own fields."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar
from zoneinfo import ZoneInfo

from pydantic import ValidationError

from stridewatch.domain.training.recording import CSV, Recording
from stridewatch.domain.training.wellness import Wellness
from stridewatch.providers.files.tables.sheet import CellError, Row
from stridewatch.providers.files.tables.values import number
from stridewatch.providers.intervals import rows

T = TypeVar("T")

_API_NAMES = [*rows.ActivityRow.model_fields, *rows.WellnessRow.model_fields]
# The API's name for each header, in lower case. It calls a wellness row's date its id.
_FIELDS = {name.lower(): name for name in _API_NAMES} | {"date": "id"}
_WHOLE_NUMBERS = {"moving_time", "elapsed_time", "sleepSecs"}
_NUMBER_WITH_A_COMMA = re.compile(r"[\d. ]+,[\d.]+")


def recording(header: Row, row: Row, _: ZoneInfo) -> Recording:
    return replace(_parsed(rows.recording, header, row), provider=CSV)


def wellness(header: Row, row: Row, _: ZoneInfo) -> Wellness:
    return _parsed(rows.wellness, header, row)


def _parsed(parse: Callable[[Any], T], header: Row, row: Row) -> T:
    if len(row.cells) < len(header.filled) / 2:
        raise CellError("It is cut short.")
    fields = {}
    for heading, cell in zip(header.cells, row.cells, strict=False):
        name = _FIELDS.get(heading.lower())
        if name and cell:
            fields[name] = _as_the_api_has_it(name, cell)
    try:
        return parse(fields)
    except ValidationError as error:
        field_at_fault = error.errors()[0]["loc"][0]
        raise CellError(f"Its {field_at_fault} is unreadable. Import the file as it came.") from None


def _as_the_api_has_it(name: str, cell: str) -> str | float:
    """A spreadsheet may have put in its own marks for decimals and thousands."""
    if name in _WHOLE_NUMBERS:
        return number(cell, thousands_are_likely=True)
    if name != "name" and _NUMBER_WITH_A_COMMA.fullmatch(cell):
        return number(cell)
    return cell

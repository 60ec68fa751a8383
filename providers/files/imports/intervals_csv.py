"""Intervals.icu's CSV downloads, which have the API's own fields."""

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

_FIELDS = {name.lower(): name for model in (rows.ActivityRow, rows.WellnessRow) for name in model.model_fields} | {
    "date": "id"
}
_WHOLE_NUMBERS = {"moving_time", "elapsed_time", "sleepSecs"}
_MARKED = re.compile(r"[\d. ]+,[\d.]+")


def recording(header: Row, row: Row, _: ZoneInfo) -> Recording:
    return replace(_parsed(rows.recording, header, row), provider=CSV)


def wellness(header: Row, row: Row, _: ZoneInfo) -> Wellness:
    return _parsed(rows.wellness, header, row)


def _parsed(parse: Callable[[Any], T], header: Row, row: Row) -> T:
    if len(row.cells) < len(header.filled) / 2:
        raise CellError("It is cut short.")
    named = ((_FIELDS.get(name.lower()), cell) for name, cell in zip(header.cells, row.cells, strict=False) if cell)
    try:
        return parse({name: _as_the_api_has_it(name, cell) for name, cell in named if name})
    except ValidationError as error:
        raise CellError(f"Its {error.errors()[0]['loc'][0]} is unreadable. Import the file as it came.") from None


def _as_the_api_has_it(name: str, cell: str) -> str | float:
    """A spreadsheet may have put in its own marks."""
    if name in _WHOLE_NUMBERS:
        return number(cell, thousands_are_likely=True)
    return number(cell) if _MARKED.fullmatch(cell) and name != "name" else cell

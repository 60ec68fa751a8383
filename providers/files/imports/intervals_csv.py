"""Reads Intervals.icu's CSV downloads, which have the API's own fields."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any, TypeVar
from zoneinfo import ZoneInfo

from pydantic import ValidationError

from stridewatch.domain.plan.reading import Order
from stridewatch.domain.training.recording import CSV, Recording
from stridewatch.domain.training.wellness import Wellness
from stridewatch.providers.files.imports.labels import date_and_time_in
from stridewatch.providers.files.tables.dates import written_date
from stridewatch.providers.files.tables.sheet import CellError, Row, quoted
from stridewatch.providers.files.tables.values import LONGEST_HEADER_CHARS, number
from stridewatch.providers.intervals import rows

T = TypeVar("T")

_API_NAMES = [*rows.ActivityRow.model_fields, *rows.WellnessRow.model_fields]
_NO_LETTER = re.compile(r"[^a-z]")
# The API's name for each header, by its letters alone. It calls a wellness row's date its id.
_FIELDS = {_NO_LETTER.sub("", name.lower()): name for name in _API_NAMES} | {"date": "id"}
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:T|$)")
_WHOLE_NUMBERS = {"moving_time", "elapsed_time", "sleepSecs"}
_NUMBER_WITH_A_COMMA = re.compile(r"[\d. ]+,[\d.]+")


@lru_cache(maxsize=1024)
def field_of(heading: str) -> str | None:
    """Someone may have written "Resting Hr" for "restingHR"."""
    return _FIELDS.get(_NO_LETTER.sub("", heading[:LONGEST_HEADER_CHARS].lower()))


def recording(header: Row, row: Row, _: ZoneInfo) -> Recording:
    return replace(_parsed(rows.recording, header, row), provider=CSV)


def wellness(header: Row, row: Row, _: ZoneInfo) -> Wellness:
    return _parsed(rows.wellness, header, row)


def _parsed(parse: Callable[[Any], T], header: Row, row: Row) -> T:
    if len(row.cells) < len(header.filled) / 2:
        raise CellError("It is cut short.")
    fields = {}
    headings = {}
    for heading, cell in zip(header.cells, row.cells, strict=False):
        if name := field_of(heading):
            headings[name] = heading
            if cell:
                fields[name] = _as_the_api_has_it(name, heading, cell)
    try:
        return parse(fields)
    except ValidationError as error:
        at_fault = str(error.errors()[0]["loc"][0])
        raise CellError(f"Its {headings.get(at_fault, at_fault)} is unreadable. Import the file as it came.") from None


def _as_the_api_has_it(name: str, heading: str, cell: str) -> str | float:
    """A spreadsheet may have put in its own marks for decimals and thousands, and its own form of dates."""
    if name in _WHOLE_NUMBERS:
        return number(cell, thousands_are_likely=True)
    if name == "start_date_local" or heading.lower() == "date":
        return _as_iso(heading, cell)
    if name != "name" and _NUMBER_WITH_A_COMMA.fullmatch(cell):
        return number(cell)
    return cell


def _as_iso(heading: str, cell: str) -> str:
    """A date with dots has its day first. With slashes it may have either, unless only one order gives a date."""
    written, clock = date_and_time_in(cell) or (written_date(cell), None)
    if written is None or written.year is None or _ISO.match(cell):
        return cell
    orders = Order if written.either_order and "." not in cell[:6] else [Order.DAY_FIRST]
    days = {day for order in orders if (day := written.on(order, year=0))}
    if len(days) > 1:
        raise CellError(f"Its {heading}, {quoted(cell)}, could be day first or month first. Write it as 2026-02-16.")
    return "".join([*map(str, days), f"T{clock}" if clock else ""]) or cell

"""Reads activities.csv from Strava's export. Its headers are translated and repeat, so columns go by position."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import lru_cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

from stridewatch.domain.core.wording import folded
from stridewatch.domain.plan.reading import Order
from stridewatch.domain.training.recording import EXPORT, Recording, plausible_heart_rate
from stridewatch.domain.training.signals import Signals, steps_a_minute
from stridewatch.providers.files.imports.labels import date_and_time_in, sport_named
from stridewatch.providers.files.tables.sheet import CellError, Row, quoted
from stridewatch.providers.files.tables.values import number

# Every export opens with these columns.
ID = 0
DATE = 1
NAME = 2
TYPE = 3
ELAPSED = 5
SHOWN_DISTANCE = 6
FEWEST_COLUMNS = 7
# Newer exports repeat the elapsed time. The exact figures stand this many columns after it.
MOVING_OFFSET = 1
DISTANCE_OFFSET = 2
CLIMB_OFFSET = 5
CADENCE_OFFSET = 14
PEAK_HEART_RATE_OFFSET = 15
HEART_RATE_OFFSET = 16
# Where "Filename" is translated, the column of the second elapsed time shows which layout this is.
WIDE_LAYOUT_ELAPSED = 15
WIDE_LAYOUT_FILENAME = 12
NARROW_LAYOUT_FILENAME = 10

MOST_MISSING_CELLS = 40  # a row that lacks more of the header's columns is cut short
ID_HEADER_UNDER_CHARS = 30
FIGURES_UNDER = 1e10  # in seconds or metres


class _Figures(NamedTuple):
    elapsed_s: float | None = None
    moving_s: float | None = None
    distance_m: float | None = None
    climb_m: float | None = None


def is_header(cells: Sequence[str]) -> bool:
    return (
        len(cells) >= FEWEST_COLUMNS
        and len(cells[ID]) < ID_HEADER_UNDER_CHARS
        and bool(re.search(r"(?<![a-z])id(?![a-z])", cells[ID].lower()))
        and bool(re.search("dat|fecha|日", cells[DATE].lower()))
    )


def recording(header: Row, row: Row, zone: ZoneInfo) -> Recording:
    has_an_id = row[ID].isascii() and row[ID].isdigit()
    if not has_an_id or len(row.cells) < max(FEWEST_COLUMNS, len(header.filled) - MOST_MISSING_CELLS):
        raise CellError("It is not a whole activity.")
    start_at = _start_at(row[DATE])
    sport = _sport(row[TYPE])
    elapsed_s, moving_s, distance_m, climb_m = _exact_figures(header, row)
    if elapsed_s is None:
        elapsed_s = _figure(row[ELAPSED], is_whole=True)
    if distance_m is None and row[SHOWN_DISTANCE]:
        distance_m = _shown_distance_m(header, row, sport)
    return Recording(
        provider=EXPORT,
        id=row[ID],
        start_local=start_at.astimezone(zone).replace(tzinfo=None),
        start_at=start_at,
        sport=sport,
        name=row[NAME],
        distance_m=distance_m or None,
        moving_s=elapsed_s if moving_s is None else moving_s,
        elapsed_s=elapsed_s,
        climb_m=climb_m,
        strava_id=row[ID],
        typed_in=not row[_filename_column(header.cells)],
        heart_rate=plausible_heart_rate(_from_a_sensor(header, row, HEART_RATE_OFFSET)),
        signals=Signals(
            peak_heart_rate=plausible_heart_rate(_from_a_sensor(header, row, PEAK_HEART_RATE_OFFSET)),
            steps_a_minute=steps_a_minute(_from_a_sensor(header, row, CADENCE_OFFSET)),
        ),
    )


def _exact_figures(header: Row, row: Row) -> _Figures:
    first = _second_elapsed(header.cells)
    if first is None:
        return _Figures()
    return _Figures(
        elapsed_s=_figure(row[first], is_whole=True),
        moving_s=_figure(row[first + MOVING_OFFSET], is_whole=True),
        distance_m=_figure(row[first + DISTANCE_OFFSET], is_whole=False),
        climb_m=_figure(row[first + CLIMB_OFFSET], is_whole=False),
    )


def _shown_distance_m(header: Row, row: Row, sport: str) -> float:
    """This column is for display: it holds kilometres, but metres for swims and in the oldest files."""
    is_a_swim = sport == "Swim"
    shown = abs(number(row[SHOWN_DISTANCE], thousands_are_likely=is_a_swim))
    return shown if is_a_swim or header[ID] == "id" else shown * 1000


@lru_cache(maxsize=8)
def _second_elapsed(header: tuple[str, ...]) -> int | None:
    """Finds the column where the exact figures begin."""
    return next((column for column in range(ELAPSED + 1, len(header)) if header[column] == header[ELAPSED]), None)


@lru_cache(maxsize=8)
def _filename_column(header: tuple[str, ...]) -> int:
    if "Filename" in header:
        return header.index("Filename")
    second_elapsed = _second_elapsed(header)
    if second_elapsed is None:
        return len([cell for cell in header if cell]) - 1  # the oldest files end with it
    return WIDE_LAYOUT_FILENAME if second_elapsed == WIDE_LAYOUT_ELAPSED else NARROW_LAYOUT_FILENAME


def _from_a_sensor(header: Row, row: Row, offset: int) -> float | None:
    """These columns are known by their place, where the heart rate stands in its own."""
    first = _second_elapsed(header.cells)
    if first is None or not re.search("heart|herz|cardi|hartslag|心拍", folded(header[first + HEART_RATE_OFFSET])):
        return None
    return _figure(row[first + offset], is_whole=False)


def _sport(label: str) -> str:
    if not label or label.startswith("#"):
        raise CellError("It has no activity type.")
    return sport_named(label)


def _start_at(cell: str) -> datetime:
    """Strava writes it in UTC, although nothing says so."""
    if written := date_and_time_in(cell):
        day, clock = written
        # A date such as 01/02/2026 was rewritten by a spreadsheet, and could be in either order.
        if not (day.either_order and "/" in cell) and (dated := day.on(Order.DAY_FIRST, year=0)):
            return datetime.combine(dated, clock, UTC)
    raise CellError(f"{quoted(cell)} is not a date as Strava writes it. Import the export as it came.")


def _figure(cell: str, is_whole: bool) -> float | None:
    """Strava writes these with a point, so a comma before three digits is a spreadsheet's mark for thousands."""
    if not cell:
        return None
    figure = number(cell, thousands_are_likely=is_whole or "," in cell)
    if not 0 <= figure < FIGURES_UNDER:
        raise CellError(f"{quoted(cell)} cannot be a figure of an activity.")
    return figure

"""Tables of a hike's legs and of a race's aid stations."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import time

from stridewatch.domain.core.clock import time_of_day
from stridewatch.domain.core.units import FOOT_M, MILE_M, Units
from stridewatch.domain.core.wording import listed
from stridewatch.domain.errors import InputError
from stridewatch.domain.hike.route import TERRAIN, Leg
from stridewatch.domain.outdoors.course import Station
from stridewatch.domain.race.goal import SLOWEST_S_PER_KM
from stridewatch.providers.files.tables.read import read_sheets
from stridewatch.providers.files.tables.sheet import CellError, Limits, Row, at_cell, quoted
from stridewatch.providers.files.tables.values import header_words, is_blank, number

LIMITS = Limits(size_bytes=2**20, rows=1000)
LONGEST_LEG_M, HIGHEST_M = 200_000, 20_000
_UNITS = {"km": 1000, "k": 1000, "m": 1, "mi": MILE_M, "mile": MILE_M, "miles": MILE_M, "ft": FOOT_M, "feet": FOOT_M}
_YES_OR_NO = dict.fromkeys(("yes", "y", "1", "true"), True) | dict.fromkeys(("no", "n", "0", "false", ""), False)
_LEG_COLUMNS = {
    "leg": "leg|name",
    "distance_km": "dist|km$|mi",
    "ascent_m": "ascent|up|climb",
    "descent_m": "descent|down",
    "terrain": "terrain",
    "water_at_end": "water",
}
_STATION_COLUMNS = {"name": "name|station|aid", "km": "dist|km$|mi(?:les?)?$", "cutoff": "cut ?off", "stop_min": "stop"}


def read_legs(content: bytes, units: Units = Units.KM) -> tuple[Leg, ...]:
    """`units` are those of columns that name none."""
    legs: list[Leg] = []
    height_m = FOOT_M if units is Units.MI else 1
    for row, header, columns in _rows(content, _LEG_COLUMNS, list(_LEG_COLUMNS)):
        lengths = []
        for name, unit_m, most_m in (
            ("distance_km", units.metres, LONGEST_LEG_M),
            ("ascent_m", height_m, HIGHEST_M),
            ("descent_m", height_m, HIGHEST_M),
        ):
            with at_cell(row, columns[name], header) as (cell, column):
                lengths.append(
                    _length_m(cell.lstrip("-") if name == "descent_m" else cell, header[column], unit_m, most_m)
                )
        with at_cell(row, columns["distance_km"], header) as (cell, _):
            if is_blank(cell) or (not lengths[0] and any(lengths)):
                raise CellError("The leg has no distance. Add it.")
        with at_cell(row, columns["terrain"], header) as (cell, _):
            if (terrain := cell.lower() or "path") not in TERRAIN:
                raise CellError(f"{quoted(cell)} is not a terrain. Write one of {', '.join(TERRAIN)}.")
        with at_cell(row, columns["water_at_end"], header) as (cell, _):
            if (has_water := _YES_OR_NO.get(cell.lower())) is None:
                raise CellError(f"{quoted(cell)} is not yes or no.")
        legs.append(
            Leg(row[columns["leg"]] or f"Leg {len(legs) + 1}", lengths[0], lengths[1], lengths[2], terrain, has_water)
        )
    return tuple(legs)


def read_stations(content: bytes, start: time | None) -> tuple[Station, ...]:
    """A cut-off is a time of day, such as 14:30, or a time since the start, such as 9h30."""
    stations, latest_s = [], 0.0
    for row, header, columns in _rows(content, _STATION_COLUMNS, ["name", "km"]):
        with at_cell(row, columns["km"], header) as (cell, column):
            if is_blank(cell):
                raise CellError("The station has no distance. Add it.")
            at_m = _length_m(cell, header[column], 1000, 1_000_000)
        with at_cell(row, columns.get("cutoff"), header) as (cell, _):
            cutoff_s = None if is_blank(cell) else _cutoff_s(cell, start, latest_s)
            if cutoff_s and ":" in cell and cutoff_s > 3 * 3600 + SLOWEST_S_PER_KM * at_m / 1000:
                raise CellError(
                    f"As a time of day, {quoted(cell)} is too late to be meant. Write time since the start as 2h30."
                )
            latest_s = cutoff_s or latest_s
        with at_cell(row, columns.get("stop_min"), header) as (cell, _):
            stop_s = None if is_blank(cell) else 60 * abs(number(cell.lower().removesuffix("min").strip() or cell))
        stations.append(Station(row[columns["name"]][:60], at_m, cutoff_s, stop_s))
    return tuple(stations)


def _rows(
    content: bytes, patterns: Mapping[str, str], needed: Sequence[str]
) -> Iterator[tuple[Row, Row, dict[str, int]]]:
    def columns_in(cells: Sequence[str]) -> dict[str, int]:
        words = [" ".join(header_words(cell)).strip() for cell in cells]
        return {
            name: column
            for name, pattern in patterns.items()
            for column, word in reversed(list(enumerate(words)))
            if re.match(pattern, word)
        }

    def is_header(cells: Sequence[str]) -> bool:
        return len(set(columns_in(cells).values())) >= min(3, len(needed))

    sheets = (
        (sheet, row) for sheet in read_sheets(content, is_header, LIMITS) for row in sheet.rows if is_header(row.cells)
    )
    sheet, header = next(sheets, (None, None))
    columns = columns_in(header.cells) if header else {}
    if sheet is None or header is None or any(name not in columns for name in needed):
        raise InputError(f"It needs a header row with {listed(name for name in needed if name not in columns)}.")
    rows = [
        row for row in sheet.rows if row.number > header.number and len(row.filled) > 1 and row.cells != header.cells
    ]
    rows = [row for row in rows if not re.match(r"(?:total|sum)s?\b", row.filled[0].lower())]
    if not rows:
        raise InputError("It has no rows below its header.")
    for row in rows:
        if any(row.cells[len(header.cells) :]):
            raise CellError('It has more cells than the header. Put quotes around a figure such as "1,200".').located(
                row
            )
        yield row, header, columns


def _length_m(cell: str, header: str, usual_unit_m: float, most_m: float) -> float:
    if is_blank(cell):
        return 0
    figure, unit = re.fullmatch(r"(.*?) ?([a-z]*)", cell.lower()[:40], re.DOTALL).groups()  # type: ignore[union-attr]
    in_header = next((_UNITS[word] for word in " ".join(header_words(header)).split() if word in _UNITS), usual_unit_m)
    if not figure or (unit and unit not in _UNITS):
        raise CellError(f"{quoted(cell)} is not a length. Write it as 4.2, 4.2 km, 300 m, 2.6 mi or 980 ft.")
    unit_m = _UNITS.get(unit, in_header)
    length_m = number(figure, thousands_are_likely=unit_m <= 1) * unit_m
    if not 0 <= length_m <= most_m:
        raise CellError(f"{quoted(cell)} is {'negative' if length_m < 0 else 'too large'}. Check it and its unit.")
    return length_m


def _cutoff_s(cell: str, start: time | None, after_s: float) -> float:
    if elapsed := re.fullmatch(r"(\d{1,3}) ?h ?(\d\d)?|(2[4-9]|[3-9]\d|\d{3}):(\d\d)(?::00)?", cell.lower()):
        return 3600.0 * int(elapsed[1] or elapsed[3]) + 60 * int(elapsed[2] or elapsed[4] or 0)
    try:
        moment = time_of_day(re.sub(r"^[A-Za-z]{3,9}\.? ", "", cell))
    except InputError:
        raise CellError(
            f"{quoted(cell)} is not a cut-off. Write a time of day as 14:30, or time since the start as 9h30."
        ) from None
    if start is None:
        raise CellError(f"{quoted(cell)} is a time of day, so the start is needed. Give --start, or write 9h30.")
    time_s = (3600 * (moment.hour - start.hour) + 60 * (moment.minute - start.minute)) % 86_400
    return time_s + 86_400.0 * ((after_s - time_s) // 86_400 + 1 if time_s < after_s else 0)

"""Reads tables of a hike's legs and of a race's aid stations."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import time
from enum import Enum, auto

from stridewatch.domain.core.clock import time_of_day
from stridewatch.domain.core.days import DAY_S
from stridewatch.domain.core.units import FOOT_M, MILE_M, Units
from stridewatch.domain.core.wording import listed
from stridewatch.domain.errors import InputError
from stridewatch.domain.hike.route import TERRAIN_FACTORS, Leg
from stridewatch.domain.outdoors.course import Station
from stridewatch.domain.race.goal import SLOWEST_S_PER_KM
from stridewatch.providers.files.tables.read import read_sheets
from stridewatch.providers.files.tables.sheet import CellError, Limits, Row, at_cell, quoted
from stridewatch.providers.files.tables.values import header_words, is_blank, number

LIMITS = Limits(size_bytes=2**20, rows=1000)
LONGEST_LEG_M = 200_000
MOST_CLIMB_M = 20_000  # in one leg, up or down
FARTHEST_STATION_M = 1_000_000
LONGEST_NAME_CHARS = 60
CUTOFF_SLACK_S = 3 * 3600  # how far a cut-off may lie behind the slowest pace and still be believed
# Beyond this distance, a cut-off that asks for a quicker pace than this is meant for the next day.
LONG_RACE_M = 80_000
QUICKEST_CUTOFF_S_PER_KM = 6 * 60
ENOUGH_KNOWN_COLUMNS = 3  # a row with this many is the header, even if it lacks others

_UNITS = {"km": 1000, "k": 1000, "m": 1, "mi": MILE_M, "mile": MILE_M, "miles": MILE_M, "ft": FOOT_M, "feet": FOOT_M}
_YES = ("yes", "y", "1", "true")
_NO = ("no", "n", "0", "false", "")
# Each column has the name that messages give it, and a pattern for the start of its header.
_LEG_COLUMNS = {
    "leg": "leg|name",
    "distance_km": "dist|km$|mi",
    "ascent_m": "ascent|up|climb",
    "descent_m": "descent|down",
    "terrain": "terrain",
    "water_at_end": "water",
}
_EXIT_COLUMN = {"exit": "exit|bail|escape|way out"}  # which a table may lack
_STATION_COLUMNS = {
    "name": "name|station|aid",
    "km": "dist|km$|mi(?:les?)?$",
    "cutoff": "cut ?off",
    "stop_min": "stop",
    "crew": "crew|assist|support",
}
_TOTAL = re.compile(r"(?:total|sum)s?\b")
_LENGTH = re.compile(r"(?P<figure>.*?) ?(?P<unit>[a-z]*)", re.DOTALL)
_HOURS_AND_MINUTES = re.compile(r"(?P<hours>\d{1,3}) ?h ?(?P<minutes>\d\d)?")  # "9h30"
_WITH_A_COLON = re.compile(r"(?P<hours>\d{1,3}):(?P<minutes>\d\d)(?::00)?")  # "26:30"
_LEADING_WEEKDAY = re.compile(r"^[A-Za-z]{3,9}\.? ")


class _Reading(Enum):
    EACH_BY_ITSELF = auto()
    ELAPSED = auto()
    BY_THE_CLOCK = auto()


@dataclass(frozen=True, slots=True)
class _Table:
    header: Row
    columns: Mapping[str, int]
    body: Sequence[Row]

    def rows(self) -> Iterator[Row]:
        for row in self.body:
            if row.overflows(self.header):
                error = CellError('It has more cells than the header. Put quotes around a figure such as "1,200".')
                raise error.located(row)
            yield row


def read_legs(content: bytes, units: Units = Units.KM) -> tuple[Leg, ...]:
    """`units` apply to columns that name none."""
    table = _table(content, _LEG_COLUMNS | _EXIT_COLUMN, needed=list(_LEG_COLUMNS))
    return tuple(_leg(table, row, position, units) for position, row in enumerate(table.rows(), 1))


def _leg(table: _Table, row: Row, position: int, units: Units) -> Leg:
    header = table.header
    columns = table.columns
    height_unit_m = FOOT_M if units is Units.MI else 1
    with at_cell(row, columns["distance_km"], header) as (cell, column):
        distance_m = _length_m(cell, header[column], units.metres, LONGEST_LEG_M)
    with at_cell(row, columns["ascent_m"], header) as (cell, column):
        up_m = _length_m(cell, header[column], height_unit_m, MOST_CLIMB_M)
    with at_cell(row, columns["descent_m"], header) as (cell, column):
        down_m = _length_m(cell.lstrip("-"), header[column], height_unit_m, MOST_CLIMB_M)
    with at_cell(row, columns["distance_km"], header) as (cell, _):
        if is_blank(cell) or (not distance_m and (up_m or down_m)):
            raise CellError("The leg has no distance. Add it.")
    with at_cell(row, columns["terrain"], header) as (cell, _):
        terrain = cell.lower() or "path"
        if terrain not in TERRAIN_FACTORS:
            raise CellError(f"{quoted(cell)} is not a terrain. Write one of {', '.join(TERRAIN_FACTORS)}.")
    with at_cell(row, columns["water_at_end"], header) as (cell, _):
        has_water = _is_yes(cell)
    with at_cell(row, columns.get("exit"), header) as (cell, _):
        is_exit = not (is_blank(cell) or cell.lower() in _NO)
        exit_by = cell[:LONGEST_NAME_CHARS] if is_exit and cell.lower() not in _YES else ""
    return Leg(
        name=row[columns["leg"]] or f"Leg {position}",
        distance_m=distance_m,
        up_m=up_m,
        down_m=down_m,
        terrain=terrain,
        water_at_end=has_water,
        exit_at_end=is_exit,
        exit_by=exit_by,
    )


def _is_yes(cell: str) -> bool:
    if cell.lower() not in _YES + _NO:
        raise CellError(f"{quoted(cell)} is not yes or no.")
    return cell.lower() in _YES


def read_stations(content: bytes, start: time | None) -> tuple[Station, ...]:
    """A cut-off is a time of day, such as 14:30, or a time since the start, such as 9h30."""
    table = _table(content, _STATION_COLUMNS, needed=["name", "km"])
    rows = list(table.rows())
    column = table.columns.get("cutoff")
    reading = _reading_of([row[column] for row in rows if not is_blank(row[column])])
    stations: list[Station] = []
    for row in rows:
        before = next((one for one in reversed(stations) if one.cutoff_s), None)
        stations.append(_station(table, row, start, reading, before))
    return tuple(stations)


def _reading_of(cells: Sequence[str]) -> _Reading:
    """A column that is written one way is read one way: "6:00, 19:15, 32:30" or "22h00, 05h15"."""
    with_colons = [_WITH_A_COLON.fullmatch(cell) for cell in cells]
    with_an_h = [_HOURS_AND_MINUTES.fullmatch(cell.lower()) for cell in cells]
    times_s = [_seconds(match) for match in (*with_colons, *with_an_h) if match]
    if not times_s or not (all(with_colons) or all(with_an_h)):
        return _Reading.EACH_BY_ITSELF
    only_grows = times_s == sorted(times_s)
    if max(times_s) >= DAY_S:
        return _Reading.ELAPSED if only_grows else _Reading.EACH_BY_ITSELF
    return _Reading.EACH_BY_ITSELF if only_grows else _Reading.BY_THE_CLOCK


def _station(table: _Table, row: Row, start: time | None, reading: _Reading, before: Station | None) -> Station:
    """`before` is the latest station that has a cut-off."""
    header = table.header
    columns = table.columns
    with at_cell(row, columns["km"], header) as (cell, column):
        if is_blank(cell):
            raise CellError("The station has no distance. Add it.")
        at_m = _length_m(cell, header[column], usual_unit_m=1000, most_m=FARTHEST_STATION_M)
    with at_cell(row, columns.get("cutoff"), header) as (cell, _):
        elapsed = _as_elapsed(cell, reading)
        after_s = (before.cutoff_s or 0) if before and before.at_m <= at_m else 0
        is_by_the_clock = not (elapsed or is_blank(cell))
        cutoff_s = _seconds(elapsed) if elapsed else None
        if is_by_the_clock:
            soonest_s = QUICKEST_CUTOFF_S_PER_KM * at_m / 1000 if at_m > LONG_RACE_M else 0
            cutoff_s = _on_the_clock_s(cell, start, max(after_s, soonest_s))
        if cutoff_s and cutoff_s < after_s:
            raise CellError(
                f"{quoted(cell)} is before the cut-off above it. Write a time of day as 14:30, or time since the start as 9h30."
            )
        if cutoff_s and ":" in cell and cutoff_s > CUTOFF_SLACK_S + SLOWEST_S_PER_KM * at_m / 1000:
            raise CellError(
                f"As a time of day, {quoted(cell)} is too late to be meant. Write time since the start as 2h30."
            )
    with at_cell(row, columns.get("stop_min"), header) as (cell, _):
        minutes = cell.lower().removesuffix("min").strip() or cell
        stop_s = None if is_blank(cell) else 60 * abs(number(minutes))
    with at_cell(row, columns.get("crew"), header) as (cell, _):
        # Organisers write anything from a tick to the name of a car park here.
        has_crew = not (is_blank(cell) or cell.lower() in _NO or cell.lower().startswith("no"))
    return Station(
        name=row[columns["name"]][:LONGEST_NAME_CHARS],
        at_m=at_m,
        cutoff_s=cutoff_s,
        stop_s=stop_s,
        is_cutoff_by_the_clock=is_by_the_clock,
        has_crew=has_crew,
    )


def _table(content: bytes, patterns: Mapping[str, str], needed: Sequence[str]) -> _Table:
    def is_header(cells: Sequence[str]) -> bool:
        known = set(_columns_in(cells, patterns).values())
        return len(known) >= min(ENOUGH_KNOWN_COLUMNS, len(needed))

    for sheet in read_sheets(content, is_header, LIMITS):
        for index, header in enumerate(sheet.rows):
            if not is_header(header.cells):
                continue
            columns = _columns_in(header.cells, patterns)
            if missing := [name for name in needed if name not in columns]:
                raise _needs_a_header(missing)
            body = [row for row in sheet.rows[index + 1 :] if _is_an_entry(row, header)]
            if not body:
                raise InputError("It has no rows below its header.")
            return _Table(header, columns, body)
    raise _needs_a_header(needed)


def _columns_in(cells: Sequence[str], patterns: Mapping[str, str]) -> dict[str, int]:
    """Of several columns that fit a name, the first is taken."""
    columns: dict[str, int] = {}
    for column, cell in enumerate(cells):
        words = " ".join(header_words(cell)).strip()
        for name, pattern in patterns.items():
            if re.match(pattern, words):
                columns.setdefault(name, column)
    return columns


def _is_an_entry(row: Row, header: Row) -> bool:
    """Notes, totals and the header's repeats are not."""
    return len(row.filled) > 1 and row.cells != header.cells and not _TOTAL.match(row.filled[0].lower())


def _needs_a_header(names: Sequence[str]) -> InputError:
    return InputError(f"It needs a header row with {listed(names)}.")


def _length_m(cell: str, header: str, usual_unit_m: float, most_m: float) -> float:
    """The unit is the cell's own, or else its header's, or else the usual one."""
    if is_blank(cell):
        return 0
    length = _LENGTH.fullmatch(cell.lower()[:40])
    if not length or not length["figure"] or (length["unit"] and length["unit"] not in _UNITS):
        raise CellError(f"{quoted(cell)} is not a length. Write it as 4.2, 4.2 km, 300 m, 2.6 mi or 980 ft.")
    words = [length["unit"], *" ".join(header_words(header)).split()]
    unit_m = next((_UNITS[word] for word in words if word in _UNITS), usual_unit_m)
    length_m = number(length["figure"], thousands_are_likely=unit_m <= 1) * unit_m
    if not 0 <= length_m <= most_m:
        fault = "negative" if length_m < 0 else "too large"
        raise CellError(f"{quoted(cell)} is {fault}. Check it and its unit.")
    return length_m


def _as_elapsed(cell: str, reading: _Reading) -> re.Match[str] | None:
    if reading is _Reading.BY_THE_CLOCK:
        return None
    with_a_colon = _WITH_A_COLON.fullmatch(cell)
    if with_a_colon and (reading is _Reading.ELAPSED or _seconds(with_a_colon) >= DAY_S):
        return with_a_colon
    return _HOURS_AND_MINUTES.fullmatch(cell.lower())


def _seconds(match: re.Match[str]) -> float:
    return 3600.0 * int(match["hours"]) + 60 * int(match["minutes"] or 0)


def _on_the_clock_s(cell: str, start: time | None, after_s: float) -> float:
    """A time of day falls on the first day on which it is not before `after_s`."""
    try:
        moment = time_of_day(_LEADING_WEEKDAY.sub("", cell))
    except InputError:
        raise CellError(
            f"{quoted(cell)} is not a cut-off. Write a time of day as 14:30, or time since the start as 9h30."
        ) from None
    if start is None:
        raise CellError(f"{quoted(cell)} is a time of day, so the start is needed. Give --start, or write 9h30.")
    since_start_s = (3600 * (moment.hour - start.hour) + 60 * (moment.minute - start.minute)) % DAY_S
    if since_start_s >= after_s:
        return float(since_start_s)
    days_later = (after_s - since_start_s) // DAY_S + 1
    return since_start_s + DAY_S * days_later

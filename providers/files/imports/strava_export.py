"""activities.csv from Strava's bulk export. Its headers are translated and repeat, so columns go by position."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import lru_cache
from zoneinfo import ZoneInfo

from stridewatch.domain.core.wording import folded
from stridewatch.domain.training.recording import EXPORT, Recording
from stridewatch.providers.files.tables.dates import written_date
from stridewatch.providers.files.tables.sheet import CellError, Row, quoted
from stridewatch.providers.files.tables.values import number

ID, DATE, NAME, TYPE, _, ELAPSED, SHOWN_DISTANCE = range(7)
_CLOCK = re.compile(r"(\d\d?):(\d\d)(?::(\d\d))?\s?(?:([ap])\.? ?m)?")
# The label is translated. The first pattern that matches wins.
_SPORTS = {
    "VirtualRun": r"virtu.*(?:run|lauf|loop|carrera|course|corsa|corrida)|(?:carrera|course|corsa|corrida).*virtu|バーチャルラン",
    "VirtualRide": r"virtu.*(?:ride|rad|fiets)|(?:vuelta|bici|velo|pedal).*virtu",
    "TrailRun": r"trail|carrera (?:de|por) montana|トレイル",
    "Run": r"^(?:run|lauf|laufen|hardloopsessie|hardlopen|carrera|course a pied|corsa|corrida)$|ランニング",
    "Ride": r"^(?:ride|radfahrt|fietsrit|velo|sortie velo|vuelta ciclista|bicicleta|ciclismo|pedalada)$|ライド",
    "Swim": r"^(?:swim|schwimmen|zwemmen|natacion|natation|nuoto|natacao)$|水泳|スイム",
    "Walk": r"^(?:walk|spaziergang|wandeling|wandelen|caminata|marche|camminata|caminhada)$|ウォーキング",
    "Hike": r"^(?:hike|wanderung|wandern|senderismo|randonnee|escursione|trilha)$|ハイキング",
    "Workout": r"^(?:workout|training|entrenamiento|entrainement)$",
}


def is_header(cells: Sequence[str]) -> bool:
    return (
        len(cells) >= 7
        and len(cells[ID]) < 30
        and bool(re.search(r"(?<![a-z])id(?![a-z])", cells[ID].lower()))
        and bool(re.search("dat|fecha|日", cells[DATE].lower()))
    )


def recording(header: Row, row: Row, zone: ZoneInfo) -> Recording:
    if not (row[ID].isascii() and row[ID].isdigit()) or len(row.cells) < len(header.filled) - 40 or len(row.cells) < 7:
        raise CellError("It is not a whole activity.")
    start, sport, figures_at = _start(row[DATE]), _sport(row[TYPE]), _second_elapsed(header.cells)
    elapsed_s, moving_s, distance_m, climb_m = (
        _figure(row[figures_at + offset], is_whole=offset < 2) if figures_at else None for offset in (0, 1, 2, 5)
    )
    elapsed_s = _figure(row[ELAPSED], is_whole=True) if elapsed_s is None else elapsed_s
    if distance_m is None and row[SHOWN_DISTANCE]:
        # This column is for display: kilometres, but metres for swims and in the oldest files.
        in_metres = sport == "Swim" or header[ID] == "id"
        distance_m = abs(number(row[SHOWN_DISTANCE], thousands_are_likely=sport == "Swim")) * (1 if in_metres else 1000)
    return Recording(
        EXPORT,
        row[ID],
        start.astimezone(zone).replace(tzinfo=None),
        start,
        sport,
        row[NAME],
        distance_m or None,
        elapsed_s if moving_s is None else moving_s,
        elapsed_s,
        climb_m,
        strava_id=row[ID],
        typed_in=not row[_filename_column(header.cells)],
    )


@lru_cache(maxsize=8)
def _second_elapsed(header: tuple[str, ...]) -> int | None:
    """Where the exact figures begin."""
    return next((column for column in range(ELAPSED + 1, len(header)) if header[column] == header[ELAPSED]), None)


@lru_cache(maxsize=8)
def _filename_column(header: tuple[str, ...]) -> int:
    if "Filename" in header:
        return header.index("Filename")
    figures_at = _second_elapsed(header)
    return 12 if figures_at == 15 else 10 if figures_at else sum(map(bool, header)) - 1


@lru_cache(maxsize=256)
def _sport(label: str) -> str:
    if not label or label.startswith("#"):
        raise CellError("It has no activity type.")
    known = (
        sport for sport, pattern in _SPORTS.items() if re.search(pattern, folded(label)) or re.search(pattern, label)
    )
    return next(known, re.sub(r"\W", "", label.title()))


def _start(cell: str) -> datetime:
    """In UTC, although nothing says so."""
    clock = _CLOCK.search(text := folded(cell))
    day = written_date(text[: clock.start()]) if clock else None
    try:
        if clock is None or day is None or day.year is None or (day.either_order and "/" in text):
            raise ValueError
        hour = int(clock[1]) % 12 + 12 * (clock[4] == "p") if clock[4] else int(clock[1])
        return datetime(day.year, day.month, day.day, hour, int(clock[2]), int(clock[3] or 0), tzinfo=UTC)
    except ValueError:
        raise CellError(f"{quoted(cell)} is not a date as Strava writes it. Import the export as it came.") from None


def _figure(cell: str, is_whole: bool) -> float | None:
    """Strava writes these with a point, so a comma before three digits is a spreadsheet's mark for thousands."""
    figure = number(cell, thousands_are_likely=is_whole or "," in cell) if cell else None
    if figure is not None and not 0 <= figure < 1e10:
        raise CellError(f"{quoted(cell)} cannot be a figure of an activity.")
    return figure

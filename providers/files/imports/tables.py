"""Reads the exports that are tables, a batch of rows at a time."""

import io
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from zoneinfo import ZoneInfo

from stridewatch.domain.errors import InputError
from stridewatch.domain.training.recording import Recording
from stridewatch.domain.training.wellness import Wellness
from stridewatch.providers.files.disk import decoded, text_stream
from stridewatch.providers.files.imports import garmin_csv, intervals_csv, strava_export
from stridewatch.providers.files.imports.imported import Habits, Imported
from stridewatch.providers.files.tables.read import read_sheets
from stridewatch.providers.files.tables.sheet import HEADER_WITHIN_ROWS, Limits, Row, within
from stridewatch.providers.files.tables.text import delimited_rows, delimiter_of

LIMITS = Limits(rows=200_000, columns=400)
BATCH_ROWS = 2000
BATCH_CHARS = 4 * 2**20

# It takes the header, a row below it and the athlete's zone.
_RowReader = Callable[[Row, Row, ZoneInfo], Recording | Wellness]


def read_table(stream: io.BufferedReader, whole: Callable[[], bytes], habits: Habits) -> Iterator[Imported]:
    """`whole` gives the content, for a table that is no CSV, such as one that was saved again as a workbook."""
    if delimiter := delimiter_of(decoded(stream.peek()), _is_header, LIMITS):
        tables = [within(LIMITS, delimited_rows(text_stream(stream), delimiter))]
    else:
        tables = [iter(sheet.rows) for sheet in read_sheets(whole(), _is_header, LIMITS)]
    for rows in tables:
        if header := next((row for row in islice(rows, HEADER_WITHIN_ROWS) if _is_header(row.cells)), None):
            return _batches(header, rows, habits)
    raise InputError("It is no export of Garmin, Strava or Intervals.icu, and no FIT, TCX or GPX file.")


def _batches(header: Row, rows: Iterator[Row], habits: Habits) -> Iterator[Imported]:
    reader = _reader_for(header.cells)
    while batch := list(_next_batch(rows)):
        found = Imported()
        batch = [row for row in batch if any(row.cells) and row.cells != header.cells]
        if reader is None:
            layout = garmin_csv.Layout.of(header, batch, habits)
            reader = layout.recording
            found.remarks += layout.remarks
        for row in batch:
            try:
                value = reader(header, row, habits.zone)
            except InputError as error:
                found.skipped.append(f"row {row.number}: {error}")
                continue
            if isinstance(value, Recording):
                found.recordings.append(value)
            else:
                found.wellness.append(value)
        yield found


def _next_batch(rows: Iterator[Row]) -> Iterator[Row]:
    chars = 0
    for row in islice(rows, BATCH_ROWS):
        yield row
        chars += sum(map(len, row.cells))
        if chars > BATCH_CHARS:
            return


def _is_header(cells: Sequence[str]) -> bool:
    return _reader_for(cells) is not None or garmin_csv.is_header(cells)


def _reader_for(header: Sequence[str]) -> _RowReader | None:
    """Garmin's rows have no reader until the first of them have shown their units."""
    fields = set(map(intervals_csv.field_of, header))
    if {"id", "start_date_local"} <= fields:
        return intervals_csv.recording
    if "date" in map(str.lower, header) and not fields.isdisjoint(("restingHR", "hrv", "ctl", "sleepSecs")):
        return intervals_csv.wellness
    if strava_export.is_header(header):
        return strava_export.recording
    return None

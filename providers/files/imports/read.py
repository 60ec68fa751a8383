"""Reads Strava exports, Intervals.icu's CSVs and FIT files, whether loose or in a zip or a folder."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO
from zoneinfo import ZoneInfo

from stridewatch.domain.errors import InputError
from stridewatch.domain.training.recording import Recording
from stridewatch.domain.training.wellness import Wellness
from stridewatch.providers.files.disk import read_bytes
from stridewatch.providers.files.imports import intervals_csv, strava_export
from stridewatch.providers.files.tables.read import read_sheets
from stridewatch.providers.files.tables.sheet import HEADER_WITHIN_ROWS, Limits, Row

LIMITS = Limits(size_bytes=100 * 2**20, unpacked_bytes=100 * 2**20, rows=200_000, columns=400)
MOST_FILES = 100_000

_SUFFIXES_IN_A_ZIP = (".csv", ".fit", ".fit.gz")
_SUFFIXES_IN_A_FOLDER = (*_SUFFIXES_IN_A_ZIP, ".zip")
_STRAVA_SUMMARY = "activities.csv"
_GZIP_MARK = b"\x1f\x8b"

# It takes the header, a row below it and the athlete's zone.
_RowReader = Callable[[Row, Row, ZoneInfo], Recording | Wellness]


@dataclass(frozen=True, slots=True)
class File:
    name: str
    read: Callable[[], bytes]


@dataclass(slots=True)
class Imported:
    recordings: list[Recording] = field(default_factory=list)
    wellness: list[Wellness] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # each named, with why


def paths_in(folder: Path) -> list[Path]:
    """In a Strava export only activities.csv is read: it sums up all the other files."""
    exports = {path.parent for path in folder.rglob(_STRAVA_SUMMARY) if (path.parent / "activities").is_dir()}
    paths = []
    for path in sorted(folder.rglob("*")):
        if not path.name.lower().endswith(_SUFFIXES_IN_A_FOLDER) or path.name.startswith(".") or not path.is_file():
            continue
        if path.name == _STRAVA_SUMMARY or exports.isdisjoint(path.parents):
            paths.append(path)
    return paths


def files_at(path: Path) -> Iterator[File]:
    if path.is_dir():
        for inner in paths_in(path):
            yield from files_at(inner)
    elif path.suffix.lower() != ".xlsx" and zipfile.is_zipfile(path):
        yield from _members(path)
    else:
        yield File(str(path), partial(read_bytes, path, LIMITS.size_bytes))


def read_file(file: File, zone: ZoneInfo) -> Imported:
    """A file or a row that cannot be read raises nothing, and is listed as skipped."""
    try:
        content = file.read()
        if content.startswith(_GZIP_MARK):
            content = _bounded(gzip.GzipFile(fileobj=io.BytesIO(content)))
        if content[8:12] == b".FIT":
            # fitdecode is slow to import.
            from stridewatch.providers.files.imports.fit import read_fit

            return Imported(read_fit(content, zone))
        return _from_a_table(content, file.name, zone)
    except InputError as error:
        return Imported(skipped=[f"{file.name}: {error}"])
    except (OSError, EOFError, zlib.error, zipfile.BadZipFile, RuntimeError, NotImplementedError):
        return Imported(skipped=[f"{file.name}: It is damaged or locked. Export it again."])


def _members(path: Path) -> Iterator[File]:
    try:
        archive = zipfile.ZipFile(path)  # it stays open for as long as its files are held
        names = [name for name in archive.namelist()[:MOST_FILES] if not PurePosixPath(name).name.startswith(".")]
    except (OSError, zipfile.BadZipFile):
        yield File(str(path), lambda: b"\0")  # this is not text, so the zip is listed as skipped
        return
    summaries = [name for name in names if PurePosixPath(name).name == _STRAVA_SUMMARY]
    readable = [name for name in names if name.lower().endswith(_SUFFIXES_IN_A_ZIP)]
    for name in summaries or readable:
        yield File(f"{path}: {name}", partial(_member, archive, name))


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    with archive.open(name) as member:
        return _bounded(member)


def _bounded(stream: gzip.GzipFile | IO[bytes]) -> bytes:
    content = stream.read(LIMITS.unpacked_bytes + 1)
    if len(content) > LIMITS.unpacked_bytes:
        raise InputError(f"It unpacks to over {LIMITS.unpacked_bytes >> 20} MiB, which is the limit.")
    return content


def _from_a_table(content: bytes, name: str, zone: ZoneInfo) -> Imported:
    for sheet in read_sheets(content, lambda cells: _reader_for(cells) is not None, LIMITS):
        for index, header in enumerate(sheet.rows[:HEADER_WITHIN_ROWS]):
            if reader := _reader_for(header.cells):
                return _from_rows(reader, header, sheet.rows[index + 1 :], name, zone)
    raise InputError("It is not a Strava export, an Intervals.icu CSV or a FIT file.")


def _from_rows(reader: _RowReader, header: Row, rows: Sequence[Row], name: str, zone: ZoneInfo) -> Imported:
    found = Imported()
    for row in rows:
        if not any(row.cells) or row.cells == header.cells:
            continue
        try:
            value = reader(header, row, zone)
        except InputError as error:
            found.skipped.append(f"{name}: row {row.number}: {error}")
            continue
        if isinstance(value, Recording):
            found.recordings.append(value)
        else:
            found.wellness.append(value)
    return found


def _reader_for(header: Sequence[str]) -> _RowReader | None:
    names = {cell.lower() for cell in header}
    if {"id", "start_date_local"} <= names:
        return intervals_csv.recording
    if "date" in names and not names.isdisjoint(("restinghr", "hrv", "ctl", "sleepsecs")):
        return intervals_csv.wellness
    if strava_export.is_header(header):
        return strava_export.recording
    return None

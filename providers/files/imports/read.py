"""The athlete's own files: Strava exports, Intervals.icu's CSVs, and FIT files, loose or in a zip or a folder."""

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
from stridewatch.providers.files.tables.sheet import Limits, Row

LIMITS = Limits(size_bytes=100 * 2**20, unpacked_bytes=100 * 2**20, rows=200_000, columns=400)
MOST_FILES = 100_000
_SUFFIXES = (".csv", ".fit", ".fit.gz", ".zip")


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
    summaries = {path.parent for path in folder.rglob("activities.csv") if (path.parent / "activities").is_dir()}
    return [
        path
        for path in sorted(folder.rglob("*"))
        if path.name.lower().endswith(_SUFFIXES) and not path.name.startswith(".") and path.is_file()
        if path.name == "activities.csv" or summaries.isdisjoint(path.parents)
    ]


def files_at(path: Path) -> Iterator[File]:
    if path.is_dir():
        yield from (file for inner in paths_in(path) for file in files_at(inner))
    elif path.suffix.lower() != ".xlsx" and zipfile.is_zipfile(path):
        yield from _members(path)
    else:
        yield File(str(path), partial(read_bytes, path, LIMITS.size_bytes))


def read_file(file: File, zone: ZoneInfo) -> Imported:
    try:
        content = file.read()
        if content.startswith(b"\x1f\x8b"):
            content = _bounded(gzip.GzipFile(fileobj=io.BytesIO(content)))
        if content[8:12] == b".FIT":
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
        yield File(str(path), lambda: b"\0")
        return
    summaries = [name for name in names if PurePosixPath(name).name == "activities.csv"]
    for name in summaries or [name for name in names if name.lower().endswith(_SUFFIXES[:-1])]:
        yield File(f"{path}: {name}", partial(_member, archive, name))


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    with archive.open(name) as member:
        return _bounded(member)


def _bounded(stream: gzip.GzipFile | IO[bytes]) -> bytes:
    if len(content := stream.read(LIMITS.unpacked_bytes + 1)) > LIMITS.unpacked_bytes:
        raise InputError(f"It unpacks to over {LIMITS.unpacked_bytes >> 20} MiB, which is the limit.")
    return content


def _from_a_table(content: bytes, name: str, zone: ZoneInfo) -> Imported:
    for sheet in read_sheets(content, lambda cells: _reader_for(cells) is not None, LIMITS):
        for index, header in enumerate(sheet.rows[:200]):
            if (reader := _reader_for(header.cells)) is None:
                continue
            found = Imported()
            for row in (row for row in sheet.rows[index + 1 :] if any(row.cells) and row.cells != header.cells):
                try:
                    value = reader(header, row, zone)
                    found.recordings += [value] if isinstance(value, Recording) else []
                    found.wellness += [value] if isinstance(value, Wellness) else []
                except InputError as error:
                    found.skipped.append(f"{name}: row {row.number}: {error}")
            return found
    raise InputError("It is not a Strava export, an Intervals.icu CSV or a FIT file.")


def _reader_for(header: Sequence[str]) -> Callable[[Row, Row, ZoneInfo], Recording | Wellness] | None:
    names = {cell.lower() for cell in header}
    if {"id", "start_date_local"} <= names:
        return intervals_csv.recording
    if "date" in names and not names.isdisjoint(("restinghr", "hrv", "ctl", "sleepsecs")):
        return intervals_csv.wellness
    return strava_export.recording if strava_export.is_header(header) else None

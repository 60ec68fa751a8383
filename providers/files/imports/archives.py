"""Finds the files to import, whether they are loose, in a folder, or in zips within zips."""

import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from tempfile import TemporaryFile
from typing import IO

from stridewatch.domain.errors import InputError

MOST_MEMBERS = 200_000
DEEPEST = 3  # zips within one another
MOST_UNPACKED_BYTES = 16 * 2**30
# Real exports pack some twentyfold at best. A small zip may pack as tightly as it likes.
TIGHTEST_PACKING = 100
ANY_PACKING_UP_TO_BYTES = 128 * 2**20

WATCH_SUFFIXES = (".fit", ".tcx", ".gpx", ".fit.gz", ".tcx.gz", ".gpx.gz")
_SUFFIXES = (*WATCH_SUFFIXES, ".csv", ".csv.gz", ".zip", "summarizedactivities.json")
_STRAVA_SUMMARY = "activities.csv"

DAMAGE = (OSError, EOFError, zlib.error, zipfile.BadZipFile, RuntimeError, NotImplementedError)
DAMAGED = "It is damaged or locked. Export it again."


@dataclass(frozen=True, slots=True)
class File:
    name: str
    open: Callable[[], IO[bytes]]
    is_one_of_many: bool = False  # nobody has named this very file


def paths_in(folder: Path) -> list[Path]:
    """In a Strava export only activities.csv is read: it sums up all the other files."""
    exports = {path.parent for path in folder.rglob(_STRAVA_SUMMARY) if (path.parent / "activities").is_dir()}
    paths = []
    for path in sorted(folder.rglob("*")):
        if not _is_readable(path.name) or not path.is_file():
            continue
        if path.name == _STRAVA_SUMMARY or exports.isdisjoint(path.parents):
            paths.append(path)
    return paths


@contextmanager
def files_at(paths: Sequence[Path], are_watched: bool = False) -> Iterator[list[File]]:
    """A zip that is damaged or over a limit is given as one file, which says so when it is opened."""
    with ExitStack() as held:
        yield [file for path in paths for file in _files_at(path, are_watched, held)]


def _files_at(path: Path, is_one_of_many: bool, held: ExitStack) -> list[File]:
    if path.is_dir():
        return [file for inner in paths_in(path) for file in _files_at(inner, True, held)]
    if path.suffix.lower() == ".xlsx" or not zipfile.is_zipfile(path):
        return [File(str(path), partial(_opened, path), is_one_of_many)]
    try:
        allowance = max(ANY_PACKING_UP_TO_BYTES, TIGHTEST_PACKING * path.stat().st_size)
        return list(
            _Unpacking(min(allowance, MOST_UNPACKED_BYTES), MOST_MEMBERS, held).members(path, str(path), depth=1)
        )
    except InputError as error:
        return [_refused(str(path), str(error))]
    except DAMAGE:
        return [_refused(str(path), DAMAGED)]


def _opened(path: Path) -> IO[bytes]:
    try:
        return path.open("rb")
    except OSError as error:
        raise InputError(f"It cannot be read ({error.strerror}). Check its permissions.") from None


def _refused(name: str, why: str) -> File:
    def refuse() -> IO[bytes]:
        raise InputError(why)

    return File(name, refuse)


def _is_readable(name: str) -> bool:
    return name.lower().endswith(_SUFFIXES) and not PurePosixPath(name).name.startswith(".")


@dataclass(slots=True)
class _Unpacking:
    """Holds one zip, with all those inside it, to the limits. It goes by their directories, so it refuses quickly."""

    bytes_left: int
    members_left: int
    held: ExitStack  # keeps the zips open

    def members(self, source: Path | IO[bytes], name: str, depth: int) -> Iterator[File]:
        if depth > DEEPEST:
            raise InputError(f"It has zips more than {DEEPEST} deep, which is the limit. Unpack it first.")
        self._count(source)
        archive = self.held.enter_context(zipfile.ZipFile(source))
        readable = [member for member in archive.infolist() if _is_readable(member.filename)]
        summaries = [member for member in readable if PurePosixPath(member.filename).name == _STRAVA_SUMMARY]
        chosen = summaries or readable
        self.bytes_left -= sum(member.file_size for member in chosen)
        if self.bytes_left < 0:
            raise InputError(
                f"It unpacks to over {MOST_UNPACKED_BYTES >> 30} GiB, or to over {TIGHTEST_PACKING} times its size, "
                "which is the limit. Check that it is the export."
            )
        for member in chosen:
            inner_name = f"{name}: {member.filename}"
            if member.filename.lower().endswith(".zip"):
                yield from self._inner_zip(archive, member, inner_name, depth)
            else:
                yield File(inner_name, partial(archive.open, member), is_one_of_many=True)

    def _count(self, source: Path | IO[bytes]) -> None:
        """The directory's last record has the count, whereas listing a million members would take seconds."""
        with source.open("rb") if isinstance(source, Path) else nullcontext(source) as stream:
            end = zipfile._EndRecData(stream)  # type: ignore[attr-defined]
        self.members_left -= end[zipfile._ECD_ENTRIES_TOTAL] if end else 0  # type: ignore[attr-defined]
        if self.members_left < 0:
            raise InputError(f"It holds over {MOST_MEMBERS:,} files, which is the limit. Import its parts one by one.")

    def _inner_zip(self, archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str, depth: int) -> Iterator[File]:
        # A zip is read from its end and out of order, which a packed stream cannot do at any speed.
        copy = self.held.enter_context(TemporaryFile())  # noqa: SIM115
        try:
            with archive.open(member) as packed:
                shutil.copyfileobj(packed, copy)
            yield from self.members(copy, name, depth + 1)
        except DAMAGE:
            yield _refused(name, DAMAGED)

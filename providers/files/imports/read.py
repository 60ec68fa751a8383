"""Reads one file to import. Its format is told from its content, and a long one is read a part at a time."""

import gzip
import io
from collections.abc import Iterator
from typing import IO, Any

from stridewatch.domain.errors import InputError
from stridewatch.providers.files.disk import HEAD_BYTES, decoded, text_stream
from stridewatch.providers.files.imports.archives import DAMAGE, DAMAGED, File
from stridewatch.providers.files.imports.garmin_summaries import read_summaries
from stridewatch.providers.files.imports.imported import Habits, Imported, NoActivity
from stridewatch.providers.files.imports.tables import read_table
from stridewatch.providers.files.imports.tracks import read_tracks

LARGEST_BYTES = 100 * 2**20
LARGEST_HELD_WHOLE_BYTES = 20 * 2**20  # of a format that cannot be read a part at a time

_GZIP_MARK = b"\x1f\x8b"


def read_file(file: File, habits: Habits) -> Iterator[Imported]:
    """A file or a row that cannot be read raises nothing, and is listed as skipped."""
    try:
        with file.open() as raw:
            for part in _parts(raw, habits):
                part.skipped = [f"{file.name}: {fault}" for fault in part.skipped]
                yield part
    except NoActivity as error:
        yield Imported(skipped=[] if file.is_one_of_many else [f"{file.name}: {error}"])
    except InputError as error:
        yield Imported(skipped=[f"{file.name}: {error}"])
    except DAMAGE:
        yield Imported(skipped=[f"{file.name}: {DAMAGED}"])


def _parts(raw: IO[bytes], habits: Habits) -> Iterator[Imported]:
    stream = _bounded(raw)
    if stream.peek().startswith(_GZIP_MARK):
        stream = _bounded(gzip.GzipFile(fileobj=stream))
    head = stream.peek()
    if head[8:12] == b".FIT":
        # fitdecode is slow to import.
        from stridewatch.providers.files.imports.fit import read_fit

        yield Imported(read_fit(_whole(stream), habits.zone))
        return
    opening = decoded(head[:1024]).lstrip()
    if opening.startswith("<"):
        yield read_tracks(text_stream(stream), habits.zone)
    elif opening.startswith(("[", "{")):
        yield read_summaries(decoded(_whole(stream)))
    else:
        yield from read_table(stream, lambda: _whole(stream), habits)


def _whole(stream: IO[bytes]) -> bytes:
    content = stream.read(LARGEST_HELD_WHOLE_BYTES + 1)
    if len(content) > LARGEST_HELD_WHOLE_BYTES:
        raise InputError(f"It is over {LARGEST_HELD_WHOLE_BYTES >> 20} MiB, which is the limit for its format.")
    return content


def _bounded(stream: IO[bytes] | gzip.GzipFile) -> io.BufferedReader:
    """Its `peek` gives the head of the file."""
    return io.BufferedReader(_Bounded(stream), HEAD_BYTES)


class _Bounded(io.RawIOBase):
    def __init__(self, stream: IO[bytes] | gzip.GzipFile) -> None:
        self._stream = stream
        self._bytes_read = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        content = self._stream.read(len(buffer))
        self._bytes_read += len(content)
        if self._bytes_read > LARGEST_BYTES:
            raise InputError(f"It unpacks to over {LARGEST_BYTES >> 20} MiB, which is the limit.")
        buffer[: len(content)] = content
        return len(content)

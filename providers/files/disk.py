"""Reads users' files within a limit, turns their bytes into text, and writes files whole or not at all."""

import codecs
import io
import os
import re
import sys
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import IO

import charset_normalizer

from stridewatch.domain.errors import InputError

HEAD_BYTES = 2**18  # enough of a long file to tell its format

# Latin-1 has a character for every byte, so one of these always fits.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
# Some Windows programs save UTF-16 without its mark, and the library can tell that only by guessing.
_LOST_MARKS = {rb"[^\0]\0[^\0]\0": codecs.BOM_UTF16_LE, rb"\0[^\0]\0[^\0]": codecs.BOM_UTF16_BE}


def read_bytes(path: Path, largest: int) -> bytes:
    """The path `-` means standard input."""
    try:
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else path.open("rb") as file:
            content = file.read(largest + 1)
    except OSError as error:
        raise InputError(f"{path} cannot be read ({error.strerror}). Check its name and permissions.") from None
    if len(content) > largest:
        raise InputError(f"{path} is over the limit of {largest >> 20} MiB. Check that it is the right file.")
    return content


def decoded(content: bytes) -> str:
    """Returns text with plain line ends, from UTF-8, UTF-16, UTF-32 or Windows-1252."""
    return str(_best_match(content)).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def text_stream(stream: io.BufferedReader) -> IO[str]:
    """Reads a file that is too long to hold, in the encoding of its head."""
    head = stream.peek()
    # The head may end within a character. Without zeros it is no UTF-16, and can be cut at a line's end.
    whole_lines = head[: head.rfind(b"\n") + 1] if b"\0" not in head else head[: len(head) // 4 * 4]
    encoding = _best_match(whole_lines or head).encoding
    if mark := _lost_mark(head):
        encoding = "utf_16_le" if mark == codecs.BOM_UTF16_LE else "utf_16_be"
    return io.TextIOWrapper(stream, "utf_8_sig" if encoding == "utf_8" else encoding, errors="replace")


def _lost_mark(content: bytes) -> bytes:
    return next((mark for opening, mark in _LOST_MARKS.items() if re.match(opening, content)), b"")


def _best_match(content: bytes) -> charset_normalizer.CharsetMatch:
    # An empty sample turns off the guess by how much the text looks like prose, which misreads short tables.
    # The byte-order mark then decides, and without one the first encoding that fits.
    matches = charset_normalizer.from_bytes(
        _lost_mark(content) + content, cp_isolation=_ENCODINGS, steps=1, chunk_size=0, preemptive_behaviour=False
    )
    return matches[0]


def write_atomically(path: Path, content: bytes, private: bool = False) -> None:
    """Only its owner can read a `private` file, or a folder that is made for it."""
    target = path.resolve()
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(content)  # a pipe or a device is written to, never replaced
            return
        target.parent.mkdir(mode=0o700 if private else 0o777, parents=True, exist_ok=True)
        _replace(target, content, mode=0o600 if private else 0o666)
    except OSError as error:
        raise InputError(
            f"{path} cannot be written ({error.strerror}). Check its folder and the disk's room."
        ) from None


def _replace(target: Path, content: bytes, mode: int) -> None:
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        with open(draft, "wb", opener=partial(os.open, mode=mode)) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)

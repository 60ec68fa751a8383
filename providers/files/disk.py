"""Users' files: read within a limit, in whatever encoding they were saved, and written whole or not at all."""

import codecs
import os
import sys
from contextlib import nullcontext
from pathlib import Path

from stridewatch.domain.errors import InputError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bytes(path: Path, largest: int) -> bytes:
    """`-` is standard input."""
    try:
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else path.open("rb") as file:
            content = file.read(largest + 1)
    except OSError as error:
        raise InputError(f"{path} cannot be read ({error.strerror}). Check its name and permissions.") from None
    if len(content) > largest:
        raise InputError(f"{path} is over the limit of {largest >> 20} MiB. Check that it is the right file.")
    return content


def decoded(content: bytes) -> str:
    """Text with plain line ends, from UTF-8, UTF-16, UTF-32 or Windows-1252."""
    encoding = next((name for mark, name in _MARKS if content.startswith(mark)), None) or _unmarked(content[:400])
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError:
        text = content.decode("cp1252" if encoding == "utf-8-sig" else encoding, errors="replace")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _unmarked(start: bytes) -> str:
    # Latin text in UTF-16 has a zero in every other byte.
    for zeros, encoding in ((start[1::2], "utf-16-le"), (start[::2], "utf-16-be")):
        if zeros.count(0) > len(zeros) / 2:
            return encoding
    return "utf-8-sig"


def write_atomically(path: Path, content: bytes, private: bool = False) -> None:
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(content)  # a pipe or a device is written to, never replaced
            return
        target.parent.mkdir(mode=0o700 if private else 0o777, parents=True, exist_ok=True)
        try:
            with open(
                draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600 if private else 0o666)
            ) as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(
            f"{path} cannot be written ({error.strerror}). Check its folder and the disk's room."
        ) from None

"""Takes the messages that we do not read out of a FIT file, before it is decoded.

Nearly all of a file is samples. Decoding one takes a hundred times as long as stepping over it.
"""

from collections.abc import Collection, Iterator
from functools import cache

from stridewatch.domain.errors import InputError

DAMAGED = "It is a damaged FIT file. Export it again."

_SHORTEST_HEADER = 12
_CHECKSUM_BYTES = 2
_POLYNOMIAL = 0xA001
# These are the bits of a message's first byte.
_COMPRESSED_TIME = 0x80
_DEFINITION = 0x40
_DEVELOPER_FIELDS = 0x20
_FIELD_BYTES = 3


def thinned(content: bytes, wanted: Collection[int]) -> bytes:
    """Returns a file with only the messages of those numbers, and no valid checksum. That of `content` is checked."""
    kept = bytearray()
    for data, is_closed in _data_of_each_file(content):
        try:
            for number, start, end in _messages(data):
                if number in wanted:
                    kept += data[start:end]
        except (IndexError, KeyError):
            if is_closed:
                raise InputError(DAMAGED) from None
    return bytes([_SHORTEST_HEADER]) + content[1:4] + len(kept).to_bytes(4, "little") + b".FIT" + kept + b"\0\0"


def _data_of_each_file(content: bytes) -> Iterator[tuple[bytes, bool]]:
    """Files may follow one another. One that its watch never closed states no size, and counts as far as it goes."""
    start = 0
    while content[start + 8 : start + 12] == b".FIT":
        data_start = start + max(content[start], _SHORTEST_HEADER)
        size = int.from_bytes(content[start + 4 : start + 8], "little")
        if not size:
            yield content[data_start:], False
            return
        end = data_start + size + _CHECKSUM_BYTES
        if end > len(content) or _checksum(content[start:end]):
            raise InputError(DAMAGED)
        yield content[data_start : end - _CHECKSUM_BYTES], True
        start = end


def _messages(data: bytes) -> Iterator[tuple[int, int, int]]:
    """Yields the number of each message or definition, with where it starts and ends."""
    defined: dict[int, tuple[int, int]] = {}  # a message's number and size, by its local type
    at = 0
    while at < len(data):
        first = data[at]
        if first & _COMPRESSED_TIME:
            number, size = defined[first >> 5 & 3]
        elif first & _DEFINITION:
            number, data_size, size = _definition(data, at)
            defined[first & 15] = number, data_size
        else:
            number, size = defined[first & 15]
        if at + size > len(data):
            raise IndexError
        yield number, at, at + size
        at += size


def _definition(data: bytes, start: int) -> tuple[int, int, int]:
    """Returns the number of the message that it defines, the size of such a message, and its own size."""
    number = int.from_bytes(data[start + 3 : start + 5], "big" if data[start + 2] else "little")
    data_size = 1
    at = start + 5
    for _ in range(2 if data[start] & _DEVELOPER_FIELDS else 1):
        end = at + 1 + _FIELD_BYTES * data[at]
        data_size += sum(data[at + 2 : end : _FIELD_BYTES])
        at = end
    return number, data_size, at - start


def _checksum(content: bytes) -> int:
    """It is 0 for content that ends in its own checksum."""
    table = _checksum_table()
    checksum = 0
    for byte in content:
        checksum = checksum >> 8 ^ table[(checksum ^ byte) & 255]
    return checksum


@cache
def _checksum_table() -> list[int]:
    table = []
    for value in range(256):
        for _ in range(8):
            value = value >> 1 ^ (_POLYNOMIAL if value & 1 else 0)
        table.append(value)
    return table

"""Reads chosen elements of an XML text as flat records, without ever holding the document."""

from collections.abc import Collection, Iterator
from typing import IO
from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from stridewatch.domain.errors import InputError

CHUNK_CHARS = 2**16
DEEPEST = 50
LONGEST_VALUE = 200

# A record has its element's attributes, and the text below it by the name of each child, or by that of the innermost
# element. So both "AverageHeartRateBpm" and "hr" are found, however they are wrapped.
Record = dict[str, str]


def records_in(text: IO[str], names: Collection[str]) -> Iterator[tuple[str, Record]]:
    """Yields each element of those names once it closes."""
    collector = _Collector(names)
    parser = DefusedXMLParser(target=collector, forbid_dtd=True)
    try:
        chunk = text.read(CHUNK_CHARS).lstrip("\ufeff \t\r\n")
        while chunk:
            parser.feed(chunk)
            yield from collector.closed
            collector.closed.clear()
            chunk = text.read(CHUNK_CHARS)
        parser.close()
    except DefusedXmlException:
        raise InputError("It declares XML entities, which no track needs. Export it again.") from None
    except (ParseError, ValueError):
        raise InputError("It is not readable TCX or GPX. Export it again.") from None
    yield from collector.closed


class _Collector:
    def __init__(self, names: Collection[str]) -> None:
        self.closed: list[tuple[str, Record]] = []
        self._names = names
        self._path: list[str] = []
        self._open: list[tuple[int, Record]] = []  # each with its depth
        self._text = ""

    def start(self, tag: str, attributes: Record) -> None:
        self._path.append(tag.rpartition("}")[2])
        self._text = ""
        if len(self._path) > DEEPEST:
            raise InputError(f"Its elements lie over {DEEPEST} deep, which is the limit. Export it again.")
        if self._path[-1] in self._names:
            self._open.append((len(self._path), dict(attributes)))

    def data(self, text: str) -> None:
        self._text = (self._text + text).lstrip()[:LONGEST_VALUE]

    def end(self, _: str) -> None:
        if self._open:
            depth, record = self._open[-1]
            if depth == len(self._path):
                self.closed.append((self._path[-1], self._open.pop()[1]))
            elif value := self._text.strip():
                record.setdefault(self._path[depth], value)
                record.setdefault(self._path[-1], value)
        self._text = ""
        self._path.pop()

    def close(self) -> None:
        pass

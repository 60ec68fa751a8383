"""A report is a list of blocks, which can be shown in a terminal or written as Markdown."""

import re
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Heading:
    text: str


@dataclass(frozen=True, slots=True)
class Table:
    columns: Sequence[str]  # a name that starts with ">" is a column of figures
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True, slots=True)
class Bullets:
    items: Sequence[str]
    numbered: bool = False

    @property
    def marked(self) -> list[tuple[str, str]]:
        return [(f"{number}." if self.numbered else "-", item) for number, item in enumerate(self.items, 1)]


@dataclass(frozen=True, slots=True)
class Card:
    """A note, as the calendar shows it."""

    title: str
    text: str


@dataclass(frozen=True, slots=True)
class Figure:
    """A chart. Only a page shows it."""

    caption: str
    svg: str


Block = str | Heading | Table | Bullets | Card | Figure


def harmless(text: str) -> str:
    """In a terminal, a title from a provider must not be able to move the cursor or reorder the line."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", " ", text)

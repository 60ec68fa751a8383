"""A report is a list of blocks, which can be shown in a terminal, or written as Markdown or as a page."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from stridewatch.worker.views.shapes import Shape

_LINE_TO_WRITE_ON = "_" * 32
_CONTROLS = r"\x00-\x09\x0b-\x1f\x7f-\x9f"  # all but the newline
_DIRECTION_MARKS = r"\u202a-\u202e\u2066-\u2069"
_HARMFUL = re.compile(f"[{_CONTROLS}{_DIRECTION_MARKS}]")


@dataclass(frozen=True, slots=True)
class Heading:
    text: str
    starts_a_page: bool = False  # in print


class Layout(StrEnum):
    PLAIN = ""
    WIDE = "wide"  # on a phone, each row becomes a small block
    FORM = "form"  # its cells are ruled, and high enough to write in
    BAND = "band"  # in print, a strip to cut out and wear


class Header(NamedTuple):
    name: str
    holds_figures: bool


@dataclass(frozen=True, slots=True)
class Table:
    columns: Sequence[str]  # a name that starts with ">" is a column of figures
    rows: Sequence[Sequence[str]]
    layout: Layout = Layout.PLAIN

    @property
    def headers(self) -> list[Header]:
        return [Header(name.lstrip(">"), holds_figures=name.startswith(">")) for name in self.columns]

    def with_only(self, indices: Sequence[int]) -> "Table":
        """The result has only the columns at these indices."""
        columns = [self.columns[index] for index in indices]
        rows = [[row[index] for index in indices] for row in self.rows]
        return replace(self, columns=columns, rows=rows)

    def without_empty_columns(self) -> "Table":
        return self.with_only([index for index in range(len(self.columns)) if any(row[index] for row in self.rows)])


@dataclass(frozen=True, slots=True)
class Bullets:
    items: Sequence[str]
    numbered: bool = False
    to_tick: bool = False

    @property
    def marked(self) -> list[tuple[str, str]]:
        """Each item comes with the dash or the number that stands before it."""
        if self.numbered:
            return [(f"{number}.", item) for number, item in enumerate(self.items, 1)]
        return [("- [ ]" if self.to_tick else "-", item) for item in self.items]


@dataclass(frozen=True, slots=True)
class Card:
    """A card shows a note as the calendar does."""

    title: str
    text: str


@dataclass(frozen=True, slots=True)
class Figure:
    """A figure is a finished chart. Only a page shows it."""

    caption: str
    width: int
    height: int
    shapes: Sequence[Shape]  # later ones are drawn over earlier ones


Block = str | Heading | Table | Bullets | Card | Figure


def blanks(labels: Sequence[str]) -> Bullets:
    """Each label is followed by a line to write on."""
    return Bullets([f"{label}: {_LINE_TO_WRITE_ON}" for label in labels])


def safe_for_terminal(text: str) -> str:
    """In a terminal, a title from a provider must not be able to move the cursor or reorder the line."""
    return _HARMFUL.sub(" ", text)

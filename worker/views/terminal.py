"""Blocks are drawn in a terminal, with Rich."""

import sys
from collections.abc import Iterable
from itertools import chain, zip_longest
from math import ceil

from rich import box, table
from rich.console import Console, RenderableType
from rich.panel import Panel
from rich.text import Text

from stridewatch.worker.views.blocks import Bullets, Card, Heading, Layout, Table, safe_for_terminal

CARD_WIDTH = 64  # characters
BAND_FOLDS = 3
PIPED_WIDTH = 120  # characters, where there is no terminal to measure


def print_blocks(blocks: Iterable[str | Heading | Table | Bullets | Card]) -> None:
    console = Console(width=None if sys.stdout.isatty() else PIPED_WIDTH)
    after_heading = True
    for block in blocks:
        if not after_heading:
            console.print()
        # In a pipe a paragraph stays on one line, where grep can find it.
        stays_on_one_line = isinstance(block, str) and not console.is_terminal
        console.print(_drawn(block), soft_wrap=stays_on_one_line)
        after_heading = isinstance(block, Heading)


def _drawn(block: str | Heading | Table | Bullets | Card) -> RenderableType:
    match block:
        case Heading(text):
            return _text(text, "bold")
        case Bullets():
            return _bullets(block)
        case Card(title, text):
            return Panel(Text.assemble(_text(title, "bold"), "\n\n", _text(text)), width=CARD_WIDTH)
        case Table():
            return _table(_folded(block) if block.layout is Layout.BAND else block)
    return _text(block)


def _bullets(block: Bullets) -> table.Table:
    grid = table.Table.grid(padding=(0, 1))
    for mark, item in block.marked:
        grid.add_row(mark, _text(item))
    return grid


def _folded(band: Table) -> Table:
    """The rows run down the first set of columns, and go on in the next."""
    depth = ceil(len(band.rows) / BAND_FOLDS)
    blank = [""] * len(band.columns)
    folds = [band.rows[first : first + depth] for first in range(0, len(band.rows), depth)]
    rows = [list(chain(*parts)) for parts in zip_longest(*folds, fillvalue=blank)]
    return Table(list(band.columns) * len(folds), rows)


def _table(block: Table) -> table.Table:
    drawn = table.Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for header in block.headers:
        drawn.add_column(header.name, justify="right" if header.holds_figures else "left", overflow="fold")
    for row in block.rows:
        drawn.add_row(*map(_text, row))
    return drawn


def _text(words: str, style: str = "") -> Text:
    return Text(safe_for_terminal(words), style=style)

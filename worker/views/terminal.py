"""Blocks in a terminal."""

import sys
from collections.abc import Iterable

from rich import box, table
from rich.console import Console, RenderableType
from rich.panel import Panel
from rich.text import Text

from stridewatch.worker.views.blocks import Bullets, Card, Heading, Table, harmless

CARD_WIDTH = 64
PIPED_WIDTH = 120


def print_blocks(blocks: Iterable[str | Heading | Table | Bullets | Card]) -> None:
    console = Console(width=None if sys.stdout.isatty() else PIPED_WIDTH)
    after_heading = True
    for block in blocks:
        if not after_heading:
            console.print()
        console.print(_drawn(block), soft_wrap=isinstance(block, str) and not console.is_terminal)
        after_heading = isinstance(block, Heading)


def _drawn(block: str | Heading | Table | Bullets | Card) -> RenderableType:
    match block:
        case Heading(text):
            return _text(text, "bold")
        case Bullets():
            grid = table.Table.grid(padding=(0, 1))
            for mark, item in block.marked:
                grid.add_row(mark, _text(item))
            return grid
        case Card(title, text):
            return Panel(Text.assemble(_text(title, "bold"), "\n\n", _text(text)), width=CARD_WIDTH)
        case Table(columns, rows):
            drawn = table.Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
            for name in columns:
                drawn.add_column(name.lstrip(">"), justify="right" if name[:1] == ">" else "left", overflow="fold")
            for row in rows:
                drawn.add_row(*map(_text, row))
            return drawn
    return _text(block)


def _text(words: str, style: str = "") -> Text:
    return Text(harmless(words), style=style)

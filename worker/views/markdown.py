"""Blocks as Markdown."""

import re
from collections.abc import Iterable

from stridewatch.worker.views.blocks import Block, Bullets, Card, Figure, Heading, Table

_MARKUP = re.compile(r"[\\`*\[\]<>|~&]|^[#+-]|(?<![^\W_])_|_(?![^\W_])")


def as_markdown(blocks: Iterable[Block]) -> str:
    shown = (block for block in blocks if not isinstance(block, Figure))
    return "\n\n".join(_written(block, first=not index) for index, block in enumerate(shown))


def _written(block: str | Heading | Table | Bullets | Card, first: bool) -> str:
    match block:
        case Heading(text):
            return f"{'#' if first else '##'} {_escaped(text)}"
        case Bullets():
            return "\n".join(f"{mark} {_escaped(item)}" for mark, item in block.marked)
        case Card(title, text):
            return "\n>\n".join([f"> **{_escaped(title)}**", *(f"> {_escaped(part)}" for part in text.split("\n\n"))])
        case Table(columns, rows):
            header = [name.lstrip(">") for name in columns]
            rule = ["--:" if name[:1] == ">" else "---" for name in columns]
            lines = [header, rule, *(map(_escaped, row) for row in rows)]
            return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
    return _escaped(block)


def _escaped(text: str) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return _MARKUP.sub(r"\\\g<0>", printable.strip())

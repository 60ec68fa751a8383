"""Blocks are written as Markdown, with every text escaped and without the charts."""

import re
from collections.abc import Iterable

from stridewatch.worker.views.blocks import Block, Bullets, Card, Figure, Heading, Table

_MARKUP = re.compile(
    r"""
    [\\`*\[\]<>|~&]   # markup wherever it stands: *bold*, [link], <tag>
    | ^[#+-]          # the start of a heading or a list
    | (?<![^\W_])_    # an underscore that opens a word: _this, but not long_run
    | _(?![^\W_])     # one that closes a word: this_
    """,
    re.VERBOSE,
)


def as_markdown(blocks: Iterable[Block]) -> str:
    shown = (block for block in blocks if not isinstance(block, Figure))
    return "\n\n".join(_written(block, first=index == 0) for index, block in enumerate(shown))


def _written(block: str | Heading | Table | Bullets | Card, first: bool) -> str:
    match block:
        case Heading(text):
            hashes = "#" if first else "##"
            return f"{hashes} {_escaped(text)}"
        case Bullets():
            return "\n".join(f"{mark} {_escaped(item)}" for mark, item in block.marked)
        case Card():
            return _card(block)
        case Table():
            return _table(block)
    return _escaped(block)


def _card(card: Card) -> str:
    paragraphs = [f"**{_escaped(card.title)}**"]
    paragraphs += [_escaped(paragraph) for paragraph in card.text.split("\n\n")]
    return "\n>\n".join(f"> {paragraph}" for paragraph in paragraphs)


def _table(table: Table) -> str:
    names = [header.name for header in table.headers]
    alignments = ["--:" if header.holds_figures else "---" for header in table.headers]
    rows = [[_escaped(cell) for cell in row] for row in table.rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [names, alignments, *rows])


def _escaped(text: str) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return _MARKUP.sub(r"\\\g<0>", printable.strip())

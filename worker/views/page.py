"""Blocks become one self-contained page without scripts. The markup is in templates/, where every text is escaped."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from stridewatch.worker.views.blocks import Block, Bullets, Card, Figure, Heading, Table
from stridewatch.worker.views.shapes import Box, GridLine, Label, Line

if TYPE_CHECKING:
    from jinja2 import Environment

_KINDS = (Heading, Table, Bullets, Card, Figure, GridLine, Label, Line, Box)


def as_page(blocks: Sequence[Block], style: str = "") -> str:
    """`style` is a class of page.css that lays the page out for print: "card", "sheet" or "guide"."""
    title = next((block.text for block in blocks if isinstance(block, Heading)), "stridewatch")
    return templates().get_template("page.html").render(title=title, style=style, blocks=blocks)


@cache
def templates() -> "Environment":
    # Jinja2 takes about 45 ms to import, which a command that writes no page should not pay.
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("stridewatch.worker.views"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    # These let a template ask `block is instance_of Heading`.
    environment.tests["instance_of"] = isinstance
    environment.globals.update({kind.__name__: kind for kind in _KINDS})
    environment.globals["zip"] = zip
    environment.filters["px"] = "{:.1f}".format
    return environment

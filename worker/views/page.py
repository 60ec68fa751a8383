"""Blocks as one self-contained page. It has no script, and every text is escaped here."""

from collections.abc import Sequence
from html import escape
from importlib.resources import files

from stridewatch.worker.views.blocks import Block, Bullets, Card, Figure, Heading, Table


def as_page(blocks: Sequence[Block], style: str = "") -> str:
    title = next((block.text for block in blocks if isinstance(block, Heading)), "stridewatch")
    css = files("stridewatch.worker.views").joinpath("page.css").read_text(encoding="utf-8")
    body = "\n".join(_element(block, first=not index) for index, block in enumerate(blocks))
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        f'<title>{escape(title)}</title><style>\n{css}</style></head>\n<body class="{style}">\n{body}\n</body></html>\n'
    )


def _element(block: Block, first: bool) -> str:
    match block:
        case Heading(text):
            return _tag("h1" if first else "h2", text)
        case Bullets(items, numbered):
            tag = "ol" if numbered else "ul"
            return f"<{tag}>{''.join(_tag('li', item) for item in items)}</{tag}>"
        case Card(title, text):
            paragraphs = "".join(_tag("p", part) for part in text.splitlines() if part)
            return f"<blockquote>{_tag('strong', title)}{paragraphs}</blockquote>"
        case Figure(caption, svg):
            return f"<figure>{svg}{_tag('figcaption', caption)}</figure>"
        case Table(columns, rows):
            kinds = [' class="figure"' if name.startswith(">") else "" for name in columns]
            lines = [("th", [name.lstrip(">") for name in columns]), *(("td", row) for row in rows)]
            cells = (
                "".join(_tag(tag, cell, kind) for cell, kind in zip(row, kinds, strict=True)) for tag, row in lines
            )
            return f'<div class="scroll"><table>{"".join(f"<tr>{row}</tr>" for row in cells)}</table></div>'
    return _tag("p", block)


def _tag(name: str, text: str, attributes: str = "") -> str:
    return f"<{name}{attributes}>{escape(text)}</{name}>"

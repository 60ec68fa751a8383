"""Reads tables whose cells stand between pipes, as in Markdown.

People's tables often lack the rule under the header, have a rule of another width, or stand in a code fence.
A strict parser finds no table there, and elsewhere drops surplus cells without a word. So each line is read by itself.
"""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit
from markdown_it.token import Token

from stridewatch.providers.files.tables.sheet import Row
from stridewatch.providers.files.tables.values import clean

_PARSER = MarkdownIt("zero", {"html": True}).enable(["backticks", "emphasis", "escape", "html_inline", "strikethrough"])
_MARKUP = re.compile(r"[*_~`\\<]")
_LINE_BREAK = re.compile(r"<br ?/?>")
# Markdown leaves these in the text, as in "**Easy: **8 km", or the footnote in "12 km*".
_UNPAIRED_MARKS = re.compile(r"\*\*|__|~~|^[*_]+|[*_]+$")
_DIVIDER = re.compile(r"[\s|:+]*[-=][\s|:+=-]*")  # "-----" or "+---+---+"
_DIVIDER_WITHIN_CHARS = 200
_LONGEST_MARKED_UP_CELL = 10_000  # a longer one is no workout, and would take seconds to parse


def piped_rows(text: str) -> Iterator[Row]:
    """A line without a pipe comes back as prose."""
    lines = text.split("\n")
    for number, written in enumerate(lines, 1):
        line = written.strip().removeprefix(">").strip()
        if "|" not in line:
            if not _DIVIDER.fullmatch(line[:_DIVIDER_WITHIN_CHARS]):
                yield Row(number, (clean(line),), is_prose=True)
        elif not _is_rule(line):
            cells = escapedSplit(line.removeprefix("|").removesuffix("|"))
            is_above_a_rule = number < len(lines) and _is_rule(lines[number])
            yield Row(number, tuple(map(_plain_text, cells)), opens_a_table=is_above_a_rule)


def _is_rule(line: str) -> bool:
    """A rule, such as `|:--|--:|`, stands under a header."""
    return "|" in line and "-" in line and not line.strip(" \t|:+=->")


def _plain_text(cell: str) -> str:
    if len(cell) <= _LONGEST_MARKED_UP_CELL and _MARKUP.search(cell):
        tokens = _PARSER.parseInline(cell.strip())[0].children or []
        cell = _UNPAIRED_MARKS.sub("", "".join(map(_text_of, tokens)).strip())
    return clean(cell)


def _text_of(token: Token) -> str:
    if token.type == "html_inline" and _LINE_BREAK.fullmatch(token.content):
        return "\n"
    if token.tag == "em":
        return token.markup  # in "3*400 + 2*200" the stars mean "times"
    return token.content

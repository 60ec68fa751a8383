"""Rewrites the HTML tables of a text as tables between pipes, each row on the line where it opens."""

import re
from html.parser import HTMLParser

_ROW_AFTER_OTHER_TEXT = re.compile(r"(?<=>) ?<tr")


def with_piped_tables(text: str) -> str:
    if "<table" not in text:
        return text
    tables = _Tables()
    text = _ROW_AFTER_OTHER_TEXT.sub("\n<tr", text)
    tables.feed(text)
    lines = text.split("\n")
    for first, last in tables.extents:
        lines[first - 1 : last] = [""] * (last - first + 1)
    for number, cells in tables.rows.items():
        lines[number - 1] = "|".join(["", *(" ".join(cell.split()).replace("|", "/") for cell in cells), ""])
    return "\n".join(lines)


class _Tables(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.extents: list[tuple[int, int]] = []  # the first and the last line of each table
        self.rows: dict[int, list[str]] = {}  # by their line
        self._first_line = 0
        self._row: list[str] | None = None

    def handle_starttag(self, tag: str, attrs: object) -> None:
        line, _ = self.getpos()
        if tag == "table":
            self._first_line = line
        elif tag == "tr":
            self._row = self.rows.setdefault(line, [])
        elif self._row is not None and tag in ("td", "th"):
            self._row.append("")
        elif tag == "br":
            self.handle_data("<br>")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("tr", "table"):
            self._row = None
        if tag == "table" and self._first_line:
            self.extents.append((self._first_line, self.getpos()[0]))

    def handle_data(self, data: str) -> None:
        if self._row:
            self._row[-1] += data

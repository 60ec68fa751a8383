"""Numbers, headers and text in cells."""

import csv
import io
import re
from collections.abc import Iterable
from functools import lru_cache

from stridewatch.domain.core.wording import folded
from stridewatch.providers.files.tables.sheet import CellError, quoted

_NOTHING = frozenset({"", "-", "--", "–", "—", "/", "n/a", "na", "none", "null"})
_DECIMAL = re.compile(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d\d?)?")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(?P<mark>[,. '])\d{3}(?:(?P=mark)\d{3})*(?P<decimals>(?!(?P=mark))[.,]\d+)?")


def is_blank(cell: str) -> bool:
    return cell.lower() in _NOTHING


def number(cell: str, thousands_are_likely: bool = False) -> float:
    """With a decimal point or comma. "1,200" is 1.2, unless the column is one where thousands are likely."""
    grouped = _GROUPED.fullmatch(cell)
    if grouped and (thousands_are_likely or not _DECIMAL.fullmatch(cell)):
        return float(cell.replace(grouped["mark"], "").replace(",", "."))
    if len(cell) > 30 or not _DECIMAL.fullmatch(cell):
        raise CellError(f"{quoted(cell)} is not a number. Write it as 7.5 or 7,5.")
    return float(cell.replace(",", "."))


@lru_cache(maxsize=1024)
def header_words(cell: str) -> tuple[str, str]:
    """A header as plain words, and what it has in brackets: "Distance_total (km)" is "distance total" and "km"."""
    text = folded(cell[:100])
    brackets = " ".join(re.findall(r"[(\[](.*?)[)\]]", text))
    return " ".join(re.findall(r"[a-z0-9]+\+?", re.sub(r"[(\[].*?[)\]]", " ", text))), brackets


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_inert, row) for row in rows)
    return text.getvalue()


def _inert(value: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")) else value

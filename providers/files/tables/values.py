"""Reads the numbers, headers and text in cells, and writes cells as CSV."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from stridewatch.domain.core.wording import folded
from stridewatch.providers.files.tables.sheet import CellError, quoted

LONGEST_NUMBER_CHARS = 30
LONGEST_HEADER_CHARS = 100

_NOTHING = frozenset({"", "-", "--", "–", "—", "/", "n/a", "na", "none", "null"})
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200c\u200e\u200f\u2060\ufeff\u00ad"))
_DECIMAL = re.compile(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d\d?)?")  # "7.5", "7,5" or "1.2E+3"
_GROUPED = re.compile(
    r"""
    [-+]?[1-9]\d{0,2}
    (?P<mark>[,.\ '])\d{3}        # "1,200", "1.200", "1 200" or "1'200"
    (?:(?P=mark)\d{3})*           # further groups, after the same mark
    (?:(?!(?P=mark))[.,]\d+)?     # decimals, after another mark
    """,
    re.VERBOSE,
)
_IN_BRACKETS = re.compile(r"[(\[](.*?)[)\]]")
_WORD = re.compile(r"[a-z0-9]+\+?")  # the plus is for "D+", a name for climb


def clean(cell: str) -> str:
    """Drops invisible characters, and writes digits, spaces and the minus sign in their plain forms."""
    if not cell.isascii():
        cell = cell.replace("½", ".5").translate(_INVISIBLE)
        cell = unicodedata.normalize("NFKC", cell).replace("−", "-")
    return cell.strip()


def is_blank(cell: str) -> bool:
    return cell.lower() in _NOTHING


def number(cell: str, thousands_are_likely: bool = False) -> float:
    """Takes a decimal point or comma. "1,200" is 1.2, unless the column is one where thousands are likely."""
    grouped = _GROUPED.fullmatch(cell)
    if grouped and (thousands_are_likely or not _DECIMAL.fullmatch(cell)):
        return float(cell.replace(grouped["mark"], "").replace(",", "."))
    if len(cell) > LONGEST_NUMBER_CHARS or not _DECIMAL.fullmatch(cell):
        raise CellError(f"{quoted(cell)} is not a number. Write it as 7.5 or 7,5.")
    return float(cell.replace(",", "."))


@lru_cache(maxsize=1024)
def header_words(cell: str) -> tuple[str, str]:
    """Splits a header into plain words and its brackets: "Distance_total (km)" gives "distance total" and "km"."""
    text = folded(cell[:LONGEST_HEADER_CHARS])
    words = _WORD.findall(_IN_BRACKETS.sub(" ", text))
    return " ".join(words), " ".join(_IN_BRACKETS.findall(text))


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_inert, row) for row in rows)
    return text.getvalue()


def _inert(value: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")) else value

"""People tick their plans off as they go. The marks are no part of any workout."""

import re
from dataclasses import replace

from stridewatch.providers.files.tables.sheet import Sheet

_CHECK = "[✓✔✅☑☒🗸🗹]"
_SYMBOL = rf"(?:{_CHECK}|[☐□◻⬜🔲🔳✗✘❌❎⏳⌛])\ufe0f?"
_CHECK_BY_NAME = r":(?:white_check_mark|heavy_check_mark|ballot_box_with_check):"  # as GitHub and Slack write it
_TICK = rf"\[ ?[xX]? ?\](?!\()|[\[(]{_SYMBOL}[\])]|{_SYMBOL}|{_CHECK_BY_NAME}"

DONE = re.compile(rf"\[ ?[xX] ?\]|{_CHECK}|{_CHECK_BY_NAME}")
_TICKS = re.compile(rf"(?:(?:{_TICK}) *)+")
# "8 km - ✓", "8 km ✓ done", or "8 km ✅ 2026-02-03", as to-do apps write it
CLOSING_TICK = re.compile(rf"[ –—-]{{0,3}}(?:{_TICK})(?: ?(?:[Dd]one|\d{{4}}-\d\d-\d\d))?$")
_TICK_AFTER_WORDS = re.compile(rf"(?<=[\w)]){CLOSING_TICK.pattern}")
_BULLET_BEFORE_A_TICK = re.compile(rf"^[-*+] (?={_TICK})")
_WHAT_WAS_RUN = re.compile(rf"\n\W{{0,3}}(?:{DONE.pattern}|(?:actual|done|ran|did)\b)", re.IGNORECASE)


def without_ticks(text: str) -> str:
    """An indent stays, since it says what a line of an outline belongs to."""

    def gap(ticks: re.Match[str]) -> str:
        return " " if text[ticks.start() - 1 : ticks.start()].strip() else ""

    return _TICKS.sub(gap, _TICK_AFTER_WORDS.sub("", text)).rstrip()


def planned_part(cell: str) -> str:
    """A ticked line below a workout says what was run."""
    return _WHAT_WAS_RUN.split(cell, 1)[0]


def sheet_without_ticks(sheet: Sheet) -> Sheet:
    rows = [replace(row, cells=tuple(map(_cell_without_ticks, row.cells))) for row in sheet.rows]
    lines = [replace(line, cells=(without_ticks(line[0]),)) for line in sheet.lines]
    return replace(sheet, rows=rows, lines=lines)


def _cell_without_ticks(cell: str) -> str:
    """The lines below the first keep theirs, for `planned_part`."""
    if not _TICKS.search(cell):
        return cell
    first, line_end, below = cell.partition("\n")
    return f"{without_ticks(_BULLET_BEFORE_A_TICK.sub('', first))}{line_end}{below}".strip()

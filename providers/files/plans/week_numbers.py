"""Reads a table's own numbers for its weeks, which may count down or run over New Year."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from stridewatch.domain.core.wording import folded
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.title import read_title
from stridewatch.providers.files.plans.found import SectionRow
from stridewatch.providers.files.plans.headings import WEEK_LABEL
from stridewatch.providers.files.plans.reading import MOST_WEEKS, Remarks
from stridewatch.providers.files.tables.dates import written_date
from stridewatch.providers.files.tables.sheet import CellError, at_cell, quoted

# "3", "#3", "3.0", "3*", "3 (recovery)" or "3 - Base"
_BARE_WEEK = re.compile(r"#? ?(-?\d{1,9})(?:[.,]0*)?\*?(?:\s+[^\d\s-].*|\s+- \D.*)?", re.DOTALL)
NAMED_WEEK = re.compile(r"race|taper|recover", re.IGNORECASE)
_NEW_YEARS = ((52, 1), (53, 1))


def week_numbers(rows: Sequence[SectionRow], remarks: Remarks, has_a_row_each: bool) -> list[int]:
    """Gives each row the number of its week, such that the numbers rise with time."""
    weeks = _as_written(rows, has_a_row_each)
    steps = list(pairwise(week for week, _ in groupby(weeks)))
    steps_back = [(earlier, later) for earlier, later in steps if later < earlier]
    if len(steps_back) == 1 and steps_back[0] in _NEW_YEARS and weeks[-1] < weeks[0]:
        remarks.add("Its weeks are those of the calendar, and are numbered from 1 here.")
        weeks_in_the_year, _ = steps_back[0]
        return [(week - weeks[0]) % weeks_in_the_year + 1 for week in weeks]

    first_section, _ = rows[0]
    descends = bool(steps) and steps_back == steps
    # Rows of workouts may merely be sorted with the latest first. Then the race is not at the bottom.
    counts_down = descends and (has_a_row_each or _ends_in_a_race(rows, weeks))
    if counts_down or first_section.columns["countdown"] is not None:
        remarks.add("Its weeks count down, and are numbered from 1 here.")
        most_to_go = max(map(abs, weeks))
        return [most_to_go - abs(week) + 1 for week in weeks]
    if descends:
        remarks.add(
            'Its weeks are taken by their numbers, lowest first. If they count down, name the column "Weeks to go".'
        )
    return _without_negatives(rows, weeks)


def _without_negatives(rows: Sequence[SectionRow], weeks: list[int]) -> list[int]:
    """Weeks such as -3, -2, -1, 0 lead up to a race. Any other minus is a slip."""
    lowest = min(weeks)
    if lowest >= 0:
        return weeks
    if max(weeks) > 1:
        section, row = rows[weeks.index(lowest)]
        error = CellError("A week cannot be negative. Remove the minus.")
        raise error.located(row, section.columns.week, section.header)
    return [week - lowest + 1 for week in weeks]


def _as_written(rows: Sequence[SectionRow], has_a_row_each: bool) -> list[int]:
    weeks: list[int] = []
    above = None
    for section, row in rows:
        with at_cell(row, section.columns.week, section.header) as (cell, column):
            if cell:
                shares_a_week = not has_a_row_each and above is not None and above[column] == cell
                week = _week_in_cell(cell, weeks, shares_a_week)
            else:
                week = _week_of_empty_cell(section.headings.get(row.number), weeks)
            if weeks and abs(week - weeks[0]) >= MOST_WEEKS:
                raise CellError(f"Week {week} makes the plan longer than the limit of {MOST_WEEKS} weeks. Check it.")
        weeks.append(week)
        above = row
    return weeks


def _week_in_cell(cell: str, weeks_above: Sequence[int], shares_a_week: bool) -> int:
    """A name such as "Race week" stands for the next number, unless the row `shares_a_week` with the one above."""
    week = _number_in(cell)
    if week is not None:
        return week
    if not weeks_above or not NAMED_WEEK.match(cell):
        raise CellError(f"{quoted(cell)} is not a week number. Write one whole number.")
    latest = weeks_above[-1]
    if shares_a_week:
        return latest
    counts_down = latest < weeks_above[0]
    return latest - 1 if counts_down else latest + 1


def _week_of_empty_cell(heading: int | None, weeks_above: Sequence[int]) -> int:
    if heading is None:
        if not weeks_above:
            raise CellError("The week is missing. Write its number.")
        return weeks_above[-1]
    if weeks_above and heading != weeks_above[-1] and heading in weeks_above:
        raise CellError(f"This is under a second heading for week {heading}. Number the weeks straight through.")
    return heading


def _number_in(cell: str) -> int | None:
    """Returns None where the cell holds no figure at all."""
    text = folded(cell[:80])
    if label := WEEK_LABEL.match(text):
        return int(label[1])
    bare = _BARE_WEEK.fullmatch(text)
    # "3 Feb" is a date, but "3 (16 Feb)" is week 3.
    if bare and ("(" in text or " " not in text or not written_date(text)):
        return int(bare[1])
    if any(letter.isdigit() for letter in text):
        raise CellError(f"{quoted(cell)} is not a week number. Write one whole number, or name the column Date.")
    return None


def _ends_in_a_race(rows: Sequence[SectionRow], weeks: Sequence[int]) -> bool:
    for (section, row), week in zip(rows, weeks, strict=True):
        if week == weeks[-1] and any(read_title(row[column]).kind is Kind.RACE for column in section.columns.types):
            return True
    return False

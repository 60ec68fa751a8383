"""A table's own numbers for its weeks, which may count down or run over New Year."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from stridewatch.domain.core.wording import folded
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.title import read_title
from stridewatch.providers.files.plans.reading import MOST_WEEKS, Remarks
from stridewatch.providers.files.plans.sections import WEEK_LABEL, Section, SectionRow
from stridewatch.providers.files.tables.dates import written_date
from stridewatch.providers.files.tables.sheet import CellError, Row, quoted

_BARE_WEEK = re.compile(r"#? ?(-?\d{1,9})(?:[.,]0*)?\*?(?:\s+[^\d\s-].*|\s+- \D.*)?", re.DOTALL)


def week_numbers(rows: Sequence[SectionRow], remarks: Remarks, has_a_row_each: bool) -> list[int]:
    """For each row, rising with time."""
    weeks = _as_written(rows, has_a_row_each)
    in_turn = [week for week, _ in groupby(weeks)]
    turns_back = [(earlier, later) for earlier, later in pairwise(in_turn) if later < earlier]
    if turns_back in ([(52, 1)], [(53, 1)]) and weeks[-1] < weeks[0]:
        remarks.add("Its weeks are those of the calendar, and are numbered from 1 here.")
        return [(week - weeks[0]) % turns_back[0][0] + 1 for week in weeks]
    descends = bool(turns_back) and len(turns_back) == len(in_turn) - 1
    # Rows of workouts may only be sorted with the latest first. Then the race is not at the bottom.
    ends_in_a_race = descends and any(
        _is_a_race(*row) for row, week in zip(rows, weeks, strict=True) if week == weeks[-1]
    )
    if rows[0][0].columns["countdown"] is not None or (descends and (has_a_row_each or ends_in_a_race)):
        remarks.add("Its weeks count down, and are numbered from 1 here.")
        return [max(map(abs, weeks)) - abs(week) + 1 for week in weeks]
    if descends:
        remarks.add(
            'Its weeks are taken by their numbers, lowest first. If they count down, name the column "Weeks to go".'
        )
    if min(weeks) < 0 and max(weeks) > 1:
        section, row = rows[weeks.index(min(weeks))]
        raise CellError("A week cannot be negative. Remove the minus.").located(
            row, section.columns.week, section.header
        )
    return [week - min(weeks) + 1 for week in weeks] if min(weeks) < 0 else weeks


def _as_written(rows: Sequence[SectionRow], has_a_row_each: bool) -> list[int]:
    weeks: list[int] = []
    for section, row in rows:
        cell = row[section.columns.week]
        try:
            week = _number_in(cell)
            if week is None and cell:
                if not (weeks and re.match(r"race|taper|recover", cell, re.IGNORECASE)):
                    raise CellError(f"{quoted(cell)} is not a week number. Write one whole number.")
                is_new = has_a_row_each or cell != rows[len(weeks) - 1][1][section.columns.week]
                week = weeks[-1] + is_new * (-1 if weeks[-1] < weeks[0] else 1)
            week = section.headings.get(row.number, weeks[-1] if weeks else None) if week is None else week
            if week is None:
                raise CellError("The week is missing. Write its number.")
            if not cell and weeks and week != weeks[-1] and week in weeks:
                raise CellError(f"This is under a second heading for week {week}. Number the weeks straight through.")
            if weeks and abs(week - weeks[0]) >= MOST_WEEKS:
                raise CellError(f"Week {week} makes the plan longer than the limit of {MOST_WEEKS} weeks. Check it.")
        except CellError as error:
            raise error.located(row, section.columns.week, section.header) from None
        weeks.append(week)
    return weeks


def _number_in(cell: str) -> int | None:
    """None where the cell holds no figure at all."""
    text = folded(cell[:80])
    if label := WEEK_LABEL.match(text):
        return int(label[1])
    if (bare := _BARE_WEEK.fullmatch(text)) and ("(" in text or " " not in text or not written_date(text)):
        return int(bare[1])
    if any(letter.isdigit() for letter in text):
        raise CellError(f"{quoted(cell)} is not a week number. Write one whole number, or name the column Date.")
    return None


def _is_a_race(section: Section, row: Row) -> bool:
    return any(read_title(row[column]).kind is Kind.RACE for column in section.columns.types)

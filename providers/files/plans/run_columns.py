"""Finds the columns whose headers do not say what they hold, by their cells."""

import re
from collections.abc import Sequence
from itertools import groupby

from stridewatch.domain.workout.title import read_title
from stridewatch.providers.files.plans.columns import Shape, days_for_runs
from stridewatch.providers.files.plans.found import Section
from stridewatch.providers.files.tables.values import header_words

_NAMES_A_RUN = re.compile(
    r"\b(?:runs?|session|workout|weekend|quality|easy|tempo|speed|intervals?|q\d|lauf|treino|seance)\b"
)
_NAMES_SOMETHING_ELSE = re.compile(r"pace|total|note|focus|goal|actual|done|number|per week|\bruns$")
_NAMES_A_VOLUME = re.compile(r"mileage|volume|distance|\b(?:km|k|miles)\b")
_BARE_NUMBER = re.compile(r"[\d.,]+")
_SATURDAY_FIRST = (5, 6, 4, 3, 2, 1, 0)


def complete(section: Section) -> str | None:
    """Returns a remark on what it has taken for what."""
    if section.columns.shape is Shape.SESSIONS:
        _take_planned_workouts(section)
        _take_a_total_of_the_day(section)
        return None
    return _add_run_columns(section)


def _take_planned_workouts(section: Section) -> None:
    """A column headed "Planned" names the workouts, unless it holds bare distances."""
    columns = section.columns
    column = columns["distance"]
    if column is None or columns.types or header_words(section.header[column])[0] != "planned":
        return
    if not any(_BARE_NUMBER.fullmatch(row[column]) for row in section.rows):
        columns.types.append(columns.roles.pop("distance"))


def _take_a_total_of_the_day(section: Section) -> None:
    """Beside each workout, "Total miles" is that of the day, unless it only ever rises or repeats the week's."""
    columns = section.columns
    column = columns["total"]
    if column is None or columns["distance"] is not None or column in columns.timed:
        return
    cells = [row[column] for row in section.rows if row[column]]
    changes = len(list(groupby(cells)))
    figures = [float(cell) for cell in cells if re.fullmatch(r"\d{1,3}(?:\.\d+)?", cell)]
    is_of_a_week = "week" in section.header[column].lower() or changes <= len(section.rows) / 2
    if not is_of_a_week and not (figures and figures == sorted(figures)):
        columns.roles["distance"] = columns.roles.pop("total")


def _add_run_columns(section: Section) -> str | None:
    """A column such as "Run 2" or "Weekend long run" holds a run of each week, but names no day."""
    columns = section.columns
    sums_up_weeks = columns.shape is Shape.WEEKS and (columns["total"] is not None or columns["distance"] is not None)
    if sums_up_weeks or len(columns.weekdays) == 7:
        return None
    runs = [column for column in range(len(section.header.cells)) if _holds_runs(column, section)]
    others = [" ".join(header_words(name)) for column, name in enumerate(section.header.cells) if column not in runs]
    if not columns.weekdays and any(map(_NAMES_A_VOLUME.search, others)):
        return None  # those runs are only a part of the week
    if len(runs) + len(columns.weekdays) not in range(2, 8) or not runs:
        return None
    free_days = [day for day in _SATURDAY_FIRST if day not in columns.weekdays.values()]
    days: Sequence[int] = sorted(free_days[: len(runs)]) if columns.weekdays else days_for_runs(len(runs))
    columns.weekdays |= zip(runs, days, strict=True)
    return "Runs whose columns name no day are spread over the week."


def _holds_runs(column: int, section: Section) -> bool:
    name, _ = header_words(section.header[column])
    if column in section.columns.weekdays or not _NAMES_A_RUN.search(name) or _NAMES_SOMETHING_ELSE.search(name):
        return False
    own = [
        row[column]
        for row in section.rows
        if not _repeats_a_day(row[column], [row[day] for day in section.columns.weekdays])
    ]
    return sum(bool(read_title(cell).amount) for cell in own) > len(section.rows) / 2


def _repeats_a_day(cell: str, days: Sequence[str]) -> bool:
    """A grid may name the week's long run once more beside its days."""
    amount = read_title(cell).amount
    return any(read_title(day).amount == amount for day in days)

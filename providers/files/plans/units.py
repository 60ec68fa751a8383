"""Works out whether a plan's bare numbers are kilometres or miles."""

import re
from collections.abc import Iterable, Sequence

from stridewatch.domain.core.units import Units
from stridewatch.domain.plan.reading import Hints
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.title import read_title
from stridewatch.providers.files.plans.cells import UNITS_BY_METRES, Cells
from stridewatch.providers.files.plans.columns import Columns, Shape
from stridewatch.providers.files.plans.found import Found
from stridewatch.providers.files.plans.reading import Remarks

UNIT_WITHIN_CHARS = 300

_AFTER_A_FIGURE = re.compile(r"\d ?(?:(?P<km>km|k|kilomet\w+)|mi|miles?)\b", re.IGNORECASE)
# "All distances in miles", but not "10 miles", "min/km" or "per km"
_IN_PROSE = re.compile(r"(?<![\d/])(?<!\d[ -])(?<!per )\b(?:(?P<km>kms?|kilomet\w+)|miles)\b", re.IGNORECASE)
_RACE_DISTANCES = {"26.2": Units.MI, "13.1": Units.MI, "42.2": Units.KM, "21.1": Units.KM}


def cells_for_table(found: Found, hints: Hints, remarks: Remarks) -> tuple[Cells, Units]:
    """Returns the reader of the table's cells, and the unit that the plan is reported in."""
    columns = found.sections[0].columns
    used = [*columns.weekdays, *columns.types, columns["description"], columns["distance"], columns["long"]]
    texts = list(dict.fromkeys(row[column] for _, row in found.rows for column in used if row[column]))
    by_header = _unit_of_columns(columns, columns.units if hints.summed else [*used, columns["total"]])

    if hints.units:
        cells = Cells(hints.units, "as --units says", remarks)
    else:
        unit, why = _unit_in_the_file(found, texts, by_header)
        cells = Cells(unit, why, remarks)
    cells.note_small_m(texts)

    has_bare_numbers = any(re.fullmatch(r"[\d.,]+", text) for text in texts)
    reported_in = hints.units or by_header
    if reported_in is None and not has_bare_numbers:
        reported_in = _unit_stated_in(texts)
    return cells, reported_in or cells.unit or Units.KM


def cells_for_calendar(titles: Sequence[str], hints: Hints, remarks: Remarks) -> Cells:
    if hints.units:
        cells = Cells(hints.units, "as --units says", remarks)
    else:
        cells = Cells(_unit_stated_in(titles), "like the other titles", remarks)
    cells.note_small_m(titles)
    return cells


def _unit_in_the_file(found: Found, texts: Sequence[str], by_header: Units | None) -> tuple[Units | None, str]:
    """Returns the unit by the strongest evidence, and that evidence in the user's words."""
    section = found.sections[0]
    if unit := by_header or _unit_named_in(section.header.cells):
        return unit, "as the header says"
    if found.is_a_list and (unit := _unit_stated_in(texts)):
        return unit, "like the other lines"
    if unit := _unit_named_in(cell for row in found.around for cell in row.filled):
        return unit, "as the text around the table says"
    if found.shape is Shape.SESSIONS and section.columns["distance"] is not None:
        return Units.KM, "since no unit is given; --units mi changes that"
    if unit := _unit_stated_in(texts):
        return unit, "like the other cells"
    if texts and texts[-1] in _RACE_DISTANCES:
        return _RACE_DISTANCES[texts[-1]], "going by the race's distance"
    return None, ""


def _unit_of_columns(columns: Columns, among: Iterable[int | None]) -> Units | None:
    metres = [columns.units[column].metres for column in among if column in columns.units]
    return _the_only({UNITS_BY_METRES[unit_m] for unit_m in metres if unit_m in UNITS_BY_METRES})


def _unit_stated_in(texts: Iterable[str]) -> Units | None:
    """Looks at the runs that have a unit. A race's name, such as "10k", does not count."""
    units = set()
    for text in texts:
        title = read_title(text)
        if title.kind is Kind.RACE or not title.amount.distance_m:
            continue
        if match := _AFTER_A_FIGURE.search(text):
            units.add(_unit_of(match))
    return _the_only(units)


def _unit_named_in(texts: Iterable[str]) -> Units | None:
    return _the_only({_unit_of(match) for text in texts for match in _IN_PROSE.finditer(text[:UNIT_WITHIN_CHARS])})


def _unit_of(match: re.Match[str]) -> Units:
    return Units.KM if match["km"] else Units.MI


def _the_only(units: set[Units]) -> Units | None:
    return units.pop() if len(units) == 1 else None

"""Plans as people keep them: CSV, Markdown, XLSX, iCalendar or plain text."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path

from stridewatch.domain.core.units import MILE_M, Units
from stridewatch.domain.core.wording import count, folded, listed, plain
from stridewatch.domain.errors import InputError
from stridewatch.domain.plan.reading import Hints, Reading
from stridewatch.domain.plan.written import Line, WrittenPlan
from stridewatch.domain.workout.amount import UNKNOWN
from stridewatch.domain.workout.kind import names_a_run
from stridewatch.domain.workout.title import read_title
from stridewatch.providers.files.disk import decoded, read_bytes
from stridewatch.providers.files.plans.cells import Cells, unit_named_in, unit_stated_in
from stridewatch.providers.files.plans.columns import Shape, is_header
from stridewatch.providers.files.plans.placing import places_by_date
from stridewatch.providers.files.plans.reading import MOST_WEEKS, Remarks
from stridewatch.providers.files.plans.sections import Found, find_plan
from stridewatch.providers.files.plans.session_rows import read_sessions
from stridewatch.providers.files.plans.week_rows import read_grid, read_totals
from stridewatch.providers.files.tables.read import read_sheets
from stridewatch.providers.files.tables.sheet import CellError, Limits, Sheet

LIMITS = Limits()
_READERS = {
    Shape.SESSIONS: (read_sessions, "a row for each workout"),
    Shape.GRID: (read_grid, "a grid with a row for each week"),
    Shape.WEEKS: (read_totals, "weekly totals"),
}
_RACES_IN = {"26.2": Units.MI, "13.1": Units.MI, "42.2": Units.KM, "21.1": Units.KM}


def read_plan_file(path: Path, hints: Hints) -> Reading:
    content = read_bytes(path, LIMITS.size_bytes)
    try:
        return read_plan(content, hints)
    except InputError as error:
        raise InputError(f"{'standard input' if str(path) == '-' else path}: {error}") from None


def read_plan(content: bytes, hints: Hints) -> Reading:
    remarks = Remarks()
    if re.match(r"\s*BEGIN:VCALENDAR", decoded(content), re.IGNORECASE):
        plan, shape = _from_a_calendar(decoded(content), hints, remarks), "a calendar"
    else:
        found = _choose(read_sheets(content, is_header, LIMITS), hints, remarks)
        if hints.first_day or hints.last_day:
            remarks.add("--from and --to are for ICS files, so all of it is read.")
        reader, layout = _READERS[found.shape]
        cells, shown_in = _cells_for(found, hints, remarks)
        plan = replace(reader(found, cells, hints), units=shown_in)
        shape = f"{found.sheet.form}{f', sheet {plain(found.sheet.name)}' if found.sheet.name else ''}, {layout}"
    if not any(line.is_run for line in plan.lines):
        raise InputError(
            "It holds no runs. Each needs a week, a day, a type and a distance or time, as in 1,Tue,easy,8."
        )
    if len(plan.weeks) > MOST_WEEKS:
        raise InputError(
            f"It spans {len(plan.weeks):,} weeks, over the limit of {MOST_WEEKS}. Check its weeks or dates."
        )
    return Reading(plan, shape, tuple(_told(remarks, plan)))


def _choose(sheets: Sequence[Sheet], hints: Hints, remarks: Remarks) -> Found:
    named = [sheet for sheet in sheets if hints.sheet is None or folded(sheet.name) == folded(hints.sheet)]
    if not named:
        raise InputError(
            f"It has no such sheet. Give --sheet one of: {', '.join(plain(sheet.name) for sheet in sheets)}."
        )
    if not (plans := list(filter(None, map(find_plan, named)))):
        raise InputError(
            "No plan was found in it. It needs a header row such as week,day,type,km, or one with the days "
            "of the week, and rows below that."
        )
    best = max(plans, key=lambda found: min(found.shape, Shape.GRID))
    if others := [plain(found.sheet.name) for found in plans if found is not best]:
        remarks.add(f"Left out: the sheet {listed(others)}. --sheet chooses another.")
    return best


def _cells_for(found: Found, hints: Hints, remarks: Remarks) -> tuple[Cells, Units]:
    """With the unit that the plan is reported in."""
    columns, header = found.sections[0].columns, found.sections[0].header
    used = [*columns.weekdays, *columns.types, columns["description"], columns["distance"], columns["long"]]
    texts = list({row[column]: None for _, row in found.rows for column in used if row[column]})
    in_headers = {
        columns.units[c].metres
        for c in (columns.units if hints.summed else (*used, columns["total"]))
        if c in columns.units
    } & {1000, MILE_M}
    by_header = {1000: Units.KM, MILE_M: Units.MI}[in_headers.pop() or 0] if len(in_headers) == 1 else None
    by_race = {_RACES_IN[text] for text in texts[-1:] if text in _RACES_IN}
    has_a_column = found.shape is Shape.SESSIONS and columns["distance"] is not None
    evidence = (
        (hints.units, "as --units says"),
        (by_header or unit_named_in(header.cells), "as the header says"),
        (unit_named_in(cell for row in found.around for cell in row.filled), "as the text around the table says"),
        (Units.KM if has_a_column else None, "since no unit is given; --units mi changes that"),
        (unit_stated_in(texts), "like the other cells"),
        (next(iter(by_race), None), "going by the race's distance"),
    )
    unit, why = next(((unit, why) for unit, why in evidence if unit), (None, ""))
    cells = Cells(unit, why, remarks)
    cells.note_small_m(texts)
    is_all_stated = not any(re.fullmatch(r"[\d.,]+", text) for text in texts)
    return cells, hints.units or by_header or (is_all_stated and unit_stated_in(texts)) or unit or Units.KM


def _from_a_calendar(text: str, hints: Hints, remarks: Remarks) -> WrittenPlan:
    from stridewatch.providers.files.plans.ics import read_entries

    entries = [e for e in read_entries(text) if (hints.first_day or date.min) <= e.day <= (hints.last_day or date.max)]
    if not entries:
        return WrittenPlan([])
    titles = list({entry.title: None for entry in entries})
    cells = Cells(
        hints.units or unit_stated_in(titles), "as --units says" if hints.units else "like the other titles", remarks
    )
    cells.note_small_m(titles)
    places, lines = places_by_date([entry.day for entry in entries], remarks), []
    for entry, week in zip(entries, places.weeks, strict=True):
        try:
            title = cells.workout(entry.title)
        except CellError as error:
            raise InputError(f"The event on {entry.day}: {error}") from None
        amount = title.amount
        if amount == UNKNOWN:
            amount = read_title(entry.description.partition("\n")[0]).amount or UNKNOWN
        if title.kind is None and not (amount or names_a_run(folded(entry.title))):
            remarks.unknown_words.append(entry.title)
        lines.append(Line(week, entry.day.weekday(), title.kind, amount, entry.title, title.climb_m))
    return WrittenPlan(lines, cells.unit or Units.KM, start=places.start)


def _told(remarks: Remarks, plan: WrittenPlan) -> list[str]:
    told = list(remarks.said)
    if unknown := list(dict.fromkeys(f'"{plain(word, 25)}"' for word in remarks.unknown_words)):
        told.append(f"Unknown words, counted as easy runs: {_some(unknown)}.")
    if unmeasured := sum(line.is_run and line.amount.at_least for line in plan.lines):
        told.append(f'Unmeasured, wholly or in part: {count(unmeasured, "run")}. Their weeks say "at least".')
    if remarks.skipped_rows:
        told.append(f"Taken as notes, and left out: row {_some(list(map(str, remarks.skipped_rows)))}.")
    return told


def _some(items: Sequence[str]) -> str:
    return listed([*items[:8], *([f"{len(items) - 8} more"] if items[8:] else [])])

"""Reads plans as people keep them: CSV, Markdown, XLSX, iCalendar or plain text."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from itertools import islice
from pathlib import Path

from stridewatch.domain.core.days import Days
from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import count, folded, listed, plain
from stridewatch.domain.errors import InputError
from stridewatch.domain.plan.reading import Hints, Reading
from stridewatch.domain.plan.written import Line, WrittenPlan
from stridewatch.domain.workout.amount import UNKNOWN
from stridewatch.domain.workout.described import with_description
from stridewatch.domain.workout.step_text import read_steps
from stridewatch.domain.workout.title import Title
from stridewatch.domain.workout.tree import amount_of, has_hard_running, is_as_long_as, rough_size_m
from stridewatch.providers.files.disk import decoded, read_bytes
from stridewatch.providers.files.plans.cells import Cells
from stridewatch.providers.files.plans.columns import Shape, is_header
from stridewatch.providers.files.plans.event_lengths import with_event_lengths
from stridewatch.providers.files.plans.found import Found
from stridewatch.providers.files.plans.outline import find_listed_plan
from stridewatch.providers.files.plans.placing import places_by_date
from stridewatch.providers.files.plans.reading import MOST_LISTED, MOST_WEEKS, OddCell, Remarks, first_few
from stridewatch.providers.files.plans.sections import find_plan
from stridewatch.providers.files.plans.session_rows import read_sessions
from stridewatch.providers.files.plans.stated_totals import disagreements
from stridewatch.providers.files.plans.struck_out import (
    sheet_as_shown,
    text_as_shown,
    with_what_was_done,
    without_struck_text,
)
from stridewatch.providers.files.plans.ticks import planned_part, sheet_without_ticks, without_ticks
from stridewatch.providers.files.plans.units import cells_for_calendar, cells_for_table
from stridewatch.providers.files.plans.week_rows import read_grid, read_totals
from stridewatch.providers.files.tables.read import read_sheets
from stridewatch.providers.files.tables.sheet import CellError, Limits, Sheet

LIMITS = Limits()
MOST_ODD_SHARE = 0.18  # of its runs. A file with more odd cells is refused.

_READERS = {
    Shape.SESSIONS: (read_sessions, "a row for each workout"),
    Shape.GRID: (read_grid, "a grid with a row for each week"),
    Shape.WEEKS: (read_totals, "weekly totals"),
}
_CALENDAR = re.compile(r"\s*BEGIN:VCALENDAR", re.IGNORECASE)


def read_plan_file(path: Path, hints: Hints) -> Reading:
    content = read_bytes(path, LIMITS.size_bytes)
    try:
        return read_plan(content, hints)
    except InputError as error:
        name = "standard input" if str(path) == "-" else path
        raise InputError(f"{name}: {error}") from None


def read_plan(content: bytes, hints: Hints) -> Reading:
    remarks = Remarks()
    text = decoded(content)
    if _CALENDAR.match(text):
        plan = _from_a_calendar(text, hints, remarks)
        shape = "a calendar"
    else:
        shown = text_as_shown(text, remarks)
        sheets = read_sheets(content if shown == text else shown.encode(), is_header, LIMITS)
        found = _choose(sheets, hints, remarks)
        plan = _from_a_table(found, hints, remarks)
        shape = _described(found)
    if not any(line.is_run for line in plan.lines):
        raise InputError(
            "It holds no runs. Each needs a week, a day, a type and a distance or time, as in 1,Tue,easy,8."
        )
    if len(remarks.odd_cells) > MOST_ODD_SHARE * sum(line.is_run for line in plan.lines):
        raise remarks.odd_cells[0]
    if len(plan.weeks) > MOST_WEEKS:
        raise InputError(
            f"It spans {len(plan.weeks):,} weeks, over the limit of {MOST_WEEKS}. Check its weeks or dates."
        )
    return Reading(plan, shape, tuple(_sentences(remarks, plan)))


def _choose(sheets: Sequence[Sheet], hints: Hints, remarks: Remarks) -> Found:
    """Takes the first sheet with a plan by days, or else the first with weekly totals."""
    wanted = [sheet for sheet in sheets if hints.sheet is None or folded(sheet.name) == folded(hints.sheet)]
    if not wanted:
        names = ", ".join(plain(sheet.name) for sheet in sheets)
        raise InputError(f"It has no such sheet. Give --sheet one of: {names}.")
    plans = [found for sheet in wanted if (found := _plan_in(sheet_without_ticks(sheet_as_shown(sheet))))]
    if not plans:
        raise InputError(
            "No plan was found in it. It needs a header row such as week,day,type,km, or one with the days "
            "of the week, and rows below that. Or write a heading such as Week 1, with lines such as Tue: 8 km."
        )
    best = next((found for found in plans if found.shape is not Shape.WEEKS), plans[0])
    if others := [plain(found.sheet.name) for found in plans if found is not best]:
        remarks.add(f"Left out: the sheet {listed(others)}. --sheet chooses another.")
    return best


def _plan_in(sheet: Sheet) -> Found | None:
    """A text may hold tables as well as lists, and either may be the plan."""
    in_tables = find_plan(sheet)
    is_all_tables = sheet.separator in (",", ";", "\t") and in_tables and in_tables.shape is not Shape.WEEKS
    in_lists = None if is_all_tables else find_listed_plan(sheet)
    if in_lists and in_tables and in_lists.sections[0].columns.week is None:
        return in_tables  # a table's own lines can look like dated ones
    if in_lists and in_tables:
        in_lists = replace(in_lists, totals={**in_tables.totals, **in_lists.totals})
    return max(filter(None, [in_tables, in_lists]), key=lambda found: found.worth, default=None)


def _from_a_table(found: Found, hints: Hints, remarks: Remarks) -> WrittenPlan:
    if hints.first_day or hints.last_day:
        remarks.add("--from and --to are for ICS files, so all of it is read.")
    cells, reported_in = cells_for_table(found, hints, remarks)
    remarks.said += [*found.sheet.remarks, *found.remarks]
    remarks.skipped_rows += found.left_out
    if found.shape is not Shape.WEEKS:
        remarks.totals |= found.totals
    reader, _ = _READERS[found.shape]
    plan = reader(found, cells, hints)
    lines = [replace(line, title=without_ticks(planned_part(line.title))) for line in plan.lines]
    return replace(plan, lines=lines, units=reported_in)


def _described(found: Found) -> str:
    _, layout = _READERS[found.shape]
    if found.is_a_list:
        return "a list of days"
    if found.sheet.name:
        return f"{found.sheet.form}, sheet {plain(found.sheet.name)}, {layout}"
    return f"{found.sheet.form}, {layout}"


def _from_a_calendar(text: str, hints: Hints, remarks: Remarks) -> WrittenPlan:
    # icalendar and recurring-ical-events are slow to import.
    from stridewatch.providers.files.plans.ics import read_entries

    wanted = Days(hints.first_day or date.min, hints.last_day or date.max)
    entries = [
        replace(entry, title=title)
        for entry in read_entries(text)
        if entry.day in wanted and (title := _event_title(entry.title, remarks)) is not None
    ]
    if not entries:
        return WrittenPlan([])
    titles = list(dict.fromkeys(entry.title for entry in entries))
    cells = cells_for_calendar(titles, hints, remarks)
    places = places_by_date([entry.day for entry in entries], remarks)
    lines = []
    for entry, week in zip(entries, places.weeks, strict=True):
        try:
            workout = _event_workout(entry.title, entry.description, cells)
        except OddCell as error:
            workout = Title(None, UNKNOWN)
            remarks.odd_cells.append(InputError(f"The event on {entry.day}: {error}"))
        except CellError as error:
            raise InputError(f"The event on {entry.day}: {error}") from None
        lines.append(
            Line(
                week=week,
                day=entry.day.weekday(),
                kind=workout.kind,
                amount=workout.amount,
                title=entry.title,
                climb_m=workout.climb_m,
                steps=workout.steps,
                text=entry.description if read_steps(entry.description) else "",
                place=str(entry.day),
            )
        )
    lines = with_event_lengths(lines, [entry.length_s for entry in entries], remarks)
    return WrittenPlan(lines, units=cells.unit or Units.KM, start=places.start)


def _event_title(written: str, remarks: Remarks) -> str | None:
    """Returns None for an event that is wholly struck out."""
    meant = with_what_was_done(written)
    shown = without_struck_text(meant)
    title = " ".join(without_ticks(shown).split())
    if shown == meant:
        return title
    remarks.add("Struck-out text in its titles is left out.")
    return title or None


def _event_workout(title: str, description: str, cells: Cells) -> Title:
    workout = with_description(cells.workout(title), description)
    steps = read_steps(description)
    if has_hard_running(steps) and rough_size_m(steps) >= workout.amount.rough_m:
        workout = replace(workout, amount=amount_of(steps), steps=steps)  # "5 km tempo" leaves out the warm-up
    elif steps and is_as_long_as(steps, workout.amount):
        workout = replace(workout, steps=steps)
    if workout.kind is None and not workout.amount and not workout.names_a_run:
        cells.remarks.unknown_words.append(title)
    return workout


def _sentences(remarks: Remarks, plan: WrittenPlan) -> list[str]:
    sentences = list(remarks.said)
    unknown = list(dict.fromkeys(f'"{plain(word, 25)}"' for word in remarks.unknown_words))
    if unknown:
        sentences.append(f"Unknown words, counted as easy runs: {first_few(unknown)}.")
    sentences += map(str, remarks.odd_cells[:MOST_LISTED])
    unmeasured = [line for line in plan.lines if line.is_run and line.amount.at_least]
    if unmeasured:
        places = first_few([f'{line.place} "{plain(line.title, 25)}"'.removesuffix(' ""') for line in unmeasured])
        sentences.append(
            f'Unmeasured, wholly or in part: {count(len(unmeasured), "run")}, in {places}. Their weeks say "at least".'
        )
    sentences += islice(disagreements(plan, remarks.totals), MOST_LISTED)
    if remarks.skipped_rows:
        numbers = [str(number) for number in remarks.skipped_rows]
        sentences.append(f"Taken as notes, and left out: row {first_few(numbers)}.")
    return sentences

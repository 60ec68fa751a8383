"""Writes plans as files that the reader can read back."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from io import BytesIO

from stridewatch.domain.core.days import DAY
from stridewatch.domain.core.units import Units
from stridewatch.domain.plan.week import Plan, Run
from stridewatch.domain.workout.amount import Amount
from stridewatch.domain.workout.draft import Draft
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.step_text import on_one_line
from stridewatch.domain.workout.title import read_title
from stridewatch.domain.workout.tree import has_hard_running
from stridewatch.providers.files.plans.columns import SUNDAY

LONGEST_OWN_TYPE_CHARS = 200
WIDEST_COLUMN_CHARS = 60
_FIGURE = re.compile(r"\d+(?:\.\d+)?")


def plan_rows(plan: Plan, units: Units = Units.KM) -> Iterator[list[str]]:
    """Yields the header, then a row for each run."""
    runs = [run for week in plan.weeks for run in week.runs]
    has_climb = any(run.climb_m for run in runs)
    has_steps = any(run.text for run in runs)
    header = ["week", "day", "type", "km" if units is Units.KM else "miles"]
    yield header + (["climb_m"] if has_climb else []) + (["title", "steps"] if has_steps else [])

    for week in plan.weeks:
        for run in week.runs or [Run(day=0, kind=Kind.REST, distance_m=0)]:
            # By their names, only weeks that open on Monday or Sunday are read back in order.
            day = week.weekday(run.day) if week.first_weekday in (0, SUNDAY) else str(run.day + 1)
            row = [str(week.number), day, _type(run), _figure(run.amount, units)]
            if has_climb:
                row.append("" if run.climb_m is None else f"{run.climb_m:.0f}")
            if has_steps:
                row += [run.title, on_one_line(run.text)] if run.text else ["", ""]
            yield row


def as_xlsx(rows: Iterable[Sequence[str]]) -> bytes:
    # openpyxl is slow to import.
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Plan"
    sheet.freeze_panes = "A2"
    for row_number, row in enumerate(rows, 1):
        for column, text in enumerate(row, 1):
            cell = sheet.cell(row_number, column, float(text) if _FIGURE.fullmatch(text) else _printable(text))
            cell.font = Font(bold=row_number == 1)
            if isinstance(cell.value, str):
                cell.data_type = "s"  # never a formula
            size = sheet.column_dimensions[cell.column_letter]
            size.width = max(size.width, min(len(text) + 2, WIDEST_COLUMN_CHARS))
    content = BytesIO()
    book.save(content)
    return content.getvalue()


def _printable(text: str) -> str:
    return "".join(filter(str.isprintable, text))


def drafts_as_ics(drafts: Iterable[Draft]) -> bytes:
    # icalendar is slow to import.
    from icalendar import Calendar, Event

    calendar = Calendar()
    calendar.add("prodid", "-//stridewatch//plan//EN")
    calendar.add("version", "2.0")
    for draft in drafts:
        event = Event()
        event.add("uid", draft.external_id)
        event.add("dtstamp", datetime.now(UTC).replace(microsecond=0))
        event.add("dtstart", draft.day)
        event.add("dtend", draft.day + DAY)
        event.add("summary", draft.name)
        event.add("description", draft.description)
        calendar.add_component(event)
    content: bytes = calendar.to_ical()
    return content


def _type(run: Run) -> str:
    """Keeps the runner's own words, as long as they are still true."""
    own = " ".join(run.title.split())
    title = read_title(run.title)
    kind_read = title.kind if title.kind is Kind.RACE else title.opening_kind or title.kind
    # The column beside it states the length, so figures are kept only where they describe a workout.
    is_needless = any(letter.isdigit() for letter in own) and (run.text or not has_hard_running(title.steps))
    if kind_read is run.kind and len(own) <= LONGEST_OWN_TYPE_CHARS and own.isprintable() and not is_needless:
        return own
    if run.kind is Kind.HARD:
        return "intervals" if own else "tempo"
    return str(run.kind)


def _figure(amount: Amount, units: Units) -> str:
    distance = f"{amount.distance_m / units.metres:.3f}".rstrip("0").rstrip(".")
    if amount.timed_s:
        minutes = f"{amount.timed_s / 60:.0f} min"
        return f"{distance} {units} + {minutes}" if amount.distance_m else minutes
    if amount.at_least:
        return f"{distance}+" if amount.distance_m else ""
    return distance

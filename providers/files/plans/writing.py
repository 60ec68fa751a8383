"""Writes plans as files that the reader can read back."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

from stridewatch.domain.core.days import DAY
from stridewatch.domain.core.units import Units
from stridewatch.domain.plan.build.guide import Paces, guide
from stridewatch.domain.plan.week import Plan, Run
from stridewatch.domain.workout.amount import Amount
from stridewatch.domain.workout.draft import Draft
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.title import read_title
from stridewatch.providers.files.plans.columns import SUNDAY
from stridewatch.providers.files.tables.values import as_csv

LONGEST_OWN_TYPE_CHARS = 40
_GUIDE_HEADER = ("purpose", "effort", "target", "about (min)")


def plan_rows(plan: Plan, units: Units = Units.KM, paces: Paces | None = None) -> Iterator[list[str]]:
    """Yields the header, then a row for each run. With `paces`, each run is described too."""
    has_climb = any(run.climb_m for week in plan.weeks for run in week.runs)
    header = ["week", "day", "type", "km" if units is Units.KM else "miles"]
    if has_climb:
        header.append("climb_m")
    if paces:
        header += _GUIDE_HEADER
    yield header

    for week in plan.weeks:
        for run in week.runs or [Run(day=0, kind=Kind.REST, distance_m=0)]:
            # By their names, only weeks that open on Monday or Sunday are read back in order.
            day = week.weekday(run.day) if week.first_weekday in (0, SUNDAY) else str(run.day + 1)
            row = [str(week.number), day, _type(run), _figure(run.amount, units)]
            if has_climb:
                row.append("" if run.climb_m is None else f"{run.climb_m:.0f}")
            if paces:
                row += _guide_cells(run, paces)
            yield row


def _guide_cells(run: Run, paces: Paces) -> list[str]:
    if not run.kind.is_run:
        return [""] * len(_GUIDE_HEADER)
    advice = guide(run, paces)
    return [advice.purpose, advice.effort, advice.target, f"{advice.time_s / 60:.0f}"]


def plan_as_csv(plan: Plan, paces: Paces | None = None) -> bytes:
    return as_csv(plan_rows(plan, paces=paces)).encode()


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
        event.add("description", draft.description.partition("\n\n")[0])
        calendar.add_component(event)
    content: bytes = calendar.to_ical()
    return content


def _type(run: Run) -> str:
    """Keeps the runner's own words, as long as they are still true."""
    own = " ".join(run.title.split())
    title = read_title(run.title)
    kind_read = title.kind if title.kind is Kind.RACE else title.opening_kind or title.kind
    has_a_figure = any(letter.isdigit() for letter in own)
    if kind_read is run.kind and len(own) <= LONGEST_OWN_TYPE_CHARS and own.isprintable() and not has_a_figure:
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

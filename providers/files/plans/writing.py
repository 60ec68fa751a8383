"""Plans as files that the reader can read back."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

from stridewatch.domain.core.days import DAY
from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import folded
from stridewatch.domain.plan.build.guide import Paces, guide
from stridewatch.domain.plan.week import Plan, Run
from stridewatch.domain.workout.amount import Amount
from stridewatch.domain.workout.draft import Draft
from stridewatch.domain.workout.kind import Kind, kind_of_first_word
from stridewatch.domain.workout.title import read_title
from stridewatch.providers.files.plans.placing import SUNDAY
from stridewatch.providers.files.tables.values import as_csv


def plan_rows(plan: Plan, units: Units = Units.KM, paces: Paces | None = None) -> Iterator[list[str]]:
    """The header, then a row for each run. With `paces`, each is described too."""
    has_climb = any(run.climb_m for week in plan.weeks for run in week.runs)
    described = ["purpose", "effort", "target", "about (min)"] if paces else []
    yield [
        "week",
        "day",
        "type",
        "km" if units is Units.KM else "miles",
        *(["climb_m"] if has_climb else []),
        *described,
    ]
    for week in plan.weeks:
        for run in week.runs or [Run(0, Kind.REST, 0)]:
            # By their names, only weeks that open on Monday or Sunday are read back in order.
            day = week.weekday(run.day) if week.first_weekday in (0, SUNDAY) else str(run.day + 1)
            row = [str(week.number), day, _type(run), _figure(run.amount, units)]
            row += ["" if run.climb_m is None else f"{run.climb_m:.0f}"] if has_climb else []
            told = guide(run, paces) if paces and run.kind.is_run else None
            yield row + (
                [told.purpose, told.effort, told.target, f"{told.time_s / 60:.0f}"] if told else [""] * len(described)
            )


def plan_as_csv(plan: Plan, paces: Paces | None = None) -> bytes:
    return as_csv(plan_rows(plan, paces=paces)).encode()


def drafts_as_ics(drafts: Iterable[Draft]) -> bytes:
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
    """The runner's own word, as long as it is still true."""
    own, read = " ".join(run.title.split()), read_title(run.title).kind
    says_the_same = (read if read is Kind.RACE else kind_of_first_word(folded(own)) or read) is run.kind
    if says_the_same and len(own) <= 40 and own.isprintable() and not any(letter.isdigit() for letter in own):
        return own
    return "tempo" if run.kind is Kind.HARD and not own else "intervals" if run.kind is Kind.HARD else str(run.kind)


def _figure(amount: Amount, units: Units) -> str:
    distance = f"{amount.distance_m / units.metres:.3f}".rstrip("0").rstrip(".")
    if amount.timed_s:
        return (f"{distance} {units} + " if amount.distance_m else "") + f"{amount.timed_s / 60:.0f} min"
    return (f"{distance}+" if amount.distance_m else "") if amount.at_least else distance

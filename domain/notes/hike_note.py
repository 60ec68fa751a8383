"""The note for a hike that is on the calendar."""

from datetime import date

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.next_step import health_first
from stridewatch.domain.core.finding import Severity, race_subject, worst
from stridewatch.domain.core.wording import duration, paragraphs, plain
from stridewatch.domain.hike.timetable import Timetable, clock
from stridewatch.domain.notes.note import Note
from stridewatch.domain.outdoors.weather import CREDIT, Conditions

MOST_LEGS = 12


def hike_note(day: date, table: Timetable, weather: Conditions | None, assessment: Assessment) -> Note:
    units, hike = assessment.history.athlete.units, table.hike
    warnings = [finding for finding in table.findings if finding.severity is not Severity.INFO]
    daylight = f" Sunset {clock(table.sunset)}; turn round by {clock(table.turnaround or 0)}." if table.sunset else ""
    body = paragraphs(
        health_first(assessment),
        *(finding.message for finding in warnings[:3]),
        f"{units.distance(hike.distance_m)}, {units.climb(hike.up_m)} up, about "
        f"{duration(60 * table.total_min)} with breaks. Start {hike.start:%H:%M}, finish {clock(table.finish)}.{daylight}",
        "; ".join(f"{plain(timed.leg.name, 20)} {clock(timed.end)}" for timed in table.legs[:MOST_LEGS]) + ".",
        f"Carry {', then '.join(f'{carry:.1f} L' for carry in table.carries_l)} of water, and {table.food_kcal} kcal.",
        f"Weather: {weather.described(units)}. {CREDIT}" if weather else "No forecast.",
        "Next: leave the plan with someone at home. All times are estimates.",
    )
    return Note(
        f"{race_subject(day)}-hike",
        day,
        f"Hike: back by {clock(table.finish)}",
        body,
        worst(f.severity for f in warnings),
    )

"""A hike that is on the calendar gets a note with its timetable."""

from datetime import date

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.next_step import health_step
from stridewatch.domain.core.finding import Severity, race_subject, worst
from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import duration, paragraphs, whole_name
from stridewatch.domain.hike.timetable import Timetable, time_of_day_text
from stridewatch.domain.notes.note import Note, left_out
from stridewatch.domain.outdoors.weather import CREDIT, Conditions

MOST_WARNINGS = 3
MOST_LEGS = 12
LONGEST_LEG_NAME = 30  # characters


def hike_note(day: date, table: Timetable, weather: Conditions | None, assessment: Assessment) -> Note:
    units = assessment.history.athlete.units
    warnings = [finding for finding in table.findings if finding.severity is not Severity.INFO]
    messages = [finding.message for finding in warnings[:MOST_WARNINGS]]
    body = paragraphs(
        health_step(assessment),
        *messages,
        _overview(table, units),
        _legs(table),
        _supplies(table),
        f"Weather: {weather.described(units)}. {CREDIT}" if weather else "No forecast.",
        "Next: leave the plan with someone at home. All times are estimates.",
    )
    return Note(
        key=f"{race_subject(day)}-hike",
        day=day,
        title=f"Hike: back by {time_of_day_text(table.finish)}",
        body=body,
        severity=worst(finding.severity for finding in warnings),
        cuts=left_out(_legs(table), *reversed(messages[1:])),
    )


def _overview(table: Timetable, units: Units) -> str:
    hike = table.hike
    total_time = duration(60 * table.total_min)
    sentences = [
        f"{units.distance(hike.distance_m)}, {units.climb(hike.up_m)} up, about {total_time} with breaks.",
        f"Start {hike.start:%H:%M}, finish {time_of_day_text(table.finish)}.",
    ]
    if table.sunset:
        sentences.append(
            f"Sunset {time_of_day_text(table.sunset)}; turn round by {time_of_day_text(table.turnaround)}."
        )
    return " ".join(sentences)


def _legs(table: Timetable) -> str:
    arrivals = [
        f"{whole_name(timed.leg.name, f'Leg {number}', LONGEST_LEG_NAME)} {time_of_day_text(timed.end)}"
        for number, timed in enumerate(table.legs[:MOST_LEGS], 1)
    ]
    return f"{'; '.join(arrivals)}."


def _supplies(table: Timetable) -> str:
    water = ", then ".join(f"{carry_l:.1f} L" for carry_l in table.carries_l)
    return f"Carry {water} of water, and {table.food_kcal} kcal."

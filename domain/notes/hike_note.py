"""A hike that is on the calendar gets a note with its timetable."""

from datetime import date

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.next_step import health_step
from stridewatch.domain.core.finding import Severity, race_subject, worst
from stridewatch.domain.core.wording import duration, paragraphs, whole_name
from stridewatch.domain.hike import words
from stridewatch.domain.hike.findings import findings
from stridewatch.domain.hike.plan import HikePlan
from stridewatch.domain.hike.timetable import Timetable, time_of_day_text
from stridewatch.domain.notes.note import Note, left_out
from stridewatch.domain.outdoors.weather import CREDIT

MOST_WARNINGS = 3
MOST_LEGS = 12
LONGEST_LEG_NAME = 30  # characters


def hike_note(day: date, plan: HikePlan, assessment: Assessment) -> Note:
    table = plan.table
    warnings = [finding for finding in findings(plan) if finding.severity is not Severity.INFO]
    messages = [finding.message for finding in warnings[:MOST_WARNINGS]]
    is_too_unwell = assessment.health.rules_out_running or assessment.health.rules_out_all_sport
    severity = Severity.HIGH if is_too_unwell else worst(finding.severity for finding in warnings)
    legs, weather = _legs(table), words.weather(plan)
    supplies = f"Water: {words.water(plan)}. Food: {table.food_kcal} kcal."
    body = paragraphs(
        health_step(assessment),
        *messages,
        _overview(plan),
        legs,
        supplies,
        weather,
        _next_step(plan, is_too_unwell, is_dangerous=severity is Severity.HIGH),
    )
    if is_too_unwell:
        title = "Hike: do not go"
    elif any(threat.hazard.is_grave for threat in plan.threats):
        title = "Hike: dangerous weather"
    else:
        title = f"Hike: back by {time_of_day_text(table.finish)}"
    return Note(
        key=f"{race_subject(day)}-hike",
        day=day,
        title=title,
        body=body,
        severity=severity,
        cuts=(
            *left_out(legs),
            (weather, CREDIT if plan.weather else ""),
            *left_out(*reversed(messages[1:]), supplies),
        ),
    )


def _next_step(plan: HikePlan, is_too_unwell: bool, is_dangerous: bool) -> str:
    if is_too_unwell:
        return "Next: put this hike off."
    if is_dangerous:
        return "Next: change the start, the route or the day."
    return f"Next: leave the plan with someone at home, who calls for help at {time_of_day_text(plan.table.call_out)} without word."


def _overview(plan: HikePlan) -> str:
    table, hike, units = plan.table, plan.table.hike, plan.units
    sunset = f", sunset {time_of_day_text(table.sunset)}" if table.sunset else ""
    return (
        f"{units.distance(hike.distance_m)}, {units.climb(hike.up_m)} up, about {duration(60 * table.total_min)} with breaks. "
        f"Start {hike.start:%H:%M}, finish about {time_of_day_text(table.finish)}{sunset}. {words.turning_round(plan)}"
    )


def _legs(table: Timetable) -> str:
    arrivals = [
        f"{whole_name(timed.leg.name, f'Leg {number}', LONGEST_LEG_NAME)} {time_of_day_text(timed.end)}"
        for number, timed in enumerate(table.legs[:MOST_LEGS], 1)
    ]
    return f"{'; '.join(arrivals)}."

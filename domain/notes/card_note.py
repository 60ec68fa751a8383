"""The race note from ten days out, and after the race."""

import re
from dataclasses import replace
from datetime import date
from functools import partial

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.next_step import health_first
from stridewatch.domain.core.finding import Severity, race_subject
from stridewatch.domain.core.wording import clock_time, duration, paragraphs, plain
from stridewatch.domain.notes.note import Note
from stridewatch.domain.notes.week_note import garmin_credit
from stridewatch.domain.race import advice
from stridewatch.domain.race.result import against_goal
from stridewatch.domain.race.strategy import Flag, Strategy
from stridewatch.domain.training.athlete import HealthNotes
from stridewatch.domain.training.session import Session

MOST_STATIONS = 12
_DETAILS = re.compile(r"[,;(]? \(?(?:goal|start)\b.*\d.*", re.IGNORECASE)  # the card gives those itself


def card_note(plan: Strategy, assessment: Assessment, readiness: Note, offer: str | None) -> Note:
    """`readiness` is the note that it takes over from."""
    brief, units = plan.brief, plan.brief.units
    is_private = assessment.history.athlete.health_notes is HealthNotes.OFF
    if assessment.health.rules_out_running:
        return replace(readiness, severity=Severity.HIGH)  # no paces, and health first
    worded = dict(zip(plan.flags, advice.cautions(plan), strict=True))
    flags = [flag for flag in plan.flags if flag is not Flag.FUELLING_UNKNOWN]
    cautions = [health_first(assessment) if flag is Flag.INJURY and is_private else worded[flag] for flag in flags]
    warnings = [
        f.headline for f in assessment.audible if f.subject == readiness.key and f.severity is not Severity.INFO
    ]
    start = f", start {brief.setup.start:%H:%M}" if brief.setup.start else ""
    prediction = brief.form.prediction if brief.form and plan.clock else None
    body = paragraphs(
        " ".join(filter(None, cautions)),
        f"{plain(_DETAILS.sub('', brief.name)) or 'Race'}, {units.distance(brief.distance_m)}{start}. {advice.target(plan)}",
        advice.predicted(prediction, units) if prediction else None,
        (brief.is_trail and _stations(plan)) or _splits(plan),
        advice.fuelling(plan),
        advice.weather(plan),
        f"Build-up: {'; '.join(warnings)}." if warnings else None,
        offer,
        "Sharp pain or a limp: stop. To print it: stridewatch race card --html card.html",
        garmin_credit(assessment.history),
    )
    is_grave = Flag.INJURY in flags or Flag.EXTREME_HEAT in flags
    return Note(
        readiness.key,
        readiness.day,
        f"Race card: {_verdict(plan)}",
        body,
        Severity.HIGH if is_grave else readiness.severity,
    )


def result_note(day: date, name: str, run: Session, goal_s: int | None, assessment: Assessment) -> Note:
    units = assessment.history.athlete.units
    result = (
        f"{plain(name) or 'Race'}: {units.distance(run.distance_m or 0)} in {clock_time(run.race_s)}, by your watch."
    )
    body = paragraphs(
        f"{result} {against_goal(run.race_s, goal_s)}",
        "Next: take the coming days easy.",
        garmin_credit(assessment.history),
    )
    return Note(race_subject(day), day, f"Race: {clock_time(run.race_s)}", body)


def _verdict(plan: Strategy) -> str:
    if Flag.INJURY in plan.flags:
        return "see the cautions"
    if plan.finish_s is None:
        return "run by effort"
    return f"about {duration(900 * round(plan.finish_s / 900))}" if plan.brief.is_trail else clock_time(plan.finish_s)


def _splits(plan: Strategy) -> str:
    units, parts = plan.brief.units, []
    for segment in plan.segments:
        part = segment.stretch
        how = part.effort.lower()
        if segment.split_s and segment.total_s:
            how = f"{units.pace(1000 * segment.split_s / (part.to_m - part.from_m))}, {clock_time(segment.total_s)}"
        parts.append(f"To {units.distance(part.to_m)}: {how}.")
    return " ".join([*parts, *([f"Halfway {clock_time(plan.clock.halfway_s)}."] if plan.clock else [])])


def _stations(plan: Strategy) -> str:
    """With clock times where the start is known."""
    found, at = list(advice.arrivals(plan)), partial(advice.arrival_time, plan.brief.setup.start)
    lines = []
    for one in found[::-1][:: -(-len(found) // MOST_STATIONS)][::-1]:
        name = plain(one.station.name, 20) or plan.brief.units.rounded(one.station.at_m)
        if one.time_s:
            remarks = filter(None, [one.against_the_cutoff, "dark" if one.in_the_dark else ""])
            lines.append(f"{name}: {', '.join([f'{at(one.early_s)} to {at(one.late_s)}', *remarks])}.")
        elif one.station.cutoff_s:
            lines.append(f"{name}: cut-off {at(one.station.cutoff_s)}.")
    return " ".join(lines)

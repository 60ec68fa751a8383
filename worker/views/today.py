"""The day's workout, in full, and whether to keep it."""

from stridewatch.domain.assessment.timeline import Timeline
from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import day_name, duration, tidy
from stridewatch.domain.workout.planned import Workout
from stridewatch.domain.workout.shorthand.writing import as_shorthand
from stridewatch.worker.usecases.today import Today
from stridewatch.worker.views.blocks import Block
from stridewatch.worker.views.documents import Document, health_document, source_document


def today_document(today: Today) -> Document:
    return {
        "day": today.assessment.history.today,
        "workouts": [_workout_document(workout, today.assessment.timeline) for workout in today.workouts],
        "verdict": today.advice.call,
        "why": today.advice.why,
        "checked": today.advice.is_checked,
        "health": health_document(today.assessment.health),
        "remarks": today.remarks,
        "sources": [source_document(source) for source in today.assessment.sources],
    }


def today_report(today: Today) -> list[Block]:
    line, advice = today.assessment.timeline, today.advice
    planned = "; ".join(_heading(workout, line) for workout in today.workouts)
    day = day_name(line.history.today)
    call = advice.call.capitalize() if advice.is_checked else "Not checked in full"
    contents = [content_of(workout, line.history.athlete.units) for workout in today.workouts]
    return [
        f"{day}: {planned}." if planned else f"{day}.",
        f"{call}. {advice.why}",
        *(f"As planned:\n{content}" for content in contents if content),
        *today.remarks,
    ]


def _workout_document(workout: Workout, line: Timeline) -> Document:
    run = line.as_run(workout)
    return {
        "name": run.title,
        "duration_s": run.time_s or None,
        "distance_m": run.amount.distance_m or None,
        "description": content_of(workout, line.history.athlete.units) or None,
    }


def _heading(workout: Workout, line: Timeline) -> str:
    run = line.as_run(workout)
    parts = [" ".join(run.title.split()) or "A run"]
    if distance_m := run.amount.whole_distance_m:
        distance = line.history.athlete.units.distance(distance_m)
        if distance not in run.title:
            parts.append(distance)
    if run.time_s and not workout.is_race:  # a race is not run at the usual pace
        parts.append(f"about {duration(run.time_s)}")
    return ", ".join(parts)


def content_of(workout: Workout, units: Units) -> str:
    """A workout that was built without text has only the steps that the provider gives."""
    return tidy(workout.event.description) or (as_shorthand(workout.steps, units) if workout.event.steps else "")

"""The day's workout, in full, and whether to keep it."""

from stridewatch.domain.assessment.timeline import Timeline
from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import day_name, duration, tidy
from stridewatch.domain.training.event import Step
from stridewatch.domain.workout.planned import Workout
from stridewatch.worker.usecases.today import Today
from stridewatch.worker.views.blocks import Block
from stridewatch.worker.views.documents import Document, health_document, source_document

SHORT_STEP_S = 120  # a shorter step is given in seconds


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
    contents = [_content(workout, line.history.athlete.units) for workout in today.workouts]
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
        "description": _content(workout, line.history.athlete.units) or None,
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


def _content(workout: Workout, units: Units) -> str:
    """The text holds the steps with their targets. A workout that was built without text has only their lengths."""
    return tidy(workout.event.description) or "\n".join(_step(step, units) for step in workout.event.steps)


def _step(step: Step, units: Units) -> str:
    time_s = step.duration_s or 0
    if step.distance_m:
        length = units.distance(step.distance_m) if step.distance_m >= units.metres else f"{step.distance_m:.0f} m"
    else:
        length = f"{time_s:.0f} s" if time_s < SHORT_STEP_S else duration(time_s)
    repeats = f"{step.repeats} x " if step.repeats > 1 else ""
    return f"- {repeats}{length}{', hard' if step.hard else ''}"

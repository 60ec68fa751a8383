"""Says where changes would cross an open health boundary. No reason that is given for them counts here."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from statistics import median

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.core.days import Days
from stridewatch.domain.core.wording import day_name, whole_name
from stridewatch.domain.memory.complaints import WATCHED_FOR
from stridewatch.domain.plan.repair.resize import round_up
from stridewatch.domain.proposals.proposal import Alteration, as_if_made
from stridewatch.domain.proposals.requests import described
from stridewatch.domain.proposals.rewrite import rest_day
from stridewatch.domain.training.absence import absences
from stridewatch.domain.training.event import NOTE, Event
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.planned import Workout, planned_run
from stridewatch.domain.workout.tree import steps_of

_LENGTH = r"\d+(?:[.,]\d+)? ?(?:km|k|mi|miles?|min|minutes)|\d ?h ?\d{0,2}"
# Any other word, or a pace or a pulse, could hide hard work. So new wording has to be one of these.
_PLAIN_EASY_RUN = re.compile(rf"(?:{_LENGTH}|\b(?:very|short|easy|recovery|gentle|run|jog)\b|[ ,])+", re.IGNORECASE)
_PLAIN_OTHER_SPORT = re.compile(
    rf"(?:{_LENGTH}|\b(?:easy|gentle|bike|ride|cycle|cycling|spin|swim|walk|strength|gym|yoga|mobility)\b|[ ,])+",
    re.IGNORECASE,
)
SHORT_RUN_M = 6000  # where the athlete's usual run is not known


def crossings(changes: Sequence[Alteration], assessment: Assessment) -> list[str]:
    """Returns a sentence for each change that crosses it."""
    events = as_if_made(changes, assessment.timeline.events)
    by_id = {event.id: event for event in events}
    return [
        f"{whole_name(change.after.name, 'The workout')} on {day_name(change.after.day)}: {why}"
        for change in changes
        if change.after.category != NOTE and (why := _why_not(change, by_id[change.ref], events, assessment))
    ]


def within_the_boundary(changes: Sequence[Alteration], assessment: Assessment) -> list[Alteration]:
    """Where one of our own repairs leaves a run too long or too hard for it, that run becomes rest."""
    events = {event.id: event for event in assessment.timeline.events}
    kept = []
    for change in changes:
        if not crossings([change], assessment):
            kept.append(change)
        elif event := events.get(change.ref):
            kept.append(described(rest_day(event, event.day), change.before, event.id))
    return kept


def _why_not(change: Alteration, event: Event, events: Sequence[Event], assessment: Assessment) -> str | None:
    health, line, day = assessment.health, assessment.timeline, event.day
    workout = planned_run(event, line.history.athlete.run_sports | {"Run"})
    is_near = day < line.history.today + WATCHED_FOR
    if health.is_open and health.rules_out_all_sport and (is_near or health.rules_out_running):
        return "all sport is ruled out until the athlete has recovered."
    if workout is None:
        is_held = health.is_open and (is_near or health.rules_out_running)
        if is_held and not _PLAIN_OTHER_SPORT.fullmatch(event.name):
            return 'while a health concern is open, another sport has to be plain and easy, such as "bike 45 min".'
        return None
    if health.rules_out_running:
        return "running is ruled out until the athlete has recovered."
    if absences(line.marked, Days(day, day), unwell=True):
        return "the athlete is marked as sick or injured on that day."
    if not (health.is_open and is_near) or health.is_only_marked:
        return None
    most_m = _usual_run_m(assessment)
    day_m = sum(line.as_run(one).distance_m for one in _runs_on(day, events, assessment)) + _done_m(day, assessment)
    if day_m <= most_m and _is_plainly_easy(workout, change):
        return None
    most = line.measure.distance(most_m)
    return (
        f'while a health concern is open, the coming week takes only plain easy runs, of "easy {most}" a day at most.'
    )


def _is_plainly_easy(workout: Workout, change: Alteration) -> bool:
    """A workout that keeps its words, but for its length, is the athlete's own, and is taken as they wrote it."""
    is_reworded = change.before is None or _words(change.before.name) != _words(change.after.name)
    if is_reworded and not (workout.kind is Kind.EASY and _PLAIN_EASY_RUN.fullmatch(change.after.name)):
        return False
    has_hard_steps = any(step.is_hard for step, _ in steps_of(workout.steps))
    return workout.kind in (Kind.EASY, None) and bool(workout.amount) and not has_hard_steps


def _words(name: str) -> str:
    return re.sub(_LENGTH, "", name)


def _runs_on(day: date, events: Sequence[Event], assessment: Assessment) -> Iterator[Workout]:
    line = assessment.timeline
    for event in events:
        is_to_come = event.day == day and event.id not in line.done_as
        if is_to_come and (workout := planned_run(event, line.history.athlete.run_sports | {"Run"})):
            yield workout


def _done_m(day: date, assessment: Assessment) -> float:
    return sum(run.distance_m or 0 for run in assessment.history.runs(Days(day, day)))


def _usual_run_m(assessment: Assessment) -> float:
    line = assessment.timeline
    lengths_m = [run.distance_m for week in line.past for run in week.runs if run.distance_m]
    return round_up(median(lengths_m), line.measure.metres) if lengths_m else SHORT_RUN_M

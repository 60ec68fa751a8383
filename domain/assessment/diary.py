"""Lays any days out as the athlete thinks of them: what was planned, what was done, and what else is marked."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from stridewatch.domain.assessment.timeline import Timeline
from stridewatch.domain.core.days import Days
from stridewatch.domain.plan.sizing import Sizing
from stridewatch.domain.training.baseline import Totals, totals
from stridewatch.domain.training.event import RACES, WORKOUT, Event
from stridewatch.domain.training.history import History
from stridewatch.domain.training.session import Session
from stridewatch.domain.workout.planned import Workout, planned_run


class Standing(StrEnum):
    TO_COME = "to come"
    DONE = "done"
    MISSED = "missed"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Entry:
    event: Event
    run: Workout | None  # None for another sport
    standing: Standing


@dataclass(frozen=True, slots=True)
class DiaryWeek:
    days: Days
    done: Totals | None  # None while the week lies ahead
    to_come_m: float


@dataclass(frozen=True, slots=True)
class Diary:
    days: Days
    line: Timeline
    workouts: Sequence[Entry]
    marks: Sequence[Event]  # absences, and the athlete's own notes
    sessions: Sequence[Session]
    weeks: Sequence[DiaryWeek]  # whole ones, though the days may cover only a part


def diary(days: Days, events: Sequence[Event], history: History, line: Timeline, with_hidden: bool = False) -> Diary:
    """`history` reaches back over the days, which the timeline need not. Our notes are left out."""
    shown = sorted(
        (one for one in events if not one.note_key and (with_hidden or not one.is_hidden)), key=lambda event: event.day
    )
    is_a_workout = {event.id: event.category in (WORKOUT, *RACES) for event in shown}
    starts = list(Days(history.athlete.week_start(days.first), days.last))[::7]
    return Diary(
        days=days,
        line=line,
        workouts=[_entry(event, line) for event in shown if is_a_workout[event.id] and event.day in days],
        marks=[event for event in shown if not is_a_workout[event.id]],
        sessions=history.during(days),
        weeks=[_week(Days.week(start), history, line) for start in starts],
    )


def _entry(event: Event, line: Timeline) -> Entry:
    run = planned_run(event, line.history.athlete.run_sports)
    if event.id in line.done_as:
        return Entry(event, run, Standing.DONE)
    if event.day >= line.history.today:
        return Entry(event, run, Standing.TO_COME)
    return Entry(event, run, Standing.MISSED if run in line.missed(event.days) else Standing.UNKNOWN)


def _week(days: Days, history: History, line: Timeline) -> DiaryWeek:
    so_far = Days(days.first, min(days.last, history.today))
    return DiaryWeek(
        days, totals(history, so_far) if days.first <= history.today else None, still_planned_m(days, line)
    )


def still_planned_m(days: Days, line: Timeline) -> float:
    """A run that is planned by time counts at the usual pace."""
    sizing = Sizing(line.sizing.pace_s_per_km)
    return sum(sizing.size_m(one.amount) for one in line.still_to_run if one.day in days and not one.event.is_hidden)

"""A look back at a day, a week or a block: expected, observed, plausible reasons, and what changes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.checks.compliance import ON_TRACK
from stridewatch.domain.assessment.next_step import next_step
from stridewatch.domain.assessment.timeline import Timeline
from stridewatch.domain.core.days import DAY, Days
from stridewatch.domain.core.wording import capital, count, duration, listed, percent, plain, short_date
from stridewatch.domain.health.signs import METRICS, readings, usual_range
from stridewatch.domain.memory.memo import Topic
from stridewatch.domain.training.absence import absences, describe_absence
from stridewatch.domain.training.baseline import totals
from stridewatch.domain.training.wellness import Wellness
from stridewatch.domain.workout.amount import Amount
from stridewatch.domain.workout.planned import planned_run

MOST_QUOTES = 5


@dataclass(frozen=True, slots=True)
class Volumes:
    """In the plan's measure. None is unknown, or not planned."""

    days: Days
    done_m: float | None
    planned_m: float | None
    at_least: bool


@dataclass(frozen=True, slots=True)
class Retrospect:
    days: Days
    expected: str
    observed: str
    reasons: Sequence[str]
    changes: str


def volumes(line: Timeline, days: Days) -> Volumes:
    run_sports, done = line.history.athlete.run_sports, totals(line.history, days)
    workouts = [workout for event in line.events if event.day in days and (workout := planned_run(event, run_sports))]
    done_m = None if done.runs is None else line.sizing.size_m(Amount(done.distance_m or 0), done.moving_s)
    planned_m = sum(line.as_run(workout).distance_m for workout in workouts) if workouts else None
    return Volumes(days, None if days.first > line.history.today else done_m, planned_m, done.at_least)


def retrospect(assessment: Assessment, line: Timeline, days: Days, wellness: Sequence[Wellness]) -> Retrospect:
    """`line` reaches back over all those days; `assessment` is today's."""
    days = Days(days.first, min(days.last, line.history.today))
    both, done, distance = volumes(line, days), totals(line.history, days), line.measure.distance
    named = [
        f'"{plain(event.name, 60)}"'
        for event in line.events
        if len(days) == 1 and event.day == days.first and planned_run(event, line.history.athlete.run_sports)
    ]
    expected = "No run was planned." if both.planned_m is None else f"{capital(distance(both.planned_m))} planned."
    expected = f"{listed(named)}: {expected if both.planned_m else 'no distance or time given.'}" if named else expected
    share = both.done_m / both.planned_m if both.done_m is not None and both.planned_m and not both.at_least else None

    observed = "Those days have not been read."
    if both.done_m is not None:
        figures = [
            f"{'At least ' if both.at_least else ''}{distance(both.done_m)} in {count(round(done.runs or 0), 'run')}"
        ]
        if done.distance_m and done.moving_s:
            pace = line.history.athlete.units.pace(1000 * done.moving_s / done.distance_m)
            figures.append(f"{duration(done.moving_s)} at {pace}")
        observed = ", ".join([*figures, *([f"{percent(share)} of the plan"] if share is not None else [])]) + "."
    is_off_plan = share is not None and not ON_TRACK[0] <= share <= ON_TRACK[1]
    reasons = list(_reasons(assessment, line, days, wellness, done.unread))
    fallback = (
        "The data shows none. `stridewatch tell` records yours." if is_off_plan else "There is nothing to explain."
    )
    no_catching_up = "What was missed is not caught up. " if share is not None and share < ON_TRACK[0] else ""
    return Retrospect(
        days, expected, observed, reasons or [fallback], no_catching_up + next_step(assessment, in_private=True)
    )


def _reasons(
    assessment: Assessment, line: Timeline, days: Days, wellness: Sequence[Wellness], unread: int
) -> Iterator[str]:
    """Things that went together with it. None is claimed as its cause."""
    yield from (f"You were {describe_absence(event)}." for event in absences(line.marked, days))
    if unread:
        yield f"{count(unread, 'activity', 'activities')} could not be read."
    for metric in METRICS:
        values, usual = (
            [value for _, value in readings(metric, wellness, days)],
            usual_range(metric, wellness, days.first + 6 * DAY),
        )
        if values and usual and metric.worse * ((mean := sum(values) / len(values)) - usual.mean) > usual.spread:
            yield f"{capital(metric.name)} was {metric.show(mean)}, against your usual {metric.show(usual.mean)}."
    said = [
        memo
        for memo in assessment.memory.memos
        if memo.topic in (Topic.SYMPTOM, Topic.TEXT) and memo.day in days and memo.text
    ]
    yield from (f'On {short_date(memo.day)} you said: "{memo.text[:200]}"' for memo in said[-MOST_QUOTES:])
    yield from (memo.text for memo in assessment.memory.on(Topic.PATTERN) if memo.state == "supported")

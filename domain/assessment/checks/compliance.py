"""Workouts that were not run. They are mentioned once and let go."""

from collections.abc import Iterator

from stridewatch.domain.assessment.timeline import Timeline
from stridewatch.domain.core.days import WEEK, Days
from stridewatch.domain.core.finding import Finding, Severity, plan_subject
from stridewatch.domain.core.wording import day_name, listed
from stridewatch.domain.workout.planned import Workout


def missed_runs(line: Timeline) -> Iterator[Finding]:
    """Of last week and this one."""
    for days in (Days.week(line.history.this_week - WEEK), Days.week(line.history.this_week)):
        if missed := line.missed(days):
            yield Finding(
                "missed_run",
                Severity.INFO,
                plan_subject(days.first),
                days.first,
                days.last + WEEK,
                "a planned run has no recording",
                f"No run was found for {listed(describe(workout, line) for workout in missed)}.",
                "Let it go; do not add it to another day.",
            )


def describe(workout: Workout, line: Timeline) -> str:
    run = line.as_run(workout)
    return day_name(workout.day) + ("" if run.at_least else f" ({line.measure.rounded(run.distance_m)})")


ON_TRACK = (0.8, 1.2)  # of the planned distance; a convention

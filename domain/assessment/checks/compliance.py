"""A workout that was not run is mentioned once, and then let go."""

from collections.abc import Iterator

from stridewatch.domain.assessment.timeline import Timeline
from stridewatch.domain.core.days import WEEK, Days
from stridewatch.domain.core.finding import Finding, Severity, plan_subject
from stridewatch.domain.core.wording import day_name, listed
from stridewatch.domain.workout.planned import Workout

ON_TRACK_SHARES = (0.8, 1.2)  # the least and the most, as shares of the planned distance; a convention


def missed_runs(line: Timeline) -> Iterator[Finding]:
    """Yields a finding for last week and one for this week, if they have missed runs."""
    this_week = line.history.this_week
    for days in (Days.week(this_week - WEEK), Days.week(this_week)):
        if missed := line.missed(days):
            yield Finding(
                code="missed_run",
                severity=Severity.INFO,
                subject=plan_subject(days.first),
                day=days.first,
                last_day=days.last + WEEK,
                headline="a planned run has no recording",
                detail=f"No run was found for {listed(describe(workout, line) for workout in missed)}.",
                advice="Let it go; do not add it to another day.",
            )


def describe(workout: Workout, line: Timeline) -> str:
    run = line.as_run(workout)
    if run.at_least:
        return day_name(workout.day)
    return f"{day_name(workout.day)} ({line.measure.rounded(run.distance_m)})"

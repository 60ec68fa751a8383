"""A workout that was not run is mentioned once, and then let go."""

from collections.abc import Iterator

from stridewatch.domain.assessment.bases import planned_m, trained_m
from stridewatch.domain.assessment.timeline import Timeline, days_of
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


def share_of_last_weeks_plan(line: Timeline) -> float | None:
    """Races aside. It is None unless the length of every planned run is known."""
    week = line.past[-1]
    if any(line.as_run(workout).at_least for workout in line.planned(days_of(week))):
        return None
    plan_m = planned_m(week, line)
    return trained_m(week) / plan_m if plan_m else None


def describe(workout: Workout, line: Timeline) -> str:
    run = line.as_run(workout)
    if run.at_least:
        return day_name(workout.day)
    return f"{day_name(workout.day)} ({line.measure.rounded(run.distance_m)})"

"""A workout that was not run is mentioned once, and then let go."""

from collections.abc import Iterator

from stridewatch.domain.assessment.bases import planned_m, trained_m
from stridewatch.domain.assessment.timeline import Timeline, days_of
from stridewatch.domain.core.days import WEEK, Days
from stridewatch.domain.core.finding import Finding, Severity, plan_subject
from stridewatch.domain.core.wording import day_name, listed
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.planned import Workout

MISSED_LONG_RUNS = "missed_long_runs"
LONG_RUNS_WITHIN_DAYS = 21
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


def missed_long_runs(line: Timeline) -> Iterator[Finding]:
    """After two in a row, the next should not go beyond what was reached before them."""
    today = line.history.today
    lately = Days.before(today, LONG_RUNS_WITHIN_DAYS)
    planned = [workout for workout in line.planned(lately) if workout.kind is Kind.LONG][-2:]
    coming = next((one for one in line.still_to_run if one.kind is Kind.LONG and one.day < today + WEEK), None)
    if len(planned) < 2 or coming is None or not all(workout in line.missed(lately) for workout in planned):
        return
    done_m = max((run.base_m for week in line.weeks for run in week.runs if run.done), default=0)
    coming_m, rounded = line.as_run(coming).distance_m, line.measure.rounded
    if done_m and coming_m > done_m + line.measure.metres:
        yield Finding(
            code=MISSED_LONG_RUNS,
            severity=Severity.WARN,
            subject=plan_subject(line.history.athlete.week_start(coming.day)),
            day=coming.day,
            last_day=coming.day,
            headline="rejoin after two missed long runs",
            detail=f"The long runs of {listed(day_name(one.day) for one in planned)} were missed, and "
            f"{day_name(coming.day)} goes on to {rounded(coming_m)}.",
            advice=f"Stop it at {rounded(done_m)}, your longest so far.",
            cap_m=done_m,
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

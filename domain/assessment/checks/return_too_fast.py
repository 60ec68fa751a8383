"""This check names the hard or long runs inside a return. A coach may read it, so it does not say what the break was."""

from collections.abc import Iterator
from itertools import groupby

from stridewatch.domain.assessment.comeback import Comeback
from stridewatch.domain.assessment.timeline import Timeline
from stridewatch.domain.core.finding import Finding, Severity, plan_subject
from stridewatch.domain.core.wording import day_name, listed

RETURN_TOO_FAST = "return_too_fast"


def return_too_fast(line: Timeline, comeback: Comeback) -> Iterator[Finding]:
    days = {workout.day for workout in line.still_to_run if comeback.is_too_much(line.as_run(workout), workout.day)}
    for week_start, of_the_week in groupby(sorted(days), key=line.history.athlete.week_start):
        too_soon = list(of_the_week)
        yield Finding(
            code=RETURN_TOO_FAST,
            severity=Severity.WARN,
            subject=plan_subject(week_start),
            day=too_soon[0],
            last_day=too_soon[-1],
            headline="too much, too soon after your break",
            detail=f"Hard or long running on {listed(map(day_name, too_soon))} comes too soon after your break.",
            advice=f"Keep every run short and easy up to {day_name(comeback.easy_days.last)}.",
        )

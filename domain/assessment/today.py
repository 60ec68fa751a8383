"""Whether to keep, ease or skip the day's workout."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.core.finding import Severity
from stridewatch.domain.core.wording import capital, listed
from stridewatch.domain.health.level import HealthLevel
from stridewatch.domain.health.signs import signs
from stridewatch.domain.plan.week import Run
from stridewatch.domain.training.wellness import Wellness


class Verdict(StrEnum):
    KEEP = "keep"
    EASE = "ease"
    SKIP = "skip"
    REST = "rest"  # nothing is planned, or it is done


@dataclass(frozen=True, slots=True)
class Today:
    runs: Sequence[Run]
    verdict: Verdict
    why: str


def today(assessment: Assessment, wellness: Sequence[Wellness]) -> Today:
    line, health, day = assessment.timeline, assessment.health, assessment.history.today
    runs = [line.as_run(workout) for workout in line.still_to_run if workout.day == day]
    if health.rules_out_running:
        return Today(runs, Verdict.SKIP, f"{health.reason} {health.advice}")
    if health.is_open:
        verdict = (
            Verdict.REST
            if not runs
            else Verdict.SKIP
            if health.is_marked or health.rules_out_all_sport
            else Verdict.EASE
        )
        advice = "Recovery comes first." if health.is_marked else f"{health.advice} {health.concerns[0].question}"
        return Today(runs, verdict, f"{health.reason} {advice}")
    if not runs:
        is_done = any(workout.day == day for workout in line.workouts)
        return Today(runs, Verdict.REST, "Today's run is done." if is_done else "No run is planned.")
    if line.history.athlete.blocked.covers(day.weekday(), day):
        return Today(runs, Verdict.SKIP, "You have blocked this day.")
    logged = [sign.text for sign in signs(wellness, day) if sign.since and sign.metric.is_logged]
    if logged and any(run.kind.is_hard for run in runs):
        return Today(
            runs, Verdict.EASE, f"{capital(listed(logged))}, three times running. Make the hard run an easy one."
        )
    for finding in assessment.audible:
        if finding.day <= day <= finding.last_day and finding.severity is Severity.HIGH and not finding.is_about_a_race:
            return Today(runs, Verdict.EASE, finding.message)
    is_known = health.level is HealthLevel.NORMAL
    return Today(
        runs, Verdict.KEEP, "Nothing in your wellness or the plan speaks against it." if is_known else health.advice
    )

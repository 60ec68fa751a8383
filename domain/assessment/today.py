"""Whether to keep, ease or skip the day's workout."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.core.days import DAY, Days
from stridewatch.domain.core.finding import Finding, Severity
from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import capitalised, day_name, listed
from stridewatch.domain.health.level import Health, HealthLevel
from stridewatch.domain.health.signs import signs
from stridewatch.domain.outdoors.weather import CREDIT, Conditions
from stridewatch.domain.plan.week import Run


class Verdict(StrEnum):
    KEEP = "keep"
    EASE = "ease"
    SKIP = "skip"
    REST = "rest"  # nothing is planned, or it is done


@dataclass(frozen=True, slots=True)
class Advice:
    runs: Sequence[Run]  # those that are still to be run today
    verdict: Verdict
    why: str


def advice_for_today(assessment: Assessment) -> Advice:
    line, health, today = assessment.timeline, assessment.health, assessment.history.today
    runs = [line.as_run(workout) for workout in line.still_to_run if workout.day == today]
    if health.is_open:
        return _health_first(runs, health)
    if not runs:
        is_done = any(workout.day == today for workout in line.workouts)
        return Advice(runs, Verdict.REST, "Today's run is done." if is_done else "No run is planned.")
    if line.history.athlete.blocked.covers(today.weekday(), today):
        return Advice(runs, Verdict.SKIP, "You have blocked this day.")
    if why := _while_returning(assessment, runs):
        return Advice(runs, Verdict.EASE, why)
    logged = [sign.text for sign in signs(assessment.evidence.wellness, today) if sign.since and sign.metric.is_logged]
    if logged and any(run.kind.is_hard for run in runs):
        why = f"{capitalised(listed(logged))}, three times running. Make the hard run an easy one."
        return Advice(runs, Verdict.EASE, why)
    if finding := _high_finding_on_today(assessment):
        return Advice(runs, Verdict.EASE, finding.message)
    if assessment.comeback and today in assessment.comeback.easy_days:
        return Advice(runs, Verdict.KEEP, "It is short enough for your return, as long as you run it easy.")
    if health.level is HealthLevel.NORMAL:
        return Advice(runs, Verdict.KEEP, "Nothing in your wellness or the plan speaks against it.")
    return Advice(runs, Verdict.KEEP, health.advice)


def gaps_in_today(assessment: Assessment) -> list[str]:
    """Says what the advice could not take into account."""
    failed = [source.feed for source in assessment.sources if source.problem]
    if failed:
        return [f"The latest sync could not read: {', '.join(failed)}. `stridewatch status` has the cause."]
    if assessment.history.today in assessment.history.unread_days:
        return ["The store has not been synced today; `stridewatch sync` does that."]
    return []


def weather_remark(weather: Conditions, units: Units) -> str:
    caution = " Slow down, and go by effort." if weather.is_hot or weather.hardships else ""
    return f"This morning: {weather.described(units)}.{caution} {CREDIT}"


def _health_first(runs: Sequence[Run], health: Health) -> Advice:
    if health.rules_out_running:
        return Advice(runs, Verdict.SKIP, f"{health.reason} {health.advice}")
    advice = "Recovery comes first." if health.is_marked else f"{health.advice} {health.concerns[0].question}"
    why = f"{health.reason} {advice}"
    if not runs:
        return Advice(runs, Verdict.REST, why)
    if health.is_marked or health.rules_out_all_sport:
        return Advice(runs, Verdict.SKIP, why)
    return Advice(runs, Verdict.EASE, why)


def _while_returning(assessment: Assessment, runs: Sequence[Run]) -> str | None:
    """Says how to ease today's runs after illness or injury. No snooze or `ok` silences it."""
    comeback, line, today = assessment.comeback, assessment.timeline, assessment.history.today
    if comeback is None:
        return None
    if today not in comeback.easy_days:
        since = line.planned(Days(comeback.easy_days.last + DAY, today))
        has_run_hard = any(line.as_run(one).kind.is_hard and one.event.id in line.done_as for one in since)
        if has_run_hard or not any(run.kind.is_hard for run in runs):
            return None
        return "This is your first hard run since illness or injury. Do about half of the hard part, and hold back."
    longest_m = comeback.longest_m(today)
    length = "short" if longest_m is None else f"to about {line.measure.distance(longest_m)}"
    fits = longest_m is not None and sum(run.distance_m for run in runs) <= longest_m
    if fits and not any(run.kind.is_key for run in runs):
        return None
    until = "Your signs are still off" if comeback.is_extended else f"Go easy up to {day_name(comeback.easy_days.last)}"
    return f"You are coming back from illness or injury. Run easy today, and keep it {length}. {until}."


def _high_finding_on_today(assessment: Assessment) -> Finding | None:
    today = assessment.history.today
    for finding in assessment.audible:
        is_current = finding.day <= today <= finding.last_day
        if is_current and finding.severity is Severity.HIGH and not finding.is_about_a_race:
            return finding
    return None

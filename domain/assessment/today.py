"""Whether to keep, ease or skip the day's workout."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from stridewatch.domain.ability.effort import Effort
from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.bearing import bears_on
from stridewatch.domain.assessment.race_brief import race_under_way
from stridewatch.domain.assessment.timeline import Timeline, date_of
from stridewatch.domain.assessment.verdict import DOCTOR_FIRST, NO_PLAN
from stridewatch.domain.core.days import DAY, WEEK, Days
from stridewatch.domain.core.finding import Finding, strictest_first
from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import capitalised, day_name, duration, listed
from stridewatch.domain.health.level import Health, HealthLevel
from stridewatch.domain.health.signs import logged_as_off
from stridewatch.domain.memory.complaints import emergency_said_to_be_over
from stridewatch.domain.outdoors.weather import CREDIT, Conditions
from stridewatch.domain.plan.week import OVER_TIME_BY_S, Run
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.planned import Workout

NONE_BEARS_ON_IT = "No warning bears on this run."
RACE_MORNING = "It is race day. Eat and wear only what you have tried, and start slower than feels right."


class Call(StrEnum):
    KEEP = "keep"
    EASE = "ease"
    SKIP = "skip"
    REST = "rest"  # nothing is planned, or it is done


@dataclass(frozen=True, slots=True)
class Advice:
    call: Call
    why: str
    is_checked: bool = True  # False: nothing was found against the run, but something could not be read


def todays_workouts(line: Timeline) -> list[Workout]:
    return [workout for workout in line.still_to_run if workout.day == line.history.today]


def advice_for_today(assessment: Assessment, weather: Conditions | None) -> Advice:
    line, today = assessment.timeline, assessment.history.today
    runs = [line.in_its_week(workout) for workout in todays_workouts(line)]
    if assessment.health.is_open:
        advice = _health_first(runs, assessment.health)
        rest = [respite for respite in assessment.respites if respite.calls_for_rest(today)]
        return Advice(Call.SKIP, f"{rest[0].cause} Rest today. {advice.why}") if rest and runs else advice
    if not runs:
        return Advice(Call.REST, _without_a_run(assessment), is_checked=assessment.evidence.calendar_is_current)
    if emergency_said_to_be_over(assessment.memory, today):
        is_a_race = any(run.kind is Kind.RACE for run in runs)
        return Advice(
            Call.SKIP if is_a_race else Call.EASE,
            " ".join([DOCTOR_FIRST, *list(_from_the_days_around(assessment, runs))[:1]]),
        )
    if any(run.kind is Kind.RACE for run in runs):
        if assessment.comeback and assessment.comeback.rules_out_a_race(sum(run.distance_m for run in runs), today):
            return Advice(Call.SKIP, "It is race day, but it comes too soon after illness or injury. Do not start.")
        reasons = [*_against_racing(assessment), *_from_the_weather(runs, weather)]
        if reasons:
            return Advice(Call.EASE, " ".join(["It is race day.", *reasons]))
        return _as_planned(assessment, RACE_MORNING)
    if line.history.athlete.blocked.covers(today.weekday(), today):
        return Advice(Call.SKIP, "You have blocked this day.")
    most_s = line.history.athlete.blocked.most_s(today.weekday(), today)
    if sum(run.time_s for run in runs) > most_s + OVER_TIME_BY_S:
        return Advice(Call.EASE, f"You have {duration(most_s)} today. Stop there, and do not make up the rest.")

    in_training = [*_from_the_days_around(assessment, runs), *_from_warnings(assessment, runs)]
    if reasons := [*in_training[:1], *_from_the_weather(runs, weather)]:
        return Advice(Call.EASE, " ".join(reasons))
    return _as_planned(assessment, _how_to_run_it(assessment, runs))


def weather_remark(weather: Conditions, units: Units) -> str:
    caution = " Slow down, and go by effort." if weather.is_hard else ""
    return f"Weather: {weather.described(units)}.{caution} {CREDIT}"


def _health_first(runs: Sequence[Run], health: Health) -> Advice:
    if health.rules_out_running:
        return Advice(Call.SKIP, f"{health.reason} {health.advice}")
    advice = "Recovery comes first." if health.is_marked else f"{health.advice} {health.concerns[0].question}"
    why = f"{health.reason} {advice}"
    if not runs:
        return Advice(Call.REST, why)
    if health.is_marked or health.rules_out_all_sport:
        return Advice(Call.SKIP, why)
    if any(run.kind is Kind.RACE for run in runs):
        return Advice(Call.EASE, f"Do not race today unless it has gone. {why}")
    return Advice(Call.EASE, why)


def _without_a_run(assessment: Assessment) -> str:
    line, verdict = assessment.timeline, assessment.verdict
    if race := race_under_way(assessment, None):
        opening = f"Your race began on {day_name(race.day)}, and has no recording yet."
    elif any(workout.day == line.history.today for workout in line.workouts):
        opening = "Today's run is done."
    elif not assessment.evidence.calendar_is_current:
        opening = "The plan could not be read, so a run may be planned that is not shown here."
    else:
        opening = NO_PLAN if verdict.has_no_plan else "No run is planned."
    return " ".join(filter(None, [opening, verdict.stopped, verdict.easing]))


def _against_racing(assessment: Assessment) -> Iterator[str]:
    today = assessment.history.today
    if assessment.comeback and today in assessment.comeback.easy_days:
        yield "You are coming back from illness or injury, so do not race it: jog it, or stay at home."
    elif assessment.comeback and assessment.comeback.awaits_its_first_hard_run(assessment.timeline):
        yield "It is your first hard run since illness or injury. Run it well within yourself, or leave it out."
    for respite in assessment.respites:
        if today in respite.days:
            yield f"{respite.cause} Run this one well within yourself."
    if assessment.verdict.stopped:
        yield f"{assessment.verdict.stopped} Run this one well within yourself."
    for finding in assessment.verdict.warnings:
        if finding.code == "undertrained" and finding.day == today:
            yield f"{finding.detail} Run it evenly and for fun, and walk when you need to."


def _from_the_days_around(assessment: Assessment, runs: Sequence[Run]) -> Iterator[str]:
    """Yields the strictest reason first. No snooze or `ok` silences these."""
    today = assessment.history.today
    returning = _while_returning(assessment, runs)
    if returning and assessment.comeback and today in assessment.comeback.easy_days:
        yield returning
    for respite in assessment.respites:
        if respite.calls_for_rest(today):
            yield f"{respite.cause} Rest or walk today, or jog for 20 minutes at most."
        elif any(respite.rules_out(run, today) for run in runs):
            yield f"{respite.cause} Make today a short easy run. {respite.advice}"
    if returning:
        yield returning
    if done := _key_run_of_another_day(assessment.timeline):
        yield f"You have run {done} today already. Leave this run out, or move it to the day that is now free."
    if assessment.verdict.stopped and any(run.kind.is_key for run in runs):
        yield f"{assessment.verdict.stopped} Start again with a short easy run."
    logged = logged_as_off(assessment.evidence.wellness, today)
    if logged and any(run.kind.is_hard for run in runs):
        yield f"{capitalised(listed(logged))}, three times running. Make the hard run an easy one."


def _key_run_of_another_day(line: Timeline) -> str | None:
    """Names a long or hard run that was brought forward to today."""
    today = line.history.today
    for workout in line.planned(Days(today + DAY, today + WEEK)):
        run = line.done_as.get(workout.event.id)
        if run and run.day == today and workout.kind and workout.kind.is_key:
            return f"{workout.day:%A}'s {'long' if workout.kind is Kind.LONG else 'hard'} run"
    return None


def _while_returning(assessment: Assessment, runs: Sequence[Run]) -> str | None:
    comeback, line, today = assessment.comeback, assessment.timeline, assessment.history.today
    if comeback is None:
        return None
    if today not in comeback.easy_days:
        if not (comeback.awaits_its_first_hard_run(line) and any(run.kind.is_hard for run in runs)):
            return None
        return "This is your first hard run since illness or injury. Do about half of the hard part, and hold back."
    longest_m = comeback.longest_m(today)
    fits = longest_m is not None and sum(run.distance_m for run in runs) <= longest_m
    if fits and not any(run.kind.is_key for run in runs):
        return None
    length = "short" if longest_m is None else f"to about {line.measure.distance(longest_m)}"
    how = "Run easy today." if fits else f"Run easy today, and keep it {length}."
    until = (
        "Your signs are still off"
        if comeback.is_extended
        else f"The easy days last up to {day_name(comeback.easy_days.last)}"
    )
    return f"You are coming back from illness or injury. {how} {until}."


def _from_warnings(assessment: Assessment, runs: Sequence[Run]) -> Iterator[str]:
    line, today = assessment.timeline, assessment.history.today
    # One about this very run says how far to go, which one about the whole week does not.
    for finding in sorted(strictest_first(assessment.verdict.warnings), key=lambda one: one.day != one.last_day):
        if not finding.day <= today <= finding.last_day:
            continue
        if finding.code != "back_to_back":
            if any(bears_on(finding, run, line.ahead[0]) for run in runs):
                yield finding.message
        elif any(run.kind.is_key for run in runs) and _was_hard_or_long(today - DAY, line):
            yield "Yesterday was a hard or long day. Run easy today, or move this run by a day."


def _was_hard_or_long(day: date, line: Timeline) -> bool:
    week = line.weeks[line.index_of(day)]
    if any(line.portrait.reading(run).effort is Effort.WORKOUT for run in line.history.runs(Days(day, day))):
        return True
    return any(run.done and run.kind.is_key and date_of(run, week) == day for run in week.runs)


def _from_the_weather(runs: Sequence[Run], weather: Conditions | None) -> Iterator[str]:
    if weather is None:
        return
    if weather.thunder:
        yield "Thunder is forecast. Do not run in the open while it lasts: go at another hour, or indoors."
    if weather.is_extreme:
        yield "The heat is extreme. Go early or indoors, keep it easy, and stop if you feel unwell."
    elif weather.is_hot and any(run.kind.is_key for run in runs):
        yield "It will be hot. Go by effort and not by pace, and carry water."


def _how_to_run_it(assessment: Assessment, runs: Sequence[Run]) -> str | None:
    today = assessment.history.today
    if assessment.comeback and today in assessment.comeback.easy_days:
        return "It is short enough for your return, as long as you run it easy."
    for respite in assessment.respites:
        if today in respite.days:
            return f"{respite.cause} Take this run really easy."
    if assessment.verdict.stopped:
        return f"{assessment.verdict.stopped} Take this run really easy, and cut it short if you need to."
    if assessment.verdict.easing and any(run.kind.is_key for run in runs):
        return assessment.verdict.easing
    if _was_hard_or_long(today - DAY, assessment.timeline):
        return "Yesterday was a hard or long day, so start gently."
    return None


def _as_planned(assessment: Assessment, how: str | None) -> Advice:
    """Nothing was found against the run. Whatever is open or unknown besides is said with it."""
    verdict = assessment.verdict
    sentences = [how]
    if verdict.unread:
        sentences.append(f"{verdict.unread} Go by how you feel.")
    near = [finding for finding in verdict.warnings if finding.day - assessment.history.today < WEEK]
    if near and near[0].detail not in (how or ""):
        sentences.append(that_it_stands(near[0]))
    if not any(sentences):
        sentences.append(_with_nothing_open(assessment))
    return Advice(Call.KEEP, " ".join(filter(None, sentences)), is_checked=not verdict.unread)


def that_it_stands(warning: Finding) -> str:
    return f"A warning stands for {warning.place}: {warning.summary}."


def _with_nothing_open(assessment: Assessment) -> str:
    if unsized := assessment.verdict.unsized:
        return f"{unsized} Go by how you feel."
    if not assessment.history.athlete.sees_findings:
        return "Your coach looks after the plan. Go by how you feel, and say so if something is off."
    if not assessment.verdict.is_clear:
        return NONE_BEARS_ON_IT
    if assessment.health.level is HealthLevel.NORMAL:
        return "Nothing in your wellness or the plan speaks against it."
    return "Nothing in the plan speaks against it. There is too little wellness data to say more; go by how you feel."

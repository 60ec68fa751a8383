"""The days before a race and the recovery after it are no place for a hard run. The figures are conventions."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby

from stridewatch.domain.assessment.respite import Respite
from stridewatch.domain.assessment.timeline import Timeline, date_of
from stridewatch.domain.core.days import DAY, Days
from stridewatch.domain.core.finding import Finding, Severity, plan_subject
from stridewatch.domain.core.wording import day_name, listed
from stridewatch.domain.plan.rules.limits import days_to_recover
from stridewatch.domain.plan.week import Run
from stridewatch.domain.workout.kind import Kind

AFTER_A_RACE = "hard_after_race"
BEFORE_A_RACE = "hard_before_race"
_HEADLINES = {AFTER_A_RACE: "too hard, too soon after the race", BEFORE_A_RACE: "too hard, too close to the race"}

REST_AFTER_M = 30_000  # the first days after such a race are for rest
REST_FOR = 3 * DAY
A_DAY_OF_SLACK_FROM = 5  # days. The rule of thumb is too rough to warn of the last day of so many.
EASY_DAYS_BEFORE = 2
LONGEST_SHARPENER_M = 8000  # many plans have a short, brisk run two days before the race


def race_respites(line: Timeline) -> Iterator[Respite]:
    """Yields the recovery from each race that was run, and the eve of each A race that is to come."""
    for week in (*line.past, line.ahead[0]):
        for run in week.runs:
            if run.done and run.kind is Kind.RACE:
                yield _recovery(run, date_of(run, week), line)
    for race in line.still_to_run:
        if race.is_goal_race:
            days = Days.before(race.day, EASY_DAYS_BEFORE)
            cause = f"You race on {day_name(race.day)}."
            yield Respite(BEFORE_A_RACE, days, days.last, cause, "Keep the last two days short and easy.")


def recovery_on(day: date, line: Timeline) -> Respite | None:
    return next((one for one in race_respites(line) if one.code == AFTER_A_RACE and day in one.days), None)


def _recovery(race: Run, day: date, line: Timeline) -> Respite:
    reading = line.portrait.readings.get(race.ref or "")
    raced_m = reading.race.distance_m if reading and reading.race else race.amount.distance_m
    length = days_to_recover(raced_m)
    next_hard_day = day + length * DAY
    return Respite(
        code=AFTER_A_RACE,
        days=Days(day + DAY, next_hard_day - DAY),
        no_long_run_until=day + (length // 2) * DAY,
        cause=f"You raced {line.history.athlete.units.distance(raced_m)} on {day_name(day)}.",
        advice=f"Leave the next hard run until {day_name(next_hard_day)}.",
        rest_until=day + REST_FOR if raced_m >= REST_AFTER_M else date.min,
    )


def hard_around_races(line: Timeline, respites: Sequence[Respite]) -> Iterator[Finding]:
    for respite in respites:
        near = [workout for workout in line.still_to_run if workout.day in respite.days]
        runs = {one.day: run for one in near if respite.rules_out(run := line.in_its_week(one), one.day)}
        for week_start, of_the_week in groupby(sorted(runs), key=line.history.athlete.week_start):
            too_hard = list(of_the_week)
            is_defensible = all(_is_defensible(runs[day], day, respite) for day in too_hard)
            yield Finding(
                code=respite.code,
                severity=Severity.INFO if is_defensible else Severity.WARN,
                subject=plan_subject(week_start),
                day=too_hard[0],
                last_day=too_hard[-1],
                headline=_HEADLINES[respite.code],
                detail=f"{respite.cause} Hard or long running is planned for {listed(map(day_name, too_hard))}.",
                advice=respite.advice,
            )


def _is_defensible(run: Run, day: date, respite: Respite) -> bool:
    if respite.code == BEFORE_A_RACE:
        return day == respite.days.first and run.distance_m <= LONGEST_SHARPENER_M
    return day == respite.days.last and len(respite.days) >= A_DAY_OF_SLACK_FROM

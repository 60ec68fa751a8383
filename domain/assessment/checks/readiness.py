"""These checks say how the build-up stands against an A race."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from statistics import mean

from stridewatch.domain.assessment.checks.allowances import KNOWN_METHOD
from stridewatch.domain.assessment.checks.blocks import DO_NOT_CRAM, TOO_LATE_TO_BUILD_DAYS, Block
from stridewatch.domain.assessment.checks.caveats import with_caveats
from stridewatch.domain.assessment.timeline import Timeline, days_of
from stridewatch.domain.core.days import Days
from stridewatch.domain.core.finding import Finding, Severity, race_subject
from stridewatch.domain.core.wording import listed
from stridewatch.domain.plan.rules.limits import HIGH_VOLUME_M
from stridewatch.domain.plan.rules.race import long_effort_m, long_run_needed_m, race_class
from stridewatch.domain.plan.week import Week
from stridewatch.domain.training.baseline import WINDOW_DAYS

TAPER_WEEKS = 2  # with race week
WEEKS_AVERAGED = 4  # the last ones before the taper


@dataclass(frozen=True, slots=True)
class Readiness:
    name: str
    day: date
    distance_m: float | None
    is_filled: bool  # the calendar is planned up to the race
    longest_done_m: int
    longest_planned_m: int
    peak_m: int | None
    peak_week: date | None
    race_week_m: int  # besides the race
    long_run_needed_m: int | None = None


def readiness(block: Block) -> Readiness:
    assert block.race
    plan = block.plan
    peak = plan.peak
    runs = [run for week in plan.build_up[:-1] for run in week.runs]
    return Readiness(
        name=block.race.event.name,
        day=block.race.day,
        distance_m=plan.race_m,
        is_filled=block.is_filled,
        longest_done_m=max((run.distance_m for run in runs if run.done), default=0),
        longest_planned_m=max((run.distance_m for run in runs if not run.done), default=0),
        peak_m=peak.training_m if peak else None,
        peak_week=peak.start if peak else None,
        race_week_m=plan.build_up[-1].training_m,
        long_run_needed_m=long_run_needed_m(plan) if plan.race_m else None,
    )


def race_distance_mismatch(block: Block, line: Timeline) -> Iterator[Finding]:
    race = block.race
    if race is None or not race.title_m:
        return
    units = line.history.athlete.units
    entered = units.distance(race.amount.distance_m)
    named = units.distance(race.title_m)
    yield Finding(
        code="race_distance_mismatch",
        severity=Severity.WARN,
        subject=race_subject(race.day),
        day=race.day,
        last_day=race.day,
        headline="two distances are given",
        detail=f"The race is entered as {entered}, but its name or workout says {named}.",
        advice="Correct one.",
    )


def undertrained(block: Block, line: Timeline) -> Iterator[Finding]:
    """Judges what was done, once it is too late to add to it."""
    today = line.history.today
    if not block.race or not block.plan.race_m or (block.race.day - today).days > TOO_LATE_TO_BUILD_DAYS:
        return
    before_taper = _weeks_before_taper(block, line)
    if not before_taper:
        return
    race = race_class(block.plan.race_m)
    needed_m = long_run_needed_m(block.plan)
    longest_m = _longest_done_m(block, line)
    weekly_m = mean(week.training_m for week in before_taper)

    distance = line.measure.distance
    lacks = []
    if longest_m < needed_m:
        lacks.append(f"your longest run in six weeks is {distance(longest_m)} (it asks for {distance(needed_m)})")
    if weekly_m < race.weekly_m:
        lacks.append(
            f"you averaged {distance(weekly_m)} a week before the taper (it asks for {distance(race.weekly_m)})"
        )
    if not lacks:
        return
    finding = Finding(
        code="undertrained",
        severity=Severity.INFO if weekly_m > HIGH_VOLUME_M else Severity.WARN,
        subject=race_subject(block.race.day),
        day=block.race.day,
        last_day=block.race.day,
        headline="short of training",
        detail=f"For {race.name}, {listed(lacks)}.",
        advice=KNOWN_METHOD if weekly_m > HIGH_VOLUME_M else DO_NOT_CRAM,
    )
    window = Days.before(today, WINDOW_DAYS)
    basis = Days(min(window.first, days_of(before_taper[0]).first), window.last)
    past_runs = [run for week in line.past for run in week.runs]
    yield with_caveats(finding, line, basis, past_runs, estimated=False)


def _weeks_before_taper(block: Block, line: Timeline) -> list[Week]:
    race_week = block.plan.build_up[-1]
    whole_weeks = [week for week in line.past if week.number <= race_week.number - TAPER_WEEKS and not week.partial]
    return whole_weeks[-WEEKS_AVERAGED:]


def _longest_done_m(block: Block, line: Timeline) -> float:
    longest_by_week_m = []
    for week in (*line.past, line.ahead[0]):
        done = tuple(run for run in week.runs if run.done)
        longest_by_week_m.append(long_effort_m(replace(week, runs=done), block.plan))
    return max(longest_by_week_m)

"""How the build-up stands against an A race."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from statistics import mean

from stridewatch.domain.assessment.checks.allowances import HIGH_VOLUME_M
from stridewatch.domain.assessment.checks.blocks import DO_NOT_CRAM, TOO_LATE_TO_BUILD_DAYS, Block
from stridewatch.domain.assessment.checks.caveats import with_caveats
from stridewatch.domain.assessment.timeline import Timeline, days_of
from stridewatch.domain.core.days import Days
from stridewatch.domain.core.finding import Finding, Severity, race_subject
from stridewatch.domain.core.wording import listed
from stridewatch.domain.plan.rules.race import long_effort_m, long_run_needed_m, race_class
from stridewatch.domain.training.baseline import WINDOW_DAYS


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
    plan, peak = block.plan, block.plan.peak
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
    if (race := block.race) and race.title_m:
        entered, named = map(line.history.athlete.units.distance, (race.amount.distance_m, race.title_m))
        detail = f"The race is entered as {entered}, but its name or workout says {named}."
        subject, headline = race_subject(race.day), "two distances are given"
        yield Finding(
            "race_distance_mismatch", Severity.WARN, subject, race.day, race.day, headline, detail, "Correct one."
        )


def undertrained(block: Block, line: Timeline) -> Iterator[Finding]:
    """Judged on what was done, once it is too late to add to it."""
    history, distance = line.history, line.measure.distance
    if not block.race or not block.plan.race_m or (block.race.day - history.today).days > TOO_LATE_TO_BUILD_DAYS:
        return
    taper_begins = block.plan.build_up[-1].number - 1
    before_taper = [week for week in line.past if week.number < taper_begins and not week.partial][-4:]
    if not before_taper:
        return
    race, window = race_class(block.plan.race_m), Days.before(history.today, WINDOW_DAYS)
    done_so_far = [
        replace(week, runs=tuple(run for run in week.runs if run.done)) for week in (*line.past, line.ahead[0])
    ]
    needed_m = long_run_needed_m(block.plan)
    longest_m = max(long_effort_m(week, block.plan) for week in done_so_far)
    weekly_m = mean(week.training_m for week in before_taper)
    short = []
    if longest_m < needed_m:
        short.append(f"your longest run in six weeks is {distance(longest_m)} (it asks for {distance(needed_m)})")
    if weekly_m < race.weekly_m:
        short.append(
            f"you averaged {distance(weekly_m)} a week before the taper (it asks for {distance(race.weekly_m)})"
        )
    if short:
        finding = Finding(
            "undertrained",
            Severity.INFO if weekly_m > HIGH_VOLUME_M else Severity.WARN,
            race_subject(block.race.day),
            block.race.day,
            block.race.day,
            "short of training",
            f"For {race.name}, {listed(short)}.",
            DO_NOT_CRAM,
        )
        basis = Days(min(window.first, days_of(before_taper[0]).first), window.last)
        yield with_caveats(finding, line, basis, [run for week in line.past for run in week.runs], estimated=False)

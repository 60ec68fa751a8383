"""Repairing a plan in a file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from pathlib import Path

from stridewatch.domain.core.days import NOTHING_BLOCKED, Blocked
from stridewatch.domain.plan.build.guide import Zones
from stridewatch.domain.plan.reading import Hints, Reading
from stridewatch.domain.plan.repair.fix import fix
from stridewatch.domain.plan.repair.search import Repair
from stridewatch.domain.plan.written import Runner, WeekTotals, as_plan, as_written, from_today_on, week_totals
from stridewatch.providers.files.plans.read import read_plan_file
from stridewatch.worker.accounts.background import background_of, person_if_any
from stridewatch.worker.runtime import Runtime, local_date
from stridewatch.worker.usecases.plan_inputs import AboutTheRunner, require_days


@dataclass(frozen=True, slots=True)
class Fixed:
    reading: Reading
    runner: Runner
    repair: Repair
    first_day: date | None  # of a plan that has dates

    @property
    def weeks(self) -> Sequence[WeekTotals]:
        return week_totals(as_written(self.repair.plan), self.runner.pace_s_per_km)

    @property
    def zones(self) -> Zones:
        return Zones(self.reading.plan.units, self.runner.pace_s_per_km)


def fix_plan(
    runtime: Runtime,
    athlete_id: str | None,
    path: Path,
    hints: Hints,
    about: AboutTheRunner,
    blocked: Blocked = NOTHING_BLOCKED,
    now: datetime | None = None,
) -> Fixed:
    """The days that the athlete has blocked stay free too, and a dated plan keeps its past."""
    reading = read_plan_file(path, hints)
    require_days(reading)
    runner = about.in_units(reading.plan.units)
    background = background_of(runtime, person_if_any(runtime, athlete_id))
    runner = replace(runner, blocked=background.blocked | blocked)
    plan = as_plan(reading.plan, runner)
    first_day = reading.plan.start_of(plan.weeks[0].number)
    if first_day:
        plan = from_today_on(plan, first_day, local_date(now))
    return Fixed(reading, runner, fix(plan, runner.pace_s_per_km), first_day)

"""Checking a plan in a file."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.reading import Hints, Reading
from stridewatch.domain.plan.rules.catalogue import check
from stridewatch.domain.plan.week import Plan
from stridewatch.domain.plan.written import Runner, WeekTotals, as_plan, week_totals
from stridewatch.providers.files.plans.read import read_plan_file
from stridewatch.worker.usecases.plan_inputs import AboutTheRunner


@dataclass(frozen=True, slots=True)
class Checked:
    reading: Reading
    runner: Runner
    plan: Plan
    weeks: Sequence[WeekTotals]
    breaches: Sequence[Breach]


def check_plan(path: Path, hints: Hints, about: AboutTheRunner) -> Checked:
    reading = read_plan_file(path, hints)
    runner = about.in_units(reading.plan.units)
    plan = as_plan(reading.plan, runner)
    return Checked(reading, runner, plan, week_totals(reading.plan, runner.pace_s_per_km), check(plan))

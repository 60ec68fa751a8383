"""Checking a plan in a file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.reading import Hints, Reading
from stridewatch.domain.plan.rules.catalogue import check
from stridewatch.domain.plan.week import Plan
from stridewatch.domain.plan.written import Runner, WeekTotals, as_plan, week_totals
from stridewatch.providers.files.plans.read import read_plan, read_plan_file
from stridewatch.worker.runtime import Runtime
from stridewatch.worker.usecases.plan_inputs import AboutTheRunner


@dataclass(frozen=True, slots=True)
class Checked:
    reading: Reading
    runner: Runner
    plan: Plan
    weeks: Sequence[WeekTotals]
    breaches: Sequence[Breach]


def check_plan(path: Path, hints: Hints, about: AboutTheRunner) -> Checked:
    return _checked(read_plan_file(path, hints), about)


def check_plan_text(
    runtime: Runtime, athlete_id: str | None, text: str, about: AboutTheRunner, now: datetime
) -> Checked:
    """Checks it for this athlete, from what they run now unless `about` says otherwise."""
    # These bring SQLAlchemy, which is heavy, and which a check of a file does not need.
    from stridewatch.worker.accounts.lookup import stored_person
    from stridewatch.worker.sync.assessing import assess_stored

    person = stored_person(runtime, athlete_id)
    assessment = assess_stored(person.store, person.athlete, now)
    mean = assessment.baseline.four_week_mean
    if about.current_km is None and mean.distance_m is not None and not mean.at_least:
        about = replace(about, current_km=mean.distance_m / 1000)
    return _checked(read_plan(text.encode(errors="replace"), Hints()), replace(about, level=assessment.level))


def _checked(reading: Reading, about: AboutTheRunner) -> Checked:
    runner = about.in_units(reading.plan.units)
    plan = as_plan(reading.plan, runner)
    return Checked(reading, runner, plan, week_totals(reading.plan, runner.pace_s_per_km), check(plan))

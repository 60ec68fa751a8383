from collections.abc import Sequence

import typer

from stridewatch.domain.core.finding import Severity
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.rules.catalogue import check
from stridewatch.domain.plan.written import as_plan, week_totals
from stridewatch.domain.training.athlete import Level
from stridewatch.providers.files.plans.read import read_plan_file
from stridewatch.worker.commands import HIGH_FINDING
from stridewatch.worker.commands import plan_options as options
from stridewatch.worker.commands.options import AsJson, UnitsOption
from stridewatch.worker.views.output import print_json, show
from stridewatch.worker.views.plan import check_report, plan_document


def command(
    file: options.File,
    race: options.Race = None,
    level: options.LevelOption = Level.INTERMEDIATE,
    current_km: options.CurrentKm = None,
    units: UnitsOption = None,
    pace: options.Pace = None,
    as_json: AsJson = False,
    dates: options.Dates = None,
    year: options.Year = None,
    sheet: options.SheetName = None,
    summed: options.Summed = "",
    first: options.From = None,
    last: options.To = None,
) -> None:
    """Show a plan's weeks and findings, and how the file was read. Exits 1 if a finding is high."""
    reading = read_plan_file(file, options.hints_from(units, dates, year, sheet, summed, first, last))
    runner = options.runner_from(reading, race, level, current_km, pace)
    plan = as_plan(reading.plan, runner)
    breaches, weeks = check(plan), week_totals(reading.plan, runner.pace_s_per_km)
    if as_json:
        print_json({**plan_document(weeks, breaches), "read_as": reading.shape, "remarks": reading.remarks})
    else:
        show(check_report(reading, runner, plan, weeks, breaches))
    exit_if_high(breaches)


def exit_if_high(breaches: Sequence[Breach]) -> None:
    if any(breach.severity is Severity.HIGH for breach in breaches):
        raise typer.Exit(HIGH_FINDING)

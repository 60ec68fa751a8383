from dataclasses import replace
from typing import Annotated

import typer

from stridewatch.domain.core.days import NOTHING_BLOCKED, Blocked
from stridewatch.domain.errors import InputError
from stridewatch.domain.plan.build.guide import Paces
from stridewatch.domain.plan.repair.search import repair
from stridewatch.domain.plan.written import as_plan, as_written, from_today_on, week_totals
from stridewatch.domain.training.athlete import Level
from stridewatch.providers.files.plans.read import read_plan_file
from stridewatch.worker.commands import plan_options as options
from stridewatch.worker.commands.opening import blocked_days, stored_if_any
from stridewatch.worker.commands.options import AsJson, Now, UnitsOption, today_at
from stridewatch.worker.commands.plan_check import exit_if_high
from stridewatch.worker.commands.plan_output import write_plan
from stridewatch.worker.load_settings import load_settings
from stridewatch.worker.views.output import print_json, show
from stridewatch.worker.views.plan import plan_document
from stridewatch.worker.views.plan_review import fix_document, fix_review


def command(
    file: options.File,
    out: options.Out = None,
    race: options.Race = None,
    level: options.LevelOption = Level.INTERMEDIATE,
    current_km: options.CurrentKm = None,
    units: UnitsOption = None,
    pace: options.Pace = None,
    blocked: Annotated[
        Blocked | None,
        typer.Option(
            "--blocked", parser=options.parse_blocked, metavar="DAYS", help="Days to keep free, as in mon,fri."
        ),
    ] = None,
    as_json: AsJson = False,
    race_date: options.RaceDate = None,
    now: Now = None,
    dates: options.Dates = None,
    year: options.Year = None,
    sheet: options.SheetName = None,
    first: options.From = None,
    last: options.To = None,
) -> None:
    """Repair a plan with as few changes as possible, and check it again. Exits 1 if a high finding is left."""
    reading = read_plan_file(file, options.hints_from(units, dates, year, sheet, "", first, last))
    options.require_days(reading)
    if out and out.exists() and file.exists() and out.samefile(file):
        raise InputError("--out names the plan itself, whose notes and layout would be lost. Give another name.")
    runner = options.runner_from(reading, race, level, current_km, pace)
    with stored_if_any(settings := load_settings()) as job:
        runner = replace(runner, blocked=blocked_days(settings, job) | (blocked or NOTHING_BLOCKED))
    plan = as_plan(reading.plan, runner)
    first_day = reading.plan.start_of(plan.weeks[0].number)
    result = repair(from_today_on(plan, first_day, today_at(now)) if first_day else plan)

    paces, review = Paces(reading.plan.units, runner.pace_s_per_km), fix_review(reading, runner, result)
    if out:
        write_plan(out, result.plan, review, paces, first_day, race_date)
    if as_json:
        weeks = week_totals(as_written(result.plan), runner.pace_s_per_km)
        print_json(plan_document(weeks, result.left) | fix_document(result))
    else:
        show([*review, f"Written to {out}." if out else "Add --out FILE.csv to save it."])
    exit_if_high(result.left)

from typing import Annotated

import typer

from stridewatch.domain.core.days import NOTHING_BLOCKED, Blocked
from stridewatch.domain.errors import InputError
from stridewatch.domain.plan.reading import Hints
from stridewatch.domain.training.athlete import Level
from stridewatch.worker.commands import plan_options as options
from stridewatch.worker.commands.athlete_option import chosen_athlete
from stridewatch.worker.commands.exit_codes import exit_if_high
from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.commands.options import AsJson, Now, UnitsOption
from stridewatch.worker.usecases.plan_fix import fix_plan
from stridewatch.worker.usecases.plan_inputs import AboutTheRunner
from stridewatch.worker.views.output import print_json, save, show
from stridewatch.worker.views.plan import plan_document
from stridewatch.worker.views.plan_file import plan_file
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
    if out and out.exists() and file.exists() and out.samefile(file):
        raise InputError("--out names the plan itself, whose notes and layout would be lost. Give another name.")
    hints = Hints(units, dates, year, sheet, first_day=first, last_day=last)
    about = AboutTheRunner(race, level, current_km, pace)
    with open_runtime() as runtime:
        fixed = fix_plan(runtime, chosen_athlete(), file, hints, about, blocked or NOTHING_BLOCKED, now)
    repair = fixed.repair
    review = fix_review(fixed.reading, fixed.runner, repair)
    if out:
        save(out, plan_file(out, repair.plan, review, fixed.zones, first_day=fixed.first_day, race_day=race_date))
    if as_json:
        print_json(plan_document(fixed.weeks, repair.left) | fix_document(repair))
    else:
        show([*review, f"Written to {out}." if out else "Add --out FILE.csv to save it."])
    exit_if_high(breach.severity for breach in repair.left)

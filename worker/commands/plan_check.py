from stridewatch.domain.plan.reading import Hints
from stridewatch.domain.training.athlete import Level
from stridewatch.worker.commands import plan_options as options
from stridewatch.worker.commands.exit_codes import exit_if_high
from stridewatch.worker.commands.options import AsJson, UnitsOption
from stridewatch.worker.usecases.plan_check import check_plan
from stridewatch.worker.usecases.plan_inputs import AboutTheRunner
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
    hints = Hints(units, dates, year, sheet, tuple(summed.replace(",", " ").split()), first, last)
    checked = check_plan(file, hints, AboutTheRunner(race, level, current_km, pace))
    reading = checked.reading
    if as_json:
        how_it_was_read = {"read_as": reading.shape, "remarks": reading.remarks}
        print_json(plan_document(checked.weeks, checked.breaches) | how_it_was_read)
    else:
        show(check_report(reading, checked.runner, checked.plan, checked.weeks, checked.breaches))
    exit_if_high(breach.severity for breach in checked.breaches)

from stridewatch.domain.core.wording import count
from stridewatch.domain.plan.reading import Hints
from stridewatch.worker.commands import plan_options as options
from stridewatch.worker.commands.athlete_option import chosen_athlete
from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.commands.options import AsJson, Now, UnitsOption
from stridewatch.worker.usecases.plan_push import Pushed, push_plan
from stridewatch.worker.views.blocks import Block
from stridewatch.worker.views.documents import proposal_document
from stridewatch.worker.views.output import print_json, show
from stridewatch.worker.views.proposals import proposal_report


def command(
    file: options.File,
    race_date: options.RaceDate = None,
    race: options.Race = None,
    units: UnitsOption = None,
    as_json: AsJson = False,
    now: Now = None,
    dates: options.Dates = None,
    year: options.Year = None,
    sheet: options.SheetName = None,
    first: options.From = None,
    last: options.To = None,
) -> None:
    """Propose a plan's workouts for your calendar. Nothing is written until you approve the proposal."""
    hints = Hints(units, dates, year, sheet, first_day=first, last_day=last)
    with open_runtime() as runtime:
        pushed = push_plan(runtime, chosen_athlete(), file, hints, race, race_date, now)
    if not as_json:
        show(_report(pushed))
    elif pushed.proposal:
        print_json(proposal_document(pushed.proposal))
    else:
        print_json({"id": None, "state": None, "changes": []})


def _report(pushed: Pushed) -> list[Block]:
    blocks: list[Block] = [*pushed.remarks]
    if pushed.past_runs:
        blocks.append(f"{count(pushed.past_runs, 'run')}: past, and left out.")
    if pushed.days_with_a_workout:
        blocks.append(f"{count(pushed.days_with_a_workout, 'run')}: on a day that already has a workout, which stays.")
    if pushed.blocked_days:
        blocks.append(f"{count(pushed.blocked_days, 'run')}: on a day that you have blocked.")
    if pushed.proposal is None:
        return [*blocks, "The calendar has it all already."]
    return [*blocks, *proposal_report(pushed.proposal)]

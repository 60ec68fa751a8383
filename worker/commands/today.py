from stridewatch.worker.commands.athlete_option import chosen_athlete
from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.commands.options import AsJson, Now
from stridewatch.worker.usecases.today import today
from stridewatch.worker.views.output import print_json, show
from stridewatch.worker.views.today import today_document, today_report


def command(as_json: AsJson = False, now: Now = None) -> None:
    """Show the day's workout, its duration, and whether to keep, ease or skip it."""
    with open_runtime() as runtime:
        result = today(runtime, chosen_athlete(), now)
    if as_json:
        print_json(today_document(result))
    else:
        show(today_report(result))

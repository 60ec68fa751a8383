from datetime import date
from typing import Annotated

from stridewatch.worker.commands import race_options as options
from stridewatch.worker.commands.athlete_option import chosen_athlete
from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.commands.options import AsJson, Now, day_option
from stridewatch.worker.usecases.race_predict import predict_race
from stridewatch.worker.views.output import print_json, show
from stridewatch.worker.views.race_predict import forecast_document, forecast_report


def command(
    distance: options.Distance = None,
    goal: options.Goal = None,
    day: Annotated[date | None, day_option("--date", "The day of the race.")] = None,
    as_json: AsJson = False,
    now: Now = None,
) -> None:
    """Predict your next race, or with --distance a flat road race run now. Makes no request."""
    with open_runtime() as runtime:
        forecast = predict_race(runtime, chosen_athlete(), distance, goal, day, now)
    if as_json:
        print_json(forecast_document(forecast))
    else:
        show(forecast_report(forecast))

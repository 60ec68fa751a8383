from datetime import date
from typing import Annotated

from stridewatch.domain.core.days import Days
from stridewatch.worker.commands.athlete_option import chosen_athlete
from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.commands.options import AsJson, day_option
from stridewatch.worker.usecases.looking_back import replay_mornings
from stridewatch.worker.views.output import print_json, show
from stridewatch.worker.views.replay import morning_document, replay_report


def command(
    first: Annotated[date, day_option("--from", "The first morning.")],
    last: Annotated[date, day_option("--to", "The last morning.")],
    as_json: AsJson = False,
) -> None:
    """Show each morning's verdict, from the stored history before it. Makes no request and no write."""
    with open_runtime() as runtime:
        mornings = replay_mornings(runtime, chosen_athlete(), Days(first, last))
    if as_json:
        print_json([morning_document(morning) for morning in mornings])
    else:
        show(replay_report(mornings))

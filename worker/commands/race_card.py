from datetime import date
from typing import Annotated

import typer

from stridewatch.domain.training.athlete import Level
from stridewatch.worker.commands import race_options as options
from stridewatch.worker.commands.athlete_option import chosen_athlete
from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.commands.options import AsJson, Now, UnitsOption, day_option
from stridewatch.worker.usecases.race_card import CardWish, race_card
from stridewatch.worker.usecases.race_inputs import AboutTheRace
from stridewatch.worker.views.crew_sheet import crew_report
from stridewatch.worker.views.output import print_json, save, show
from stridewatch.worker.views.page import as_page
from stridewatch.worker.views.race_card import card_document, card_report, card_style


def command(
    distance: options.Distance = None,
    goal: options.Goal = None,
    style: options.StyleOption = None,
    level: Annotated[Level | None, typer.Option("--level", case_sensitive=False)] = None,
    gpx: options.Gpx = None,
    temp_c: options.Temperature = None,
    html: options.Html = None,
    as_json: AsJson = False,
    day: Annotated[date | None, day_option("--date", "The day of the race.")] = None,
    start: options.Start = None,
    stations: options.Stations = None,
    place: options.PlaceOption = None,
    fuel: options.Fuel = None,
    first_race: options.FirstRace = None,
    units: UnitsOption = None,
    now: Now = None,
    climb_m: options.ClimbM = None,
    forecast: options.Forecast = None,
    crew: Annotated[bool, typer.Option("--crew", help="The crew's sheet, in place of the runner's card.")] = False,
) -> None:
    """Make a card for the next race on your calendar, or with --distance for any race, with no account."""
    about = AboutTheRace(distance, goal, style, start, place, fuel, first_race, gpx, stations)
    with open_runtime() as runtime:
        plan = race_card(
            runtime, chosen_athlete(), CardWish(about, day, level, units, temp_c, climb_m, forecast, crew), now
        )
    report = crew_report(plan) if crew else card_report(plan)
    if html:
        save(html, as_page(report, "sheet" if crew else card_style(plan)))
        report.append(f"Written to {html}.")
    if as_json:
        print_json(card_document(plan))
    else:
        show(report)

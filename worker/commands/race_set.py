from datetime import date
from typing import Annotated

import typer

from stridewatch.domain.core.wording import day_name, plain
from stridewatch.worker.commands import race_options as options
from stridewatch.worker.commands.athlete_option import chosen_athlete
from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.commands.options import Now, day_option
from stridewatch.worker.usecases.race_inputs import AboutTheRace
from stridewatch.worker.usecases.race_set import set_up_race
from stridewatch.worker.views.output import show


def command(
    day: Annotated[date | None, day_option("--date", "Which race. Default: the next.")] = None,
    goal: options.Goal = None,
    style: options.StyleOption = None,
    gpx: options.Gpx = None,
    stations: options.Stations = None,
    start: options.Start = None,
    place: options.PlaceOption = None,
    fuel: options.Fuel = None,
    distance: options.Distance = None,
    first_race: options.FirstRace = None,
    clear: Annotated[bool, typer.Option("--clear", help="First drop what was stored for it.")] = False,
    now: Now = None,
) -> None:
    """Store the goal, course, place, stations or fuel of a race on your calendar."""
    about = AboutTheRace(distance, goal, style, start, place, fuel, first_race, gpx, stations)
    with open_runtime() as runtime:
        race = set_up_race(runtime, chosen_athlete(), about, day, start_afresh=clear, now=now)
    show([f"Stored for {plain(race.name)} on {day_name(race.day)}. `stridewatch race card` shows the card."])

"""The options that the race and hike commands share."""

import re
from datetime import time
from pathlib import Path
from typing import Annotated, Any

import typer

from stridewatch.domain.core.clock import time_of_day
from stridewatch.domain.outdoors.place import Place, place_in
from stridewatch.domain.race.brief import Style
from stridewatch.worker.commands.options import parse_number

COLDEST_C = -60
HOTTEST_C = 55


def parse_temperature(text: str) -> float:
    """It is in Celsius, unless it says Fahrenheit."""
    written = re.sub(r"[°\s]", "", str(text).upper())
    is_fahrenheit = written.endswith("F")
    degrees = parse_number(written.removesuffix("F" if is_fahrenheit else "C"))
    temp_c = (degrees - 32) / 1.8 if is_fahrenheit else degrees
    if not COLDEST_C <= temp_c <= HOTTEST_C:
        raise typer.BadParameter(f"{text} is not a temperature in Celsius. If it is Fahrenheit, write {text}F.")
    return temp_c


def parse_place(text: str) -> Place:
    try:
        return place_in(text)
    except ValueError as error:
        raise typer.BadParameter(f"{error}.") from None


def time_option(name: str, help: str) -> Any:
    return typer.Option(name, parser=time_of_day, metavar="HH:MM", help=help)


Distance = Annotated[
    str | None, typer.Option("--distance", help="5k, 10k, half, marathon, or any other; of a relay, your leg.")
]
Goal = Annotated[str | None, typer.Option("--goal", metavar="TIME", help="Or three, as in 3:25,3:30,3:45.")]
StyleOption = Annotated[Style | None, typer.Option("--style", case_sensitive=False)]
ClimbM = Annotated[
    float | None, typer.Option("--climb-m", metavar="N", help="The race's ascent, as its organiser gives it.")
]
Gpx = Annotated[Path | None, typer.Option("--gpx", metavar="FILE", help="The course.")]
Stations = Annotated[
    Path | None, typer.Option("--stations", metavar="FILE", help="A table of name,km,cutoff,stop_min,crew.")
]
Start = Annotated[time | None, time_option("--start", "The start time.")]
PlaceOption = Annotated[Place | None, typer.Option("--place", parser=parse_place, metavar="LAT,LON")]
Fuel = Annotated[
    str | None, typer.Option("--fuel", help="What you have rehearsed, as in 'gel 25 g, drink 40 g, 60 g/h'.")
]
FirstRace = Annotated[
    bool | None, typer.Option("--first-race/--raced-before", help="Where the history does not show it.")
]
Temperature = Annotated[float | None, typer.Option("--temp-c", parser=parse_temperature, metavar="N")]
Html = Annotated[Path | None, typer.Option("--html", metavar="FILE", help="Write a page to print.")]
Forecast = Annotated[
    bool | None, typer.Option("--forecast/--no-forecast", help="Ask Open-Meteo. Default: only with an account.")
]

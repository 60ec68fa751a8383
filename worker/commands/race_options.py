"""The options that the race and hike commands share."""

import re
from dataclasses import replace
from datetime import time
from pathlib import Path
from typing import Annotated, Any

import typer

from stridewatch.domain.core.clock import time_of_day
from stridewatch.domain.errors import InputError
from stridewatch.domain.outdoors.course import Course
from stridewatch.domain.outdoors.place import Place, place_in
from stridewatch.domain.race.brief import Setup, Style
from stridewatch.domain.race.goal import goals_s
from stridewatch.providers.files.disk import read_bytes
from stridewatch.worker.commands.options import parse_number

SCALED_WITHIN = 0.25


def parse_temperature(text: str) -> float:
    """In Celsius, or in Fahrenheit where it says so."""
    written = re.sub(r"[°\s]", "", str(text).upper())
    temp_c = (
        (parse_number(written[:-1]) - 32) / 1.8 if written.endswith("F") else parse_number(written.removesuffix("C"))
    )
    if not -60 <= temp_c <= 55:
        raise typer.BadParameter(f"{text} is not a temperature in Celsius. If it is Fahrenheit, write {text}F.")
    return temp_c


def parse_place(text: str) -> Place:
    try:
        return place_in(text)
    except ValueError as error:
        raise typer.BadParameter(f"{error}.") from None


def time_option(name: str, help: str) -> Any:
    return typer.Option(name, parser=time_of_day, metavar="HH:MM", help=help)


def course_of(gpx: Path | None) -> Course | None:
    if gpx is None:
        return None
    from stridewatch.providers.files.gpx import read_course

    return read_course(gpx)


def changed_setup(
    setup: Setup, distance_m: float, goal: str | None, course: Course | None, stations: Path | None, **others: Any
) -> Setup:
    """With whatever was given in place of what was stored."""
    if course and abs(course.distance_m / distance_m - 1) > SCALED_WITHIN:
        raise InputError(
            f"The GPX is {course.distance_m / 1000:.1f} km, but the race {distance_m / 1000:.1f} km. Check both."
        )
    setup = replace(setup, **{name: value for name, value in others.items() if value is not None})
    setup = replace(setup, fuel="") if re.match(r"no(?:ne|thing|t)?\b", setup.fuel.lower()) else setup
    if course:
        setup = replace(setup, course=course.scaled_to(distance_m), place=others.get("place") or course.place)
    if goal is not None:
        setup = replace(setup, goals_s=goals_s(goal, distance_m))
    if stations:
        from stridewatch.providers.files.routes import LIMITS, read_stations

        content = read_bytes(stations, LIMITS.size_bytes)
        try:
            setup = replace(setup, stations=read_stations(content, setup.start))
        except InputError as error:
            raise InputError(f"{stations}: {error}") from None
    return setup


Distance = Annotated[
    str | None, typer.Option("--distance", help="5k, 10k, half, marathon, or any other; of a relay, your leg.")
]
Goal = Annotated[str | None, typer.Option("--goal", metavar="TIME", help="Or three, as in 3:25,3:30,3:45.")]
StyleOption = Annotated[Style | None, typer.Option("--style", case_sensitive=False)]
Gpx = Annotated[Path | None, typer.Option("--gpx", metavar="FILE", help="The course.")]
Stations = Annotated[
    Path | None, typer.Option("--stations", metavar="FILE", help="A table of name,km,cutoff,stop_min.")
]
Start = Annotated[time | None, time_option("--start", "The start time.")]
PlaceOption = Annotated[Place | None, typer.Option("--place", parser=parse_place, metavar="LAT,LON")]
Fuel = Annotated[str | None, typer.Option("--fuel", help="What you have rehearsed, as in 'gels, 60 g/h'.")]
FirstRace = Annotated[
    bool | None, typer.Option("--first-race/--raced-before", help="Where the history does not show it.")
]
Temperature = Annotated[float | None, typer.Option("--temp-c", parser=parse_temperature, metavar="N")]
Html = Annotated[Path | None, typer.Option("--html", metavar="FILE", help="Write a page to print.")]

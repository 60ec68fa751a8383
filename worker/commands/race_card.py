from dataclasses import replace
from datetime import date
from typing import Annotated

import typer

from stridewatch.domain.errors import InputError
from stridewatch.domain.outdoors.weather import Conditions
from stridewatch.domain.race.brief import RaceBrief, Setup
from stridewatch.domain.race.goal import race_m
from stridewatch.domain.race.strategy import strategy
from stridewatch.domain.training.athlete import Level
from stridewatch.providers.files.disk import write_atomically
from stridewatch.worker.commands import race_options as options
from stridewatch.worker.commands.options import AsJson, Now, UnitsOption, day_option, today_at
from stridewatch.worker.config_file import is_set_up
from stridewatch.worker.daylight import with_darkness
from stridewatch.worker.views.output import print_json, show
from stridewatch.worker.views.page import as_page
from stridewatch.worker.views.race_card import card_document, card_report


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
) -> None:
    """Make a card for the next race on your calendar, or with --distance for any race, with no account."""
    if day and day < today_at(now):
        raise InputError(f"{day} has passed. Give the date of a race that is still to come.")
    course = options.course_of(gpx)

    def as_given(brief: RaceBrief) -> RaceBrief:
        others = {"style": style, "start": start, "place": place, "fuel": fuel, "is_first_race": first_race}
        setup = options.changed_setup(brief.setup, brief.distance_m, goal, course, stations, **others)
        weather = None if temp_c is None else Conditions(temp_c)
        return replace(brief, setup=setup, weather=weather, level=level or brief.level, units=units or brief.units)

    distance_m = race_m(distance, units) if distance else None
    named = RaceBrief(distance_m, Setup(), day=day) if distance_m else None
    if is_set_up():
        from stridewatch.worker.commands.race_from_store import stored_strategy  # it brings the database with it

        plan = stored_strategy(named, day, as_given, course, now)
    elif named or course:
        plan = with_darkness(
            strategy(as_given(named or RaceBrief(course.distance_m if course else 0, Setup(), day=day)))
        )
    else:
        raise InputError("Give --distance, or run `stridewatch sync` so that your next race is known.")

    if html:
        write_atomically(html, as_page(card_report(plan), "" if plan.brief.is_trail else "card").encode())
    if as_json:
        print_json(card_document(plan))
    else:
        show([*card_report(plan), *([f"Written to {html}."] if html else [])])

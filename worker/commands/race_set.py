from dataclasses import replace
from datetime import date
from typing import Annotated

import typer

from stridewatch.domain.assessment.race_brief import brief_for, distance_of, next_race
from stridewatch.domain.core.wording import day_name, plain
from stridewatch.domain.errors import InputError
from stridewatch.domain.race.brief import Setup
from stridewatch.domain.race.goal import race_m
from stridewatch.worker.commands import race_options as options
from stridewatch.worker.commands.opening import stored_job
from stridewatch.worker.commands.options import Now, day_option
from stridewatch.worker.cycle import wall_clock
from stridewatch.worker.outlook import setup_of
from stridewatch.worker.stored import assessment_at, evidence_at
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
    now, course = now or wall_clock(), options.course_of(gpx)
    with stored_job() as job:
        race = next_race(assessment_at(job, now, evidence_at(job, now)), day)
        setup = Setup() if clear else setup_of(job, race.day)
        setup = replace(setup, leg_m=race_m(distance, job.athlete.units)) if distance else setup
        if not (distance_m := distance_of(race, replace(setup, course=course or setup.course))):
            raise InputError("That race has no distance. Add it on the calendar, or give --distance or --gpx.")
        start = start or (brief_for(race, setup, distance_m).setup.start if stations else None)
        others = {"style": style, "start": start, "place": place, "fuel": fuel, "is_first_race": first_race}
        job.store.save_state(
            f"race:{race.day}", options.changed_setup(setup, distance_m, goal, course, stations, **others)
        )
    show([f"Stored for {plain(race.event.name)} on {day_name(race.day)}. `stridewatch race card` shows the card."])

"""Storing what the athlete says about a race on their calendar."""

from dataclasses import replace
from datetime import date, datetime

from stridewatch.domain.assessment.race_brief import brief_for, distance_of, next_race
from stridewatch.domain.errors import InputError
from stridewatch.domain.race.brief import Setup
from stridewatch.domain.race.goal import race_m
from stridewatch.domain.training.event import Event
from stridewatch.worker.accounts.lookup import stored_person
from stridewatch.worker.runtime import Runtime, wall_clock
from stridewatch.worker.sync.assessing import assess_stored
from stridewatch.worker.usecases.race_inputs import AboutTheRace, changed_setup


def set_up_race(
    runtime: Runtime,
    athlete_id: str | None,
    about: AboutTheRace,
    day: date | None = None,
    start_afresh: bool = False,
    now: datetime | None = None,
) -> Event:
    """It is for that day's race, or the next. Returns the race."""
    course = about.course()
    person = stored_person(runtime, athlete_id)
    store = person.store
    race = next_race(assess_stored(store, person.athlete, now or wall_clock()), day)
    setup = Setup() if start_afresh else store.race_setup(race.day)
    if about.distance:
        setup = replace(setup, leg_m=race_m(about.distance, person.athlete.units))
    distance_m = distance_of(race, replace(setup, course=course or setup.course))
    if not distance_m:
        raise InputError("That race has no distance. Add it on the calendar, or give --distance or --gpx.")
    if about.stations and about.start is None:
        # Cut-offs that are times of day need a start, which the calendar's entry may give.
        about = replace(about, start=brief_for(race, setup, distance_m).setup.start)
    store.save_race_setup(race.day, changed_setup(setup, about, course, distance_m))
    return race.event

"""The likely time for a race, from the store alone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime

from stridewatch.domain.ability.performance import TEN_K_M
from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.forecast import RaceForecast, race_forecast
from stridewatch.domain.assessment.race_brief import for_the_athlete, next_race, race_under_way
from stridewatch.domain.errors import InputError
from stridewatch.domain.race.brief import RaceBrief, Setup
from stridewatch.domain.race.goal import goals_s, race_m
from stridewatch.domain.workout.planned import Workout
from stridewatch.storage.store import Store
from stridewatch.worker.accounts.lookup import stored_person
from stridewatch.worker.runtime import Runtime, wall_clock
from stridewatch.worker.sync.assessing import assess_stored
from stridewatch.worker.sync.outlook import stored_brief


@dataclass(frozen=True, slots=True)
class RacesAhead:
    assessment: Assessment
    races: Sequence[Workout]
    chosen: Workout | None
    forecast: RaceForecast | None  # None for a race of unknown distance. With no race, it is for 10 km.


def predict_race(
    runtime: Runtime,
    athlete_id: str | None,
    distance: str | None = None,
    goal: str | None = None,
    day: date | None = None,
    now: datetime | None = None,
) -> RaceForecast:
    """Without a distance it is for the next race on the calendar, or else for 10 km."""
    person = stored_person(runtime, athlete_id)
    distance_m = race_m(distance, person.athlete.units) if distance else None
    assessment = assess_stored(person.store, person.athlete, now or wall_clock())
    if day and day < assessment.history.today:
        raise InputError(f"{day} has passed. Give the date of a race that is still to come.")
    has_a_race = any(workout.is_race for workout in assessment.timeline.still_to_run)
    if distance_m is None and (has_a_race or day):
        brief = _from_the_calendar(assessment, person.store, day)
    elif distance_m is None and goal:
        raise InputError("The calendar has no race ahead for that goal. Give --distance too.")
    else:
        brief = for_the_athlete(RaceBrief(distance_m or TEN_K_M, Setup(), day=day), assessment)
    if goal:
        brief = replace(brief, setup=replace(brief.setup, goals_s=goals_s(goal, brief.distance_m)))
    return race_forecast(brief, assessment)


def races_ahead(runtime: Runtime, athlete_id: str | None, day: date | None, now: datetime) -> RacesAhead:
    """It looks at that day's race, or else at the next."""
    person = stored_person(runtime, athlete_id)
    assessment = assess_stored(person.store, person.athlete, now)
    races = [workout for workout in assessment.timeline.still_to_run if workout.is_race]
    if under_way := race_under_way(assessment, None):
        races.insert(0, under_way)
    chosen = next((race for race in races if race.day == day), races[0] if races else None)
    brief = stored_brief(chosen, assessment, person.store) if chosen else None
    if chosen is None:
        brief = for_the_athlete(RaceBrief(TEN_K_M, Setup()), assessment)
    return RacesAhead(assessment, races, chosen, race_forecast(brief, assessment) if brief else None)


def _from_the_calendar(assessment: Assessment, store: Store, day: date | None) -> RaceBrief:
    brief = stored_brief(next_race(assessment, day), assessment, store)
    if brief is None:
        raise InputError("The next race has no distance. Add it on the calendar, or give --distance.")
    return brief

"""The card for the athlete's next race, or for any race that is described."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime
from typing import TYPE_CHECKING

from stridewatch.domain.assessment.long_races import may_still_run
from stridewatch.domain.assessment.race_brief import (
    brief_for,
    distance_of,
    for_the_athlete,
    next_race,
    race_under_way,
)
from stridewatch.domain.core.units import Units
from stridewatch.domain.errors import InputError
from stridewatch.domain.outdoors.course import Course
from stridewatch.domain.outdoors.weather import Conditions
from stridewatch.domain.race.brief import RaceBrief, Setup
from stridewatch.domain.race.goal import checked_climb_m, race_m
from stridewatch.domain.race.strategy import Strategy
from stridewatch.domain.training.athlete import Level
from stridewatch.worker.accounts.background import background_of, forecasts_if_wanted, person_if_any
from stridewatch.worker.runtime import Runtime, local_date, wall_clock
from stridewatch.worker.sync.surroundings import race_in_its_place
from stridewatch.worker.usecases.race_inputs import AboutTheRace, changed_setup

if TYPE_CHECKING:
    from stridewatch.worker.accounts.person import Person


@dataclass(frozen=True, slots=True)
class CardWish:
    """What is None comes from the calendar, the store and the forecast."""

    race: AboutTheRace = field(default_factory=AboutTheRace)
    day: date | None = None
    level: Level | None = None
    units: Units | None = None
    temp_c: float | None = None
    climb_m: float | None = None  # the organiser's figure
    forecast: bool | None = None  # whether to ask for one
    for_the_crew: bool = False  # who need their sheet while the race goes on


def race_card(runtime: Runtime, athlete_id: str | None, wish: CardWish, now: datetime | None = None) -> Strategy:
    course = wish.race.course()
    distance_m = race_m(wish.race.distance, wish.units) if wish.race.distance else None
    is_on_a_calendar = distance_m is None and course is None
    if wish.day and not is_on_a_calendar:
        lasting_m = (distance_m or (course.distance_m if course else 0)) if wish.for_the_crew else 0
        if not may_still_run(wish.day, lasting_m, local_date(now)):
            raise InputError(f"{wish.day} has passed. Give the date of a race that is still to come.")
    if person := person_if_any(runtime, athlete_id, or_the_owner=is_on_a_calendar):
        return _with_their_history(runtime, person, wish, course, distance_m, now or wall_clock())

    distance_m = distance_m or (course.distance_m if course else None)
    if distance_m is None:
        raise InputError("Give --distance, or run `stridewatch sync` so that your next race is known.")
    background = background_of(runtime, None)
    brief = RaceBrief(distance_m, Setup(), day=wish.day, level=background.level, units=background.units)
    forecasts = forecasts_if_wanted(runtime, None, wish.forecast, now or wall_clock())
    return race_in_its_place(_as_wished(brief, wish, course), forecasts)


def _with_their_history(
    runtime: Runtime, person: "Person", wish: CardWish, course: Course | None, distance_m: float | None, now: datetime
) -> Strategy:
    # These bring SQLAlchemy, which is heavy, and which a card without an account does not need.
    from stridewatch.worker.sync.assessing import assess_stored
    from stridewatch.worker.sync.outlook import strategy_for

    assessment = assess_stored(person.store, person.athlete, now)
    if distance_m:
        brief = RaceBrief(distance_m, Setup(), day=wish.day)
    else:
        race = race_under_way(assessment, wish.day) or next_race(assessment, wish.day)
        setup = person.store.race_setup(race.day)
        distance_m = distance_of(race, setup) or (course.distance_m if course else None)
        if not distance_m:
            raise InputError("The next race has no distance. Add it on the calendar, or give --distance.")
        brief = brief_for(race, setup, distance_m)
    brief = _as_wished(for_the_athlete(brief, assessment), wish, course)
    return strategy_for(brief, assessment, forecasts_if_wanted(runtime, person, wish.forecast, now))


def _as_wished(brief: RaceBrief, wish: CardWish, course: Course | None) -> RaceBrief:
    return replace(
        brief,
        setup=changed_setup(brief.setup, wish.race, course, brief.distance_m),
        weather=None if wish.temp_c is None else Conditions(wish.temp_c),
        climb_m=brief.climb_m if wish.climb_m is None else checked_climb_m(wish.climb_m, brief.distance_m),
        level=wish.level or brief.level,
        units=wish.units or brief.units,
    )

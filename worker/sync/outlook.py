"""Gathering what the days ahead need: stored set-ups, daylight and forecasts."""

import json
import logging
from collections.abc import Iterator
from dataclasses import asdict, replace
from datetime import date, datetime, time, timedelta

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.next_step import RACE_NOTE_FROM
from stridewatch.domain.assessment.outlook import Aim, Outlook, Prospect
from stridewatch.domain.assessment.race_brief import (
    CARD_FROM,
    brief_for,
    distance_of,
    for_the_athlete,
    prediction_for,
    with_history,
)
from stridewatch.domain.core.days import DAY, WEEK, Days
from stridewatch.domain.hike.plan import HikePlan
from stridewatch.domain.hike.timetable import Timetable
from stridewatch.domain.outdoors.weather import Conditions
from stridewatch.domain.race.brief import RaceBrief
from stridewatch.domain.race.strategy import Strategy, StrategyRecord
from stridewatch.domain.training.athlete import Athlete
from stridewatch.domain.training.sport import WALKS
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.planned import Workout
from stridewatch.storage.store import Store
from stridewatch.worker.sync.forecasts import Forecasts
from stridewatch.worker.sync.surroundings import hike_in_its_weather, race_in_its_place

RESULT_TOLD_FOR = 2 * WEEK
FORECAST_FROM = CARD_FROM + DAY
LONG_RUN_FORECAST_FROM = 3 * DAY
USUAL_START = time(8)
USUAL_LENGTH = timedelta(hours=3)

log = logging.getLogger(__name__)


def with_outlook(assessment: Assessment, store: Store, forecasts: Forecasts) -> Assessment:
    still_to_run = {workout.event.id for workout in assessment.timeline.still_to_run}
    strategies, aims = {}, {}
    for event_id, day, brief in _goal_races(assessment, store):
        card = None
        if event_id in still_to_run:
            strategies[day] = strategy_for(brief, assessment, forecasts)
        else:
            card = store.state(f"strategy:{day}", StrategyRecord)
        aims[day] = Aim(brief.distance_m, brief.setup.main_goal_s, card)
    hikes = dict(_hikes(assessment, store, forecasts))
    long_runs = dict(_long_runs(assessment, forecasts))
    outlook = Outlook(strategies, aims, hikes, long_runs, prospect=_prospect(assessment, store))
    return replace(assessment, outlook=outlook)


def strategy_for(brief: RaceBrief, assessment: Assessment, forecasts: Forecasts | None) -> Strategy:
    is_near = brief.day is not None and brief.day - assessment.history.today <= FORECAST_FROM
    return race_in_its_place(with_history(brief, assessment), forecasts if is_near else None)


def record_strategies(assessment: Assessment, store: Store) -> None:
    """Keeps and logs the strategy of each race that is near, whenever it changes."""
    for day, plan in assessment.outlook.strategies.items():
        is_near = day - assessment.history.today <= FORECAST_FROM
        if is_near and store.state(f"strategy:{day}", StrategyRecord) != plan.logged:
            store.save_state(f"strategy:{day}", plan.logged)
            log.info("strategy %s", json.dumps({"athlete": store.athlete_id, "day": str(day), **asdict(plan.logged)}))


def weather_at_home(forecasts: Forecasts, athlete: Athlete, day: date, start: time | None = None) -> Conditions | None:
    if forecasts.home is None:
        return None
    return forecasts.conditions(forecasts.home, datetime.combine(day, start or USUAL_START, athlete.zone), USUAL_LENGTH)


def _goal_races(assessment: Assessment, store: Store) -> Iterator[tuple[str, date, RaceBrief]]:
    """Yields the event's id, the day and the brief of each race that a note may speak of."""
    today = assessment.history.today
    for race in assessment.timeline.planned(Days(today - RESULT_TOLD_FOR, today + RACE_NOTE_FROM)):
        if race.is_goal_race and (brief := stored_brief(race, assessment, store)):
            yield race.event.id, race.day, brief


def stored_brief(race: Workout, assessment: Assessment, store: Store) -> RaceBrief | None:
    """It is None for a race of unknown distance."""
    setup = store.race_setup(race.day)
    distance_m = distance_of(race, setup)
    return for_the_athlete(brief_for(race, setup, distance_m), assessment) if distance_m else None


def _prospect(assessment: Assessment, store: Store) -> Prospect | None:
    race = next((race for race in assessment.timeline.still_to_run if race.is_goal_race), None)
    brief = race and stored_brief(race, assessment, store)
    if not (race and brief and (prediction := prediction_for(brief, assessment))):
        return None
    return Prospect(race.day, prediction, brief.setup.main_goal_s)


def _hikes(assessment: Assessment, store: Store, forecasts: Forecasts) -> Iterator[tuple[date, HikePlan]]:
    history = assessment.history
    near = Days(history.today, history.today + CARD_FROM)
    walking_days = {event.day for event in assessment.timeline.events if event.sport in WALKS and event.day in near}
    for day in sorted(walking_days):
        if hike := store.hike(day):
            yield day, hike_in_its_weather(HikePlan(Timetable(hike), history.athlete.units), day, forecasts)


def _long_runs(assessment: Assessment, forecasts: Forecasts) -> Iterator[tuple[date, Conditions]]:
    history = assessment.history
    for workout in assessment.timeline.still_to_run:
        if workout.kind is not Kind.LONG or workout.day > history.today + LONG_RUN_FORECAST_FROM:
            continue
        if weather := weather_at_home(forecasts, history.athlete, workout.day, workout.event.start_time):
            yield workout.day, weather

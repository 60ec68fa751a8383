"""Gathering what the days ahead need: stored set-ups, the year's efforts, daylight and forecasts."""

import json
import logging
from dataclasses import asdict, replace
from datetime import date, datetime, time, timedelta

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.next_step import RACE_NOTE_FROM
from stridewatch.domain.assessment.outlook import Outlook
from stridewatch.domain.assessment.race_brief import (
    CARD_FROM,
    brief_for,
    distance_of,
    for_the_athlete,
    next_race,
    with_history,
)
from stridewatch.domain.core.days import DAY, Days
from stridewatch.domain.errors import InputError
from stridewatch.domain.hike.route import Hike
from stridewatch.domain.hike.timetable import Timetable
from stridewatch.domain.outdoors.course import Course
from stridewatch.domain.outdoors.weather import Conditions
from stridewatch.domain.race.brief import RaceBrief, Setup
from stridewatch.domain.race.strategy import Logged, Strategy, strategy
from stridewatch.domain.training.evidence import YEAR
from stridewatch.domain.training.reconcile.sessions import reconcile
from stridewatch.domain.workout.kind import Kind
from stridewatch.worker.daylight import race_start, with_darkness
from stridewatch.worker.forecasts import conditions
from stridewatch.worker.job import Job

LONG_RUN_DAYS_AHEAD = 3
USUAL_START, USUAL_LENGTH = time(8), timedelta(hours=3)

log = logging.getLogger(__name__)


def setup_of(job: Job, day: date) -> Setup:
    return job.store.state(f"race:{day}", Setup) or Setup()


def outlook(job: Job, assessment: Assessment, now: datetime) -> Outlook:
    line, today = assessment.timeline, assessment.history.today
    strategies: dict[date, Strategy] = {}
    goals: dict[date, int] = {}
    for race in (one for one in line.planned(Days(today - 14 * DAY, today + RACE_NOTE_FROM)) if one.is_goal_race):
        if not (distance_m := distance_of(race, setup := setup_of(job, race.day))):
            continue
        brief = for_the_athlete(brief_for(race, setup, distance_m), assessment)
        goals |= {race.day: asked[len(asked) > 1]} if (asked := brief.setup.goals_s) else {}
        if race in line.still_to_run:
            strategies[race.day] = strategy_for(job, brief, assessment, now)
    hikes = {e.day for e in line.events if e.sport in ("Hike", "Walk") and e.day in Days(today, today + CARD_FROM)}
    timetables = {
        day: _timetable(job, hike, day, now) for day in hikes if (hike := job.store.state(f"hike:{day}", Hike))
    }
    soon = [w for w in line.still_to_run if w.day <= today + LONG_RUN_DAYS_AHEAD * DAY and w.kind is Kind.LONG]
    long_runs = {w.day: found for w in soon if (found := weather_at_home(job, w.day, w.event.start_time, now))}
    return Outlook(strategies, goals, timetables, long_runs)


def next_brief(job: Job, assessment: Assessment, day: date | None = None, course: Course | None = None) -> RaceBrief:
    """Of the next race on the calendar, or of that day's."""
    setup = setup_of(job, (race := next_race(assessment, day)).day)
    if not (distance_m := distance_of(race, setup) or (course.distance_m if course else None)):
        raise InputError("The next race has no distance. Add it on the calendar, or give --distance.")
    return brief_for(race, setup, distance_m)


def strategy_for(job: Job, brief: RaceBrief, assessment: Assessment, now: datetime, keep: bool = True) -> Strategy:
    """With `keep`, it goes on record as the strategy for that race."""
    today = assessment.history.today
    year = reconcile(job.store.pulled.efforts(Days(today - YEAR, today), since=today - 91 * DAY), job.store.overrides())
    plan = strategy(brief := with_history(brief, assessment, year.sessions))
    if brief.day is None or brief.day - today > CARD_FROM + DAY:
        return with_darkness(plan)
    if brief.weather is None and (place := brief.setup.place):
        length = timedelta(seconds=plan.finish_s or 0.4 * brief.distance_m)
        plan = strategy(replace(brief, weather=conditions(job, place, race_start(brief), length, now)))
    if keep:
        _record(job, brief.day, plan.logged)
    return with_darkness(plan)


def weather_at_home(job: Job, day: date, start: time | None, now: datetime) -> Conditions | None:
    if (place := job.settings.athlete.place) is None:
        return None
    return conditions(job, place, datetime.combine(day, start or USUAL_START, job.athlete.zone), USUAL_LENGTH, now)


def _record(job: Job, day: date, logged: Logged) -> None:
    if job.store.state(f"strategy:{day}", Logged) != logged:
        job.store.save_state(f"strategy:{day}", logged)
        log.info("strategy %s", json.dumps({"athlete": job.athlete.id, "day": str(day), **asdict(logged)}))


def _timetable(job: Job, hike: Hike, day: date, now: datetime) -> tuple[Timetable, Conditions | None]:
    start, length = datetime.combine(day, hike.start, job.athlete.zone), timedelta(minutes=Timetable(hike).total_min)
    found = conditions(job, hike.place, start, length, now) if hike.place else None
    return Timetable(replace(hike, temp_c=found.temp_c) if found else hike), found

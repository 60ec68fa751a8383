"""The next race, and the athlete's history, from the store."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date, datetime

from stridewatch.domain.assessment.race_brief import for_the_athlete
from stridewatch.domain.core.units import Units
from stridewatch.domain.errors import InputError
from stridewatch.domain.outdoors.course import Course
from stridewatch.domain.race.brief import RaceBrief, Setup
from stridewatch.domain.race.strategy import Strategy, strategy
from stridewatch.domain.training.athlete import Level
from stridewatch.worker.commands.opening import stored_if_any
from stridewatch.worker.cycle import wall_clock
from stridewatch.worker.daylight import with_darkness
from stridewatch.worker.load_settings import load_settings
from stridewatch.worker.outlook import next_brief, strategy_for
from stridewatch.worker.stored import assessment_at, evidence_at


def stored_strategy(
    named: RaceBrief | None,
    day: date | None,
    as_given: Callable[[RaceBrief], RaceBrief],
    course: Course | None,
    now: datetime | None,
) -> Strategy:
    settings, now = load_settings(), now or wall_clock()
    with stored_if_any(settings) as job:
        if job is None:
            if not (brief := named or (RaceBrief(course.distance_m, Setup(), day=day) if course else None)):
                raise InputError("Give --distance, or run `stridewatch sync` so that your next race is known.")
            chosen = settings.athlete
            return with_darkness(
                strategy(
                    as_given(replace(brief, units=chosen.units or Units.KM, level=chosen.level or Level.INTERMEDIATE))
                )
            )
        assessment = assessment_at(job, now, evidence_at(job, now))
        brief = for_the_athlete(named or next_brief(job, assessment, day, course), assessment)
        return strategy_for(job, as_given(brief), assessment, now, keep=False)

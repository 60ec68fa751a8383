"""The athlete's starter programmes, with what was recorded for them and the weather of the next commute."""

from dataclasses import replace
from datetime import date, datetime

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.memory.memo import Memory
from stridewatch.domain.programme.enrolment import Enrolments
from stridewatch.domain.programme.journey import Commute, next_legs
from stridewatch.domain.programme.learner import Learner
from stridewatch.domain.training.athlete import Athlete
from stridewatch.providers.programmes.catalogue import programme
from stridewatch.providers.weather.sun import is_dark
from stridewatch.worker.sync.forecasts import Forecasts


def learners(enrolments: Enrolments, athlete: Athlete, memory: Memory, today: date) -> list[Learner]:
    return [Learner(programme(one.programme), one, athlete, memory, today) for one in enrolments.latest]


def with_programmes(assessment: Assessment, enrolments: Enrolments, forecasts: Forecasts, now: datetime) -> Assessment:
    """Adds the learners to the outlook, and to the memory the attempts that recordings show."""
    history = assessment.history
    following = learners(enrolments, history.athlete, assessment.memory, history.today)
    recorded = [memo for learner in following for memo in learner.recorded(history.sessions, now)]
    assessment = assessment.remembering(recorded)
    following = [learner.as_assessed(assessment.memory, assessment.health, history) for learner in following]

    commutes = {}
    for learner in following:
        if commute := _next_commute(learner, forecasts, now):
            commutes[learner.programme.name] = commute
    return replace(assessment, outlook=replace(assessment.outlook, learners=following, commutes=commutes))


def _next_commute(learner: Learner, forecasts: Forecasts, now: datetime) -> Commute | None:
    home = forecasts.home
    legs = next_legs(learner, now)
    if home is None or legs is None:
        return None
    starts, length = legs
    conditions = (forecasts.conditions(home, start, length) for start in starts)
    in_the_dark = any(is_dark(home, start) or is_dark(home, start + length) for start in starts)
    return Commute(starts[0].date(), tuple(found for found in conditions if found), in_the_dark)

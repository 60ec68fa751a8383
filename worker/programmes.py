"""The athlete's starter programmes, with what was recorded for them and the weather of the next commute."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime

from stridewatch.domain.assessment import Assessment
from stridewatch.domain.memory.memo import Memo, Memory
from stridewatch.domain.programme.journey import Commute, next_legs
from stridewatch.domain.programme.learner import Learner
from stridewatch.providers.programmes import programme
from stridewatch.worker.forecasts import conditions
from stridewatch.worker.job import Job


def learners(job: Job, memory: Memory, today: date) -> list[Learner]:
    return [Learner(programme(one.programme), one, job.athlete, memory, today) for one in job.store.enrolments().latest]


def with_programmes(job: Job, assessment: Assessment, now: datetime) -> tuple[Assessment, Sequence[Memo]]:
    """With the attempts that recordings show, which are yet to be stored."""
    known = learners(job, assessment.memory, assessment.history.today)
    recorded = [memo for learner in known for memo in learner.recorded(assessment.history.sessions, now)]
    known = [replace(learner, memory=assessment.memory + recorded, health=assessment.health) for learner in known]
    commutes = {one.programme.name: found for one in known if (found := _next_commute(job, one, now))}
    return replace(assessment, outlook=replace(assessment.outlook, learners=known, commutes=commutes)), recorded


def _next_commute(job: Job, learner: Learner, now: datetime) -> Commute | None:
    if (place := job.settings.athlete.place) is None or (legs := next_legs(learner, now)) is None:
        return None
    from stridewatch.providers.sun import is_dark

    starts, length = legs
    forecasts = (conditions(job, place, start, length, now) for start in starts)
    in_the_dark = any(is_dark(place, moment) for start in starts for moment in (start, start + length))
    return Commute(starts[0].date(), tuple(filter(None, forecasts)), in_the_dark)

"""The athlete's starter programmes, with what was recorded for them and the weather of the next commute."""

from dataclasses import replace
from datetime import date, datetime

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.memory.memo import Memo, Memory
from stridewatch.domain.notes.programme_replies import in_a_programme
from stridewatch.domain.notes.replies import Reply
from stridewatch.domain.programme.journey import Commute, next_legs
from stridewatch.domain.programme.learner import Learner
from stridewatch.providers.programmes.catalogue import programme
from stridewatch.worker.forecasts import conditions
from stridewatch.worker.job import Job


def learners(job: Job, memory: Memory, today: date) -> list[Learner]:
    return [Learner(programme(one.programme), one, job.athlete, memory, today) for one in job.store.enrolments().latest]


def with_programmes(job: Job, assessment: Assessment, now: datetime) -> Assessment:
    """Its memory gains the attempts that recordings show."""
    known = learners(job, assessment.memory, assessment.history.today)
    recorded = [memo for learner in known for memo in learner.recorded(assessment.history.sessions, now)]
    memory = assessment.memory + recorded
    known = [replace(learner, memory=memory, health=assessment.health) for learner in known]
    commutes = {one.programme.name: found for one in known if (found := _next_commute(job, one, now))}
    return replace(assessment, memory=memory, outlook=replace(assessment.outlook, learners=known, commutes=commutes))


def act_on_reply(job: Job, memo: Memo, reply: Reply, memory: Memory, dry_run: bool) -> list[Memo]:
    understood = in_a_programme(memo, reply, learners(job, memory, job.athlete.day_at(memo.recorded_at)))
    if understood.enrolment and not dry_run:
        job.store.save_enrolment(understood.enrolment)
    return list(understood.memos)


def _next_commute(job: Job, learner: Learner, now: datetime) -> Commute | None:
    if (place := job.settings.athlete.place) is None or (legs := next_legs(learner, now)) is None:
        return None
    from stridewatch.providers.weather.sun import is_dark

    starts, length = legs
    forecasts = (conditions(job, place, start, length, now) for start in starts)
    in_the_dark = any(is_dark(place, moment) for start in starts for moment in (start, start + length))
    return Commute(starts[0].date(), tuple(filter(None, forecasts)), in_the_dark)

"""All that someone needs to know before they talk the athlete's training over, from the store alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.learning.recollection import Recollection, recollection
from stridewatch.domain.proposals.proposal import Proposal
from stridewatch.worker.accounts.lookup import stored_person
from stridewatch.worker.runtime import Runtime
from stridewatch.worker.sync.assessing import assess_stored
from stridewatch.worker.usecases.proposals import still_applicable
from stridewatch.worker.usecases.today import Today, today


@dataclass(frozen=True, slots=True)
class Briefing:
    today: Today
    open_proposals: Sequence[Proposal]  # the newest first
    recollection: Recollection


def briefing(runtime: Runtime, athlete_id: str | None, now: datetime) -> Briefing:
    day = today(runtime, athlete_id, now)
    assessment = day.assessment
    proposals = stored_person(runtime, athlete_id).store.proposals.current(since=assessment.history.this_week)
    still_open = still_applicable(reversed(proposals), assessment)
    return Briefing(day, still_open, recollection(assessment.memory, proposals, assessment.history.today))


def assessment_of(runtime: Runtime, athlete_id: str | None, now: datetime) -> Assessment:
    person = stored_person(runtime, athlete_id)
    return assess_stored(person.store, person.athlete, now)

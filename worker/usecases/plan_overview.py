"""The plan as it stands, with the options that wait for an answer, from the store alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.diary import Diary, diary
from stridewatch.domain.core.days import DAY, WEEK, Days
from stridewatch.domain.proposals.audit import Audit, audit
from stridewatch.domain.proposals.comparison import without_rivals
from stridewatch.domain.proposals.proposal import PUSH, Proposal
from stridewatch.worker.accounts.lookup import stored_person
from stridewatch.worker.runtime import Runtime
from stridewatch.worker.sync.assessing import assess_stored, foresight
from stridewatch.worker.usecases.proposals import proposal_in, still_applicable

SHOWN_BEHIND = 4 * WEEK
MOST_TO_UNDO = 3


@dataclass(frozen=True, slots=True)
class Options:
    """Each list has its newest first."""

    repairs: Sequence[Proposal] = ()
    new_plans: Sequence[Proposal] = ()
    applied: Sequence[Proposal] = ()  # and not yet over


@dataclass(frozen=True, slots=True)
class PlanOverview:
    assessment: Assessment
    diary: Diary
    options: Options


@dataclass(frozen=True, slots=True)
class Preview:
    proposal: Proposal
    assessment: Assessment
    audit: Audit | None  # None: it can no longer be applied


def plan_overview(runtime: Runtime, athlete_id: str | None, now: datetime) -> PlanOverview:
    person = stored_person(runtime, athlete_id)
    assessment = assess_stored(person.store, person.athlete, now)
    line, history = assessment.timeline, assessment.history
    last_week = max(history.this_week + WEEK, line.weeks[-1].start or history.this_week)
    days = Days(history.this_week - SHOWN_BEHIND, last_week + WEEK - DAY)
    events = [event for event in line.events if event.days.overlaps(days)]
    return PlanOverview(
        assessment, diary(days, events, history, line, with_hidden=True), options_for(runtime, assessment)
    )


def options_for(runtime: Runtime, assessment: Assessment) -> Options:
    history = assessment.history
    if not history.athlete.sees_findings:
        return Options()
    proposals = stored_person(runtime, history.athlete.id).store.proposals.current(since=history.today)
    proposals = sorted(proposals, key=lambda proposal: (proposal.history[-1].at, not proposal.covers))[::-1]
    waiting = still_applicable(proposals, assessment)
    return Options(
        repairs=without_rivals([proposal for proposal in waiting if proposal.subject != PUSH]),
        new_plans=[proposal for proposal in waiting if proposal.subject == PUSH],
        applied=[proposal for proposal in proposals if proposal.was_approved][:MOST_TO_UNDO],
    )


def preview_of(runtime: Runtime, athlete_id: str | None, proposal_id: str, now: datetime) -> Preview:
    person = stored_person(runtime, athlete_id)
    proposal = proposal_in(person.store, proposal_id)
    foresee = foresight(person.store, person.athlete, now)
    before = foresee(())
    audited = audit(proposal.changes, before, foresee) if still_applicable([proposal], before) else None
    return Preview(proposal, before, audited)

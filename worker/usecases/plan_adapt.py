"""Re-planning the coming weeks because the athlete asks."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from stridewatch.domain.assessment.next_step import next_step, worth_saying
from stridewatch.domain.proposals.offers import Offers
from stridewatch.domain.proposals.proposal import Proposal
from stridewatch.providers.errors import Unavailable
from stridewatch.worker.accounts.lookup import stored_person
from stridewatch.worker.cycle import run_cycle
from stridewatch.worker.runtime import Runtime, clock_at
from stridewatch.worker.sync.applying import put_forward


@dataclass(frozen=True, slots=True)
class Adapted:
    proposal: Proposal | None
    reasons: Sequence[str]
    next_step: str


def adapt_plan(runtime: Runtime, athlete_id: str | None, now: datetime | None = None) -> Adapted:
    """It looks at the calendar afresh, and writes nothing to it."""
    clock = clock_at(now)
    outcome = run_cycle(runtime, clock, dry_run=True, athlete_id=athlete_id)
    assessment = outcome.assessment
    if assessment is None or not assessment.evidence.calendar_is_current:
        why = " ".join(outcome.problems) or "A cycle is running."
        raise Unavailable(f"The calendar could not be read, so nothing was re-planned. {why}")
    person = stored_person(runtime, athlete_id)
    with person.store.between_cycles():
        proposals = person.store.proposals
        proposal = Offers(assessment, proposals.current(since=assessment.history.this_week)).on_demand()
        if proposal:
            proposal = put_forward(proposals, proposal, person.athlete.on_own_clock(clock()))
    warnings = worth_saying(assessment.verdict.warnings, assessment.history.today)
    reasons = [*outcome.problems, *(warning.detail for warning in warnings)]
    return Adapted(proposal, reasons, next_step(assessment, in_private=True))

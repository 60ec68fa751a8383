"""Auditing and storing the changes that an assistant suggests. Nothing here writes to the calendar."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.core.wording import plain
from stridewatch.domain.errors import InputError
from stridewatch.domain.plan.build.builder import Built
from stridewatch.domain.proposals.audit import Audit, alternative_to, audit
from stridewatch.domain.proposals.boundary import within_the_boundary
from stridewatch.domain.proposals.offers import Offers
from stridewatch.domain.proposals.proposal import ASSISTANT, Alteration, Proposal, ProposalState
from stridewatch.domain.proposals.push import in_place_of_the_plan
from stridewatch.domain.proposals.requests import Request, requested, spelt_out, undone
from stridewatch.worker.accounts.lookup import stored_person
from stridewatch.worker.runtime import Runtime
from stridewatch.worker.sync.applying import put_forward
from stridewatch.worker.sync.assessing import foresight
from stridewatch.worker.usecases.proposals import proposal_in

LONGEST_REASON = 300  # characters


@dataclass(frozen=True, slots=True)
class Suggestion:
    audit: Audit
    proposal: Proposal | None  # None: there is nothing to change, or it crosses a health boundary
    alternative: "Suggestion | None" = None


@dataclass(frozen=True, slots=True)
class UpForConsent:
    proposal: Proposal
    audit: Audit | None  # None: it has been done already
    undoing: bool

    @property
    def needs_an_answer(self) -> bool:
        return self.audit is not None


def suggest_changes(
    runtime: Runtime, athlete_id: str | None, reason: str, requests: Sequence[Request], now: datetime
) -> Suggestion:
    return _suggest(runtime, athlete_id, reason, lambda before: requested(requests, before.timeline), now)


def suggest_adaptation(runtime: Runtime, athlete_id: str | None, reason: str, now: datetime) -> Suggestion:
    stored = stored_person(runtime, athlete_id).store.proposals

    def adapted(before: Assessment) -> Sequence[Alteration]:
        proposal = Offers(before, stored.current(since=before.history.this_week)).on_demand()
        return within_the_boundary(proposal.changes, before) if proposal else ()

    return _suggest(runtime, athlete_id, reason, adapted, now, may_differ=False)


def suggest_plan(runtime: Runtime, athlete_id: str | None, reason: str, built: Built, now: datetime) -> Suggestion:
    def pushed(before: Assessment) -> Sequence[Alteration]:
        return in_place_of_the_plan(built, before.timeline)

    return _suggest(runtime, athlete_id, reason, pushed, now, may_differ=False)


def up_for_consent(
    runtime: Runtime, athlete_id: str | None, proposal_id: str, now: datetime, undoing: bool = False
) -> UpForConsent:
    """Audits a stored proposal, or its undoing, as things stand now. What may not be done is refused before anyone is asked."""
    person = stored_person(runtime, athlete_id)
    proposal = proposal_in(person.store, proposal_id)
    if (proposal.state is ProposalState.UNDONE) if undoing else proposal.was_approved:
        return UpForConsent(proposal, audit=None, undoing=undoing)
    if undoing and not proposal.was_approved:
        raise InputError(f"Proposal {proposal.id} is {proposal.state}, so there is nothing to undo.")
    if not undoing and (proposal.state is ProposalState.STALE or proposal.first_day < person.athlete.day_at(now)):
        raise InputError(f"Proposal {proposal.id} is out of date. Nothing was changed; propose it anew.")

    foresee = foresight(person.store, person.athlete, now)
    before = foresee(())
    audited = audit(undone(proposal, before.history.today) if undoing else proposal.changes, before, foresee)
    is_for_health = proposal.subject.startswith("health:") and not undoing  # it only takes running away
    if audited.crossings and not is_for_health:
        raise InputError(f"That crosses a health boundary, so nothing was changed. {' '.join(audited.crossings)}")
    return UpForConsent(proposal, audited, undoing)


def _suggest(
    runtime: Runtime,
    athlete_id: str | None,
    reason: str,
    changes_for: Callable[[Assessment], Sequence[Alteration]],
    now: datetime,
    may_differ: bool = True,
) -> Suggestion:
    """With `may_differ`, changes that fail the audit come with a sounder alternative."""
    person = stored_person(runtime, athlete_id)
    foresee = foresight(person.store, person.athlete, now)
    before = foresee(())

    def stored(audited: Audit, why: str) -> Suggestion:
        audited = replace(audited, changes=[spelt_out(change) for change in audited.changes])
        if audited.crossings or not audited.changes:
            return Suggestion(audited, None)
        proposal = replace(Proposal.of(ASSISTANT, audited.changes), reason=plain(why, LONGEST_REASON))
        with person.store.between_cycles():
            return Suggestion(audited, put_forward(person.store.proposals, proposal, person.athlete.on_own_clock(now)))

    asked = audit(changes_for(before), before, foresee)
    other = alternative_to(asked, foresee) if may_differ else None
    alternative = stored(other, f"A safer step than was asked for. The wish was: {reason}") if other else None
    return replace(stored(asked, reason), alternative=alternative)

"""Deciding on changes to the athlete's workouts."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.core.finding import Severity
from stridewatch.domain.core.wording import plain
from stridewatch.domain.errors import InputError, StaleProposal
from stridewatch.domain.notes.replies import acceptances
from stridewatch.domain.proposals.proposal import Proposal
from stridewatch.storage.store import Store
from stridewatch.worker.accounts.lookup import stored_person
from stridewatch.worker.accounts.parts import applier_for
from stridewatch.worker.accounts.person import Person
from stridewatch.worker.runtime import Runtime, wall_clock
from stridewatch.worker.sync.applying import reject, trouble_with
from stridewatch.worker.sync.assessing import assess_stored, update_checkpoint


@dataclass(frozen=True, slots=True)
class Decided:
    proposal: Proposal

    @property
    def trouble(self) -> str | None:
        """This says what went wrong on the calendar, if anything did."""
        return trouble_with(self.proposal)


def list_proposals(runtime: Runtime, athlete_id: str | None) -> list[Proposal]:
    return stored_person(runtime, athlete_id).store.proposals.all()


def still_applicable(proposals: Iterable[Proposal], assessment: Assessment) -> list[Proposal]:
    events = {event.id: event for event in assessment.timeline.events}
    return [proposal for proposal in proposals if proposal.can_be_applied(events, assessment.history.today)]


def approve_proposal(
    runtime: Runtime,
    athlete_id: str | None,
    proposal_id: str,
    authority: str,
    now: datetime | None = None,
    seen: int | None = None,
) -> Decided:
    """`authority` says, for the record, how the athlete gave their consent."""
    with _held(runtime, athlete_id, proposal_id, seen) as (person, proposal):
        return Decided(applier_for(runtime, person, _on_their_clock(person, now)).approve(proposal, authority))


def reject_proposal(
    runtime: Runtime, athlete_id: str | None, proposal_id: str, now: datetime | None = None, seen: int | None = None
) -> Decided:
    with _held(runtime, athlete_id, proposal_id, seen) as (person, proposal):
        return Decided(reject(person.store.proposals, proposal, _on_their_clock(person, now)))


def undo_proposal(
    runtime: Runtime, athlete_id: str | None, proposal_id: str, now: datetime | None = None, seen: int | None = None
) -> Decided:
    with _held(runtime, athlete_id, proposal_id, seen) as (person, proposal):
        return Decided(applier_for(runtime, person, _on_their_clock(person, now)).undo(proposal))


def let_warnings_stand(
    runtime: Runtime, athlete_id: str | None, subjects: Collection[str], up_to: Severity, source: str, now: datetime
) -> None:
    """It does what the reply "ok" does. `up_to` is the severity that the athlete was shown."""
    person = stored_person(runtime, athlete_id)
    athlete, store = person.athlete, person.store
    now = athlete.on_own_clock(now)
    with store.between_cycles():
        if memos := acceptances(assess_stored(store, athlete, now).verdict.warnings, subjects, up_to, source, now):
            store.memos.add(memos)
            update_checkpoint(store, athlete, now)


@contextmanager
def _held(
    runtime: Runtime, athlete_id: str | None, proposal_id: str, seen: int | None
) -> Iterator[tuple[Person, Proposal]]:
    """The proposal is read under the lock, since a cycle may be changing it. `seen` is its edition on a page."""
    person = stored_person(runtime, athlete_id)
    with person.store.between_cycles():
        proposal = proposal_in(person.store, proposal_id)
        if seen not in (None, proposal.edition):
            raise StaleProposal("That page was out of date, so nothing was changed. This is how things stand now.")
        yield person, proposal


def proposal_in(store: Store, proposal_id: str) -> Proposal:
    proposal = store.proposals.by_id(proposal_id.strip().upper())
    if proposal is None:
        raise InputError(f"There is no proposal {plain(proposal_id)}. `stridewatch proposals` lists them.")
    return proposal


def _on_their_clock(person: Person, now: datetime | None) -> datetime:
    return person.athlete.on_own_clock(now or wall_clock())

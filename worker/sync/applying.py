"""Carrying out a proposal, or taking it back. Every step can be repeated, so one that is cut short can be resumed."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime

from stridewatch.domain.core.days import Days
from stridewatch.domain.errors import InputError, StaleProposal
from stridewatch.domain.proposals.boundary import crossings
from stridewatch.domain.proposals.proposal import ASSISTANT, Alteration, Proposal, ProposalState
from stridewatch.domain.training.athlete import Athlete
from stridewatch.domain.training.event import Event
from stridewatch.domain.workout.draft import Draft
from stridewatch.providers.errors import OutcomeUnknown, ProviderError, Refused, Unavailable
from stridewatch.providers.http import Pause
from stridewatch.storage.proposals import Proposals
from stridewatch.storage.store import Store
from stridewatch.worker.sync.assessing import assess_stored
from stridewatch.worker.sync.protocols import WorkoutWriter
from stridewatch.worker.sync.rate_limits import must_wait, remember_rate_limit
from stridewatch.worker.sync.read_back import keep_what_was_seen, read_back


def put_forward(proposals: Proposals, proposal: Proposal, now: datetime) -> Proposal:
    """The same changes, asked for twice or offered by a note already, are one proposal."""
    known = proposals.by_id(proposal.id)
    if known and known.is_open:
        return known
    proposal = replace(proposal, history=known.history if known else ()).then(ProposalState.PROPOSED, now)
    proposals.save([proposal])
    return proposal


def reject(proposals: Proposals, proposal: Proposal, now: datetime) -> Proposal:
    if proposal.was_approved:
        raise InputError(
            f"Proposal {proposal.id} was approved. `stridewatch proposals undo {proposal.id}` takes it back."
        )
    rejected = proposal.then(ProposalState.REJECTED, now)
    proposals.save([rejected])
    return rejected


def trouble_with(proposal: Proposal) -> str | None:
    remark = proposal.history[-1].remark
    if proposal.is_unfinished:
        return f"Proposal {proposal.id} is only partly done: {remark} The next cycle finishes it."
    if proposal.state is ProposalState.FAILED:
        return f"Proposal {proposal.id} failed and was rolled back: {remark}"
    return None


@dataclass(frozen=True, slots=True)
class Applier:
    writer: WorkoutWriter
    store: Store
    athlete: Athlete
    now: datetime
    pause: Pause

    @property
    def today(self) -> date:
        return self.athlete.day_at(self.now)

    def approve(self, proposal: Proposal, authority: str) -> Proposal:
        """Raises `StaleProposal` only where nothing has been written."""
        if proposal.is_unfinished:
            return _Work(self, proposal).resume()
        if proposal.state is ProposalState.VERIFIED:
            return proposal
        if proposal.state is ProposalState.STALE:
            raise _stale(proposal)
        if why := self._why_stale(proposal):
            raise _stale(_Work(self, proposal).step(ProposalState.STALE, why))
        unwritten = tuple(replace(change, written=None) for change in proposal.changes)
        work = _Work(self, replace(proposal, changes=unwritten))
        work.step(ProposalState.AUTHORIZED, authority)
        return work.resume()

    def undo(self, proposal: Proposal) -> Proposal:
        if proposal.state is ProposalState.UNDONE:
            return proposal
        if not proposal.was_approved:
            raise InputError(f"Proposal {proposal.id} is {proposal.state}, so there is nothing to undo.")
        if proposal.state is ProposalState.VERIFIED:
            self._refuse_if_edited(proposal)
        return _Work(self, proposal).revert(ProposalState.UNDONE, "undo was asked for")

    def resume_unfinished(self) -> list[str]:
        """Finishes those that were cut short. Returns what is wrong with any that still are, or that failed."""
        unfinished = [proposal for proposal in self.store.proposals.open() if proposal.is_unfinished]
        if not unfinished or must_wait(self.store, self.now):
            return []
        troubles = (trouble_with(_Work(self, proposal).resume()) for proposal in unfinished)
        return [trouble for trouble in troubles if trouble]

    def look(self, change: Alteration) -> Event | None:
        if change.event_id:
            return self.writer.event(change.event_id)
        on_its_day = self.writer.events(Days(change.after.day, change.after.day)).items
        return next((event for event in on_its_day if event.external_id == change.after.external_id), None)

    def read_back(self, change: Alteration, is_right: Callable[[Event | None], bool]) -> Event | None:
        event = read_back(lambda: self.look(change), is_right, self.pause)
        keep_what_was_seen(self.store.pulled, event, change.event_id)
        return event

    def _why_stale(self, proposal: Proposal) -> str | None:
        if proposal.first_day < self.today:
            return "one of its days has passed"
        if proposal.subject == ASSISTANT and crossings(
            proposal.changes, assess_stored(self.store, self.athlete, self.now)
        ):
            return "a health concern has come up that rules it out"
        listed = self.writer.events(Days(proposal.first_day, proposal.last_day)).items
        by_external_id = {event.external_id: event for event in listed}
        for change in proposal.changes:
            event = self.look(change) if change.before else by_external_id.get(change.after.external_id)
            if not change.is_as_proposed(event):
                return f"the workout of {(change.before or change.after).day} has changed since"
        return None

    def _refuse_if_edited(self, proposal: Proposal) -> None:
        for change in proposal.changes:
            event = self.look(change)
            if not (change.is_ours_to_revert(event) or change.is_as_proposed(event)):
                raise InputError(
                    f"The workout of {change.after.day} has been changed since, and undoing would lose that. Nothing "
                    "was changed; `stridewatch proposals --json` has the earlier figures."
                )


@dataclass(slots=True)
class _Work:
    """One proposal on its way forward or back. Each step is committed before the next request."""

    applier: Applier
    proposal: Proposal

    def step(self, state: ProposalState, remark: str = "") -> Proposal:
        proposal = self.proposal
        is_a_repeat = proposal.is_unfinished and proposal.state is state and proposal.history[-1].remark == remark
        self._commit(proposal if is_a_repeat else proposal.then(state, self.applier.now, remark))
        return self.proposal

    def resume(self) -> Proposal:
        if self.proposal.reverting_to:
            return self.revert(self.proposal.reverting_to, self.proposal.reverting_why)
        try:
            for index, change in enumerate(self.proposal.changes):
                if not change.written:
                    self._forward(index, change)
        except Refused as error:
            return self.revert(ProposalState.FAILED, str(error))
        except ProviderError as error:
            return self._interrupted(error)
        self.step(ProposalState.EXECUTED)
        return self.step(ProposalState.VERIFIED)

    def revert(self, ending: ProposalState, why: str) -> Proposal:
        self.proposal = replace(self.proposal, reverting_to=ending, reverting_why=why)
        if self.proposal.is_unfinished:
            self._commit(self.proposal)
        else:
            self.step(ProposalState.AUTHORIZED, why)
        try:
            for change in reversed(self.proposal.changes):
                self._backward(change)
        except ProviderError as error:
            return self._interrupted(error)
        # The entries that it added are gone, and their ids with them.
        changes = tuple(change if change.before else replace(change, event_id=None) for change in self.proposal.changes)
        self.proposal = replace(self.proposal, changes=changes, reverting_to=None, reverting_why="")
        return self.step(ending, why)

    def _forward(self, index: int, change: Alteration) -> None:
        day = change.after.day
        event, answer = self.applier.look(change), None
        if change.is_as_proposed(event):
            change, answer = self._write(index, change)
            event = self.applier.read_back(
                change, lambda seen: change.after.is_shown_by(seen) and not change.is_as_proposed(seen)
            )
            if change.is_as_proposed(event):
                raise Unavailable(f"The change of {day} did not arrive.")
        elif not change.after.is_shown_by(event):
            raise Refused(f"The workout of {day} was changed by someone else meanwhile.")
        if event is None:
            raise Refused(f"The workout of {day} is no longer on the calendar.")

        written = self.proposal.with_change(index, replace(change, event_id=event.id, written=Draft.of(event)))
        if change.after.is_shown_by(event):
            self._commit(written)
            return
        # It is committed with the decision to roll back, so that a garbled write never passes for a finished one.
        why = f"The workout of {day} came back altered."
        if not change.is_garbled_as(event, answer):
            # What we wrote is no longer there, so the rollback leaves this entry alone.
            why = f"The workout of {day} was changed by someone else meanwhile, and stays as they left it."
            written = self.proposal.with_change(index, replace(change, event_id=event.id, written=change.after))
        self._commit(replace(written, reverting_to=ProposalState.FAILED, reverting_why=why))
        raise Refused(why)

    def _write(self, index: int, change: Alteration) -> tuple[Alteration, Event | None]:
        """Returns the change, with the id of an entry that it has added, and the provider's answer if one came."""
        if change.after.day < self.applier.today:
            raise Refused(f"{change.after.day} passed before its workout could be changed.")
        answer = None
        with suppress(OutcomeUnknown):  # the read-back decides
            if change.event_id and change.before:
                answer = self.applier.writer.update_workout(change.event_id, change.after, present=change.before)
            else:
                answer = self.applier.writer.create_workout(change.after)
                change = replace(change, event_id=answer.id)
                self._commit(self.proposal.with_change(index, change))
        return change, answer

    def _backward(self, change: Alteration) -> None:
        event = self.applier.look(change)
        if event is None or change.is_as_proposed(event) or not change.is_ours_to_revert(event):
            return
        with suppress(OutcomeUnknown):  # the read-back decides
            if change.before:
                self.applier.writer.update_workout(event.id, change.before, present=Draft.of(event))
            else:
                self.applier.writer.delete_event(event.id)

        def is_back(seen: Event | None) -> bool:
            return change.before.is_shown_by(seen) if change.before else seen is None

        if not is_back(self.applier.read_back(replace(change, event_id=event.id), is_back)):
            raise Unavailable(f"The workout of {change.after.day} could not be put back.")

    def _commit(self, proposal: Proposal) -> None:
        self.proposal = proposal
        self.applier.store.proposals.save([proposal])

    def _interrupted(self, error: ProviderError) -> Proposal:
        remember_rate_limit(self.applier.store, error, self.applier.now)
        return self.step(ProposalState.AUTHORIZED, str(error))


def _stale(proposal: Proposal) -> StaleProposal:
    return StaleProposal(
        f"Proposal {proposal.id} is stale: {proposal.history[-1].remark}. Nothing was changed. "
        "Run `stridewatch sync`, and `stridewatch proposals` lists any new one."
    )

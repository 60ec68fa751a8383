"""Carrying out a proposal, or taking it back. Every step can be repeated, so one that is cut short can be resumed."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime

from stridewatch.domain.core.days import Days
from stridewatch.domain.errors import InputError
from stridewatch.domain.proposals.proposal import Alteration, Proposal, ProposalState
from stridewatch.domain.training.event import Event
from stridewatch.domain.workout.draft import Draft
from stridewatch.providers.errors import OutcomeUnknown, ProviderError, Refused, Unavailable
from stridewatch.worker.job import Job
from stridewatch.worker.publish import READ_BACK_PAUSES_S

State = ProposalState


def approve(job: Job, proposal: Proposal, now: datetime, authority: str) -> Proposal:
    run = _Run(job, proposal, now)
    if proposal.is_unfinished:
        return run.resume()
    if proposal.state is State.VERIFIED:
        return proposal
    if proposal.state is State.STALE:
        raise _stale(proposal)
    if why := run.why_stale():
        run.step(State.STALE, why)
        raise _stale(run.proposal)
    run.proposal = replace(proposal, changes=tuple(replace(change, written=None) for change in proposal.changes))
    run.step(State.AUTHORIZED, authority)
    return run.resume()


def reject(job: Job, proposal: Proposal, now: datetime) -> Proposal:
    if proposal.is_unfinished or proposal.state is State.VERIFIED:
        raise InputError(
            f"Proposal {proposal.id} was approved. `stridewatch proposals undo {proposal.id}` takes it back."
        )
    return _Run(job, proposal, now).step(State.REJECTED)


def undo(job: Job, proposal: Proposal, now: datetime) -> Proposal:
    run = _Run(job, proposal, now)
    if proposal.state is State.UNDONE:
        return proposal
    if not (proposal.is_unfinished or proposal.state is State.VERIFIED):
        raise InputError(f"Proposal {proposal.id} is {proposal.state}, so there is nothing to undo.")
    for change in proposal.changes if proposal.state is State.VERIFIED else ():
        event = run.look(change)
        if not (change.is_ours_to_revert(event) or change.is_as_proposed(event)):
            raise InputError(
                f"The workout of {change.after.day} has been changed since, and undoing would lose that. Nothing was "
                "changed; `stridewatch proposals --json` has the earlier figures."
            )
    return run.revert(State.UNDONE, "undo was asked for")


def resume_proposals(job: Job, now: datetime) -> list[str]:
    """Finishes those that were cut short. Returns what is wrong with any that still are, or that failed."""
    unfinished = [proposal for proposal in job.store.proposals.open() if proposal.is_unfinished]
    if not unfinished or job.must_wait(now):
        return []
    return list(filter(None, (trouble(_Run(job, proposal, now).resume()) for proposal in unfinished)))


def trouble(proposal: Proposal) -> str | None:
    remark = proposal.history[-1].remark
    if proposal.is_unfinished:
        return f"Proposal {proposal.id} is only partly done: {remark} The next cycle finishes it."
    return f"Proposal {proposal.id} failed and was rolled back: {remark}" if proposal.state is State.FAILED else None


def _stale(proposal: Proposal) -> InputError:
    return InputError(
        f"Proposal {proposal.id} is stale: {proposal.history[-1].remark}. Nothing was changed. "
        "Run `stridewatch sync`, and `stridewatch proposals` lists any new one."
    )


@dataclass(slots=True)
class _Run:
    job: Job
    proposal: Proposal
    now: datetime

    def step(self, state: ProposalState, remark: str = "") -> Proposal:
        is_repeat = self.proposal.is_unfinished and (state, remark) == (
            self.proposal.state,
            self.proposal.history[-1].remark,
        )
        self.proposal = self.proposal if is_repeat else self.proposal.then(state, self.now, remark)
        self.job.store.proposals.save([self.proposal])
        return self.proposal

    def why_stale(self) -> str | None:
        if self.proposal.first_day < self.job.athlete.day_at(self.now):
            return "one of its days has passed"
        days = Days(self.proposal.first_day, self.proposal.last_day)
        added = {event.external_id: event for event in self.job.calendar.events(days).items}
        for change in self.proposal.changes:
            if not change.is_as_proposed(self.look(change) if change.before else added.get(change.after.external_id)):
                return f"the workout of {(change.before or change.after).day} has changed since"
        return None

    def resume(self) -> Proposal:
        if self.proposal.reverting_to:
            return self.revert(self.proposal.reverting_to, self.proposal.reverting_why)
        try:
            for index in range(len(self.proposal.changes)):
                self._forward(index)
        except Refused as error:
            return self.revert(State.FAILED, str(error))
        except ProviderError as error:
            return self._interrupted(error)
        self.step(State.EXECUTED)
        return self.step(State.VERIFIED)

    def revert(self, ending: ProposalState, why: str) -> Proposal:
        self.proposal = replace(self.proposal, reverting_to=ending, reverting_why=why)
        if not self.proposal.is_unfinished:
            self.step(State.AUTHORIZED, why)
        self.job.store.proposals.save([self.proposal])
        try:
            for change in reversed(self.proposal.changes):
                self._backward(change)
        except ProviderError as error:
            return self._interrupted(error)
        changes = tuple(change if change.before else replace(change, event_id=None) for change in self.proposal.changes)
        self.proposal = replace(self.proposal, changes=changes, reverting_to=None, reverting_why="")
        return self.step(ending, why)

    def look(self, change: Alteration) -> Event | None:
        if change.event_id:
            return self.job.calendar.event(change.event_id)
        on_its_day = self.job.calendar.events(Days(change.after.day, change.after.day)).items
        return next((event for event in on_its_day if event.external_id == change.after.external_id), None)

    def _forward(self, index: int) -> None:
        change, calendar = self.proposal.changes[index], self.job.calendar
        if change.written:
            return
        event = self.look(change)
        if change.is_as_proposed(event):
            if change.after.day < self.job.athlete.day_at(self.now):
                raise Refused(f"{change.after.day} passed before its workout could be changed.")
            with suppress(OutcomeUnknown):  # the read-back decides
                if change.event_id and change.before:
                    calendar.update_workout(change.event_id, change.after)
                else:
                    change = replace(change, event_id=calendar.create_workout(change.after))
                    self._save(index, change)
            event = self._read_back(
                change, lambda seen: change.after.is_shown_by(seen) and not change.is_as_proposed(seen)
            )
            if change.is_as_proposed(event):
                raise Unavailable(f"The change of {change.after.day} did not arrive.")
        elif not change.after.is_shown_by(event):
            raise Refused(f"The workout of {change.after.day} was changed by someone else meanwhile.")
        if event is None:
            raise Refused(f"The workout of {change.after.day} is no longer on the calendar.")
        if not change.after.is_shown_by(event):
            # Committed with the decision to roll back, so that a garbled write never passes for a finished one.
            why = f"The workout of {change.after.day} came back altered."
            self.proposal = replace(self.proposal, reverting_to=State.FAILED, reverting_why=why)
        self._save(index, replace(change, event_id=event.id, written=Draft.of(event)))
        if self.proposal.reverting_to:
            raise Refused(self.proposal.reverting_why)

    def _backward(self, change: Alteration) -> None:
        event, before = self.look(change), change.before
        if event is None or change.is_as_proposed(event) or not change.is_ours_to_revert(event):
            return
        with suppress(OutcomeUnknown):
            if before:
                self.job.calendar.update_workout(event.id, before)
            else:
                self.job.calendar.delete_event(event.id)
        is_back = before.is_shown_by if before else lambda seen: seen is None
        if not is_back(self._read_back(replace(change, event_id=event.id), is_back)):
            raise Unavailable(f"The workout of {change.after.day} could not be put back.")

    def _read_back(self, change: Alteration, is_right: Callable[[Event | None], bool]) -> Event | None:
        event = self.look(change)
        for pause_s in READ_BACK_PAUSES_S:
            if not is_right(event):
                self.job.runtime.pause(pause_s)
                event = self.look(change)
        self.job.store.pulled.change_events([event] if event else [], [] if event else [change.event_id or ""])
        return event

    def _save(self, index: int, change: Alteration) -> None:
        self.proposal = self.proposal.with_change(index, change)
        self.job.store.proposals.save([self.proposal])

    def _interrupted(self, error: ProviderError) -> Proposal:
        self.job.respect(error, self.now)
        return self.step(State.AUTHORIZED, str(error))

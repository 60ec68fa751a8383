"""Puts a proposal into a note."""

from dataclasses import dataclass

from stridewatch.domain.core.days import Days
from stridewatch.domain.core.wording import count, date_range, paragraphs
from stridewatch.domain.notes.note import Cut
from stridewatch.domain.proposals.proposal import Proposal
from stridewatch.domain.training.means import Means

MOST_IN_FULL = 12  # changes. Of a longer option only the first few are named.
NAMED_IN_A_SUMMARY = 3


@dataclass(frozen=True, slots=True)
class Option:
    proposal: Proposal
    means: Means

    @property
    def text(self) -> str:
        return paragraphs(self._changes, self.proposal.outcome, self._how_to_answer)

    @property
    def cuts(self) -> tuple[Cut, ...]:
        """A reply approves all of it, so it is told in full wherever there is room."""
        if len(self.proposal.changes) <= NAMED_IN_A_SUMMARY:
            return ()
        whole, summary, briefest = self._changes, self._summary(NAMED_IN_A_SUMMARY), self._summary(1)
        if len(summary) < len(whole):
            return (whole, summary), (summary, briefest)
        return ((whole, briefest),)

    @property
    def _changes(self) -> str:
        if len(self.proposal.changes) > MOST_IN_FULL:
            return self._summary(NAMED_IN_A_SUMMARY)
        return f"Option {self.proposal.id}: {self._first(MOST_IN_FULL)}. Nothing was changed."

    @property
    def _how_to_answer(self) -> str:
        proposal_id = self.proposal.id
        how = f"reply: apply {proposal_id}"
        if not self.means.can_reply:
            how = f"use your Plan page, or run: stridewatch proposals approve {proposal_id}"
        if self.proposal.subject.startswith("health:"):
            # The next step of a health note is its advice, and never the upkeep of the calendar.
            return f"To put that on your calendar, {how}"
        return f"Next: to accept it, {how}" + (". To keep the plan: ok" if self.means.can_reply else "")

    def _summary(self, named: int) -> str:
        proposal = self.proposal
        extent = f"{count(len(proposal.changes), 'change')}, {date_range(Days(proposal.first_day, proposal.last_day))}"
        details = self.means.to_see("all of them", "proposals")
        return f"Option {proposal.id}: {extent}. It begins: {self._first(named)}. Nothing was changed. {details}"

    def _first(self, number: int) -> str:
        return "; ".join(change.summary for change in self.proposal.changes[:number])

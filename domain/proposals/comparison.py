"""Lays a proposal out day by day, as the calendar is without it and with it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from stridewatch.domain.proposals.proposal import Alteration, Proposal
from stridewatch.domain.training.event import NOTE, RACES, WORKOUT, Event
from stridewatch.domain.workout.draft import Draft


@dataclass(frozen=True, slots=True)
class ChangedDay:
    day: date
    before: Sequence[Draft]  # none: a day of rest
    after: Sequence[Draft]


def changed_days(changes: Sequence[Alteration], events: Sequence[Event]) -> list[ChangedDay]:
    """A workout that stays on such a day is on both sides."""
    changed = {change.ref for change in changes}
    staying = [Draft.of(event) for event in events if event.category in (WORKOUT, *RACES) and event.id not in changed]
    before = [change.before for change in changes if change.before]
    after = [change.after for change in changes]

    def on(day: date, drafts: Sequence[Draft]) -> list[Draft]:
        return [draft for draft in (*staying, *drafts) if draft.day == day and draft.category != NOTE]

    days = sorted({draft.day for draft in (*before, *after)})
    return [ChangedDay(day, on(day, before), on(day, after)) for day in days]


def without_rivals(proposals: Sequence[Proposal]) -> list[Proposal]:
    """Of several that would change the same workout, only the first is kept."""
    kept: list[Proposal] = []
    taken: set[str] = set()
    for proposal in proposals:
        refs = {change.ref for change in proposal.changes}
        if taken.isdisjoint(refs):
            kept.append(proposal)
            taken |= refs
    return kept

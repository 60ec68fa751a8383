"""A proposal is a set of changes to the calendar, with the states that it has passed through."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass, replace
from datetime import date, datetime
from enum import StrEnum
from hashlib import sha256
from typing import Self

from stridewatch.domain.training.event import Event
from stridewatch.domain.workout.draft import Draft

ID_LENGTH = 6  # hex digits, few enough to type in a reply

# A proposal that no note offers has one of these subjects.
PUSH = "push"  # it puts a whole plan on the calendar
ON_DEMAND = "adapt"  # the athlete asked for it
ASSISTANT = "assistant"


class ProposalState(StrEnum):
    PROPOSED = "proposed"
    AUTHORIZED = "authorized"
    EXECUTED = "executed"
    VERIFIED = "verified"
    FAILED = "failed"
    REJECTED = "rejected"
    STALE = "stale"
    UNDONE = "undone"


@dataclass(frozen=True, slots=True)
class Alteration:
    summary: str
    after: Draft
    before: Draft | None = None  # None: a new entry
    event_id: str | None = None
    written: Draft | None = None  # what the calendar showed after our write, which may be garbled

    @property
    def ref(self) -> str:
        """This is the entry's id. One that is not on the calendar yet goes by its external id."""
        return self.event_id or self.after.external_id or ""

    def is_as_proposed(self, event: Event | None) -> bool:
        """Whether the entry is still what the proposal was made for."""
        if self.before is None or event is None:
            return self.before is None and event is None
        return self.before.is_exactly(event)

    def is_garbled_as(self, event: Event, answer: Event | None) -> bool:
        """Whether it was the provider, and not the athlete just after our write, who made it differ."""
        if answer and Draft.of(answer).is_exactly(event):
            return True
        cut_short = replace(self.after, name=event.name, description=event.description)
        is_a_beginning = self.after.name.startswith(event.name) and self.after.description.startswith(event.description)
        was_emptied = self.after.description and not event.description
        return is_a_beginning and not was_emptied and cut_short.is_shown_by(event)

    def is_ours_to_revert(self, event: Event | None) -> bool:
        """Whether the entry is as our write left it, with nothing of the athlete's added since."""
        return self.written.is_exactly(event) if self.written else self.after.is_shown_by(event)


@dataclass(frozen=True, slots=True)
class Moment:
    state: ProposalState
    at: datetime
    remark: str = ""


@dataclass(frozen=True, slots=True)
class Proposal:
    id: str
    subject: str  # the key of its note, or one of the above
    changes: tuple[Alteration, ...]
    basis: str = ""  # a hash of the workouts that it is about
    history: tuple[Moment, ...] = ()
    reverting_to: ProposalState | None = None  # while it is being taken back: the state that it will end in
    reverting_why: str = ""
    answers: tuple[str, ...] = ()  # what it was made for. While that stays the same, so does the offer.
    outcome: str = ""  # what it does to the weeks and to the goal
    covers: tuple[str, ...] = ()  # the subjects that it answers, where it re-plans the coming weeks
    follow_ons: tuple[str, ...] = ()  # the later weeks that will have to follow it
    reason: str = ""  # as an assistant gave it

    @classmethod
    def of(cls, subject: str, changes: Sequence[Alteration], basis: str = "", answers: tuple[str, ...] = ()) -> Self:
        """The id comes from the changes alone, so the same offer keeps its id from cycle to cycle."""
        content = []
        for change in changes:
            before = astuple(change.before) if change.before else None
            content.append((astuple(change.after), before, change.event_id))
        return cls(digest(content)[:ID_LENGTH].upper(), subject, tuple(changes), basis, answers=answers)

    @property
    def state(self) -> ProposalState:
        return self.history[-1].state if self.history else ProposalState.PROPOSED

    @property
    def edition(self) -> int:
        """It rises with every step, so that an answer to an earlier state can be told."""
        return len(self.history)

    @property
    def is_unfinished(self) -> bool:
        return self.state in (ProposalState.AUTHORIZED, ProposalState.EXECUTED)

    @property
    def was_approved(self) -> bool:
        return self.is_unfinished or self.state is ProposalState.VERIFIED

    @property
    def is_open(self) -> bool:
        return self.is_unfinished or self.state is ProposalState.PROPOSED

    @property
    def first_day(self) -> date:
        return min(draft.day for change in self.changes for draft in (change.before, change.after) if draft)

    @property
    def last_day(self) -> date:
        return max(change.after.day for change in self.changes)

    def can_be_applied(self, events: Mapping[str, Event], today: date) -> bool:
        """Whether it awaits an answer, and the calendar is still what it was made for. `events` go by their id."""
        is_current = all(change.is_as_proposed(events.get(change.event_id or "")) for change in self.changes)
        return self.state is ProposalState.PROPOSED and self.first_day >= today and is_current

    def then(self, state: ProposalState, at: datetime, remark: str = "") -> "Proposal":
        return replace(self, history=(*self.history, Moment(state, at, remark)))

    def with_change(self, index: int, change: Alteration) -> "Proposal":
        return replace(self, changes=(*self.changes[:index], change, *self.changes[index + 1 :]))


def as_if_made(changes: Sequence[Alteration], events: Sequence[Event]) -> list[Event]:
    """Returns the calendar as those changes would leave it."""
    by_id = {event.id: event for event in events}
    for change in changes:
        by_id[change.ref] = change.after.over(by_id.get(change.ref), change.ref)
    return sorted(by_id.values(), key=lambda event: event.day)


def digest(parts: Iterable[object]) -> str:
    return sha256("\n".join(map(str, parts)).encode(errors="replace")).hexdigest()


def follow_ons_of(proposals: Iterable[Proposal]) -> frozenset[str]:
    """The proposals come oldest first. A week that a later one has covered has had its turn."""
    subjects: frozenset[str] = frozenset()
    for proposal in proposals:
        subjects = subjects.difference(proposal.covers).union(proposal.follow_ons)
    return subjects

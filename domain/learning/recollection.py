"""Sorts the memory into what a companion should have in mind, however long ago it was said."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from stridewatch.domain.learning.observations import decisions
from stridewatch.domain.memory.complaints import complaints_in, open_complaints
from stridewatch.domain.memory.memo import Memo, Memory, Topic
from stridewatch.domain.proposals.proposal import Proposal


@dataclass(frozen=True, slots=True)
class PastTrouble:
    name: str
    first: date
    last: date  # on which it was spoken of
    was_serious: bool


@dataclass(frozen=True, slots=True)
class Recollection:
    """Each list has its newest entry first."""

    long_term_goal: Memo | None
    constraints: Sequence[Memo]
    preferences: Sequence[Memo]
    past_troubles: Sequence[PastTrouble]
    decisions: Sequence[Memo]
    measured: Sequence[Memo]
    hypotheses: Sequence[Memo]
    assistant_notes: Sequence[Memo]


def recollection(memory: Memory, proposals: Sequence[Proposal], today: date) -> Recollection:
    memory += [memo for memo in decisions(proposals, memory) if memo.id not in memory]  # not yet seen by a cycle
    standing = memory.standing(today)[::-1]

    def on(*topics: Topic) -> list[Memo]:
        return [memo for memo in standing if memo.topic in topics]

    return Recollection(
        long_term_goal=memory.latest(Topic.LONG_TERM_GOAL),
        constraints=on(Topic.BLOCKED, Topic.TIME_LIMIT, Topic.HISTORY),
        preferences=on(Topic.PREFERENCE, Topic.FUEL, Topic.KIT),
        past_troubles=sorted(_past_troubles(memory, today), key=lambda trouble: trouble.last, reverse=True),
        decisions=[*on(Topic.GOAL, Topic.ACCEPTED, Topic.SNOOZE), *memory.on(Topic.PROPOSAL)[::-1]],
        measured=on(Topic.RACE_RESULT),
        hypotheses=on(Topic.PATTERN),
        assistant_notes=on(Topic.ASSISTANT),
    )


def _past_troubles(memory: Memory, today: date) -> Iterator[PastTrouble]:
    """Each complaint that is over is named once. One that was taken back as a misreading never was."""
    still_open = {found.complaint.name for found in open_complaints(memory, today)}
    taken_back = {old for memo in memory.memos if memo.topic is Topic.TEXT and not memo.ends for old in memo.supersedes}
    by_name: dict[str, PastTrouble] = {}
    for memo in memory.memos:
        for found in () if memo.id in taken_back else complaints_in(memo):
            name = found.complaint.name
            known = by_name.get(name) or PastTrouble(name, found.complaint.onset, memo.day, was_serious=False)
            is_serious = known.was_serious or found.level.is_a_red_flag
            by_name[name] = PastTrouble(
                name, min(known.first, found.complaint.onset), max(known.last, memo.day), is_serious
            )
    yield from (trouble for name, trouble in by_name.items() if name not in still_open)

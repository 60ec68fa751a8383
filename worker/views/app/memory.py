"""The memory in groups that say how far each entry can be relied on."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from stridewatch.domain.memory.memo import Memo, MemoKind, Memory, Topic

MOST_IN_A_GROUP = 20
MOST_FOUND = 100
# What can be added, by the first word that `tell` knows it by.
HEADINGS = {
    "preference": "A preference",
    "limit": "A time limit, as in: tue,thu 45 min",
    "blocked": "Weekdays without running, as in: mon,fri",
    "long-term": "A long-term goal",
    "history": "An earlier injury or condition",
    "fuel": "Fuel that I have rehearsed",
}
_GROUPS = {
    MemoKind.REPORT: "Reported",
    MemoKind.PREFERENCE: "Preferences and limits",
    MemoKind.DECISION: "Goals and decisions",
    MemoKind.OBSERVATION: "Measured",
    MemoKind.HYPOTHESIS: "Guesses, not yet facts",
    MemoKind.ASSISTANT: "Notes of your assistant",
}
_ALSO_SHOWN = (Topic.TEXT, Topic.RECOVERY, Topic.ATTEMPT)


@dataclass(frozen=True, slots=True)
class Group:
    title: str
    memos: Sequence[Memo]  # the newest first
    more: int


def memory_groups(memos: Sequence[Memo], today: date) -> list[Group]:
    """Days away are left to the plan, where they stand as ranges."""
    standing = {memo.id for memo in Memory(memos).standing(today) if not (memo.topic is Topic.BLOCKED and memo.until)}
    shown = [memo for memo in memos if memo.id in standing or memo.topic in _ALSO_SHOWN]
    groups = (
        _group(title, [memo for memo in shown if memo.topic.kind is kind], MOST_IN_A_GROUP)
        for kind, title in _GROUPS.items()
    )
    return [group for group in groups if group.memos]


def found_memos(memos: Sequence[Memo]) -> list[Group]:
    return [_group("Found", memos, MOST_FOUND)] if memos else []


def _group(title: str, memos: Sequence[Memo], most: int) -> Group:
    newest_first = sorted(memos, key=lambda memo: memo.day)[::-1]
    return Group(title, newest_first[:most], more=max(0, len(memos) - most))

"""Finds the days on which the athlete was ill or injured, from their reports and what ended them."""

from collections.abc import Iterator
from datetime import date

from stridewatch.domain.core.days import DAY, Days
from stridewatch.domain.health.symptoms import BY_NAME
from stridewatch.domain.memory.complaints import OpenComplaint, complaints_in, open_complaints
from stridewatch.domain.memory.memo import Memo, Memory, Topic


def spells(memory: Memory, today: date) -> list[Days]:
    """Lists the days of each illness, and each injury that stopped running, whether it is over or not."""
    lasting = [Days(found.complaint.onset, today) for found in open_complaints(memory, today) if _is_a_break(found)]
    return [*spells_that_are_over(memory), *lasting]


def spells_that_are_over(memory: Memory) -> Iterator[Days]:
    """Yields the days of each illness, and each injury that stopped running, which the athlete has said is over."""
    for ending in memory.memos:
        last = ending.day - DAY
        for onset in _onsets_ended_by(ending, memory):
            yield Days(min(onset, last), last)


def _onsets_ended_by(ending: Memo, memory: Memory) -> Iterator[date]:
    if ending.topic is Topic.RECOVERY:
        for old in (memory.by_id[old_id] for old_id in ending.supersedes if old_id in memory):
            if old.topic is Topic.FOUND_NOTE and not old.forgotten:
                yield day_of_health_note(old.subject)
    for report in memory.memos if ending.ends else ():
        for found in complaints_in(report):
            if _is_a_break(found) and found.key in ending.ends:
                yield found.complaint.onset


def _is_a_break(found: OpenComplaint) -> bool:
    return found.level.is_a_red_flag or BY_NAME[found.complaint.symptom].is_illness


def day_of_health_note(key: str) -> date:
    return date.fromisoformat(key.removeprefix("health:"))

"""Finds the days on which the athlete was ill or injured, from their reports and what ended them."""

from collections.abc import Iterator
from datetime import date

from stridewatch.domain.core.days import DAY, Days
from stridewatch.domain.health.own_words.reading import read
from stridewatch.domain.health.symptoms import BY_NAME
from stridewatch.domain.memory.complaints import IN_OWN_WORDS, complaint_in, is_a_recovery_from, is_fresh
from stridewatch.domain.memory.memo import Memo, Memory, Topic


def spells_that_are_over(memory: Memory) -> Iterator[Days]:
    """Yields the days of each illness, and each injury that stopped running, which the athlete has said is over."""
    for ending in memory.on(Topic.RECOVERY, Topic.TEXT):
        if ending.topic is Topic.RECOVERY:
            reports = [
                memo for memo in memory.active if memo.topic in IN_OWN_WORDS and _is_ended_by(memo, ending, memory)
            ]
        elif ending.supersedes and read(ending.text).ended:
            reports = []
        else:
            continue
        reports += [memory.by_id[old] for old in ending.supersedes if old in memory]
        for report in reports:
            if onset := _onset_of_a_break(report, ending.day):
                yield Days(min(onset, ending.day - DAY), ending.day - DAY)


def _is_ended_by(words: Memo, recovery: Memo, memory: Memory) -> bool:
    """Whether that recovery is the first since those words to cover what we read in them."""
    found = complaint_in(words) if words.subject or is_fresh(words, recovery.day) else None
    if found is None:
        return False
    covering = (later for later in memory.since(words) if is_a_recovery_from(found, later))
    return next(covering, None) is recovery


def _onset_of_a_break(report: Memo, ended_on: date) -> date | None:
    if report.topic is Topic.FOUND_NOTE:
        return date.fromisoformat(report.subject.removeprefix("health:"))
    found = complaint_in(report)
    if found is None:
        return None
    was_still_ill = BY_NAME[found.complaint.symptom].is_illness and is_fresh(report, ended_on)
    return found.complaint.onset if found.level.is_a_red_flag or was_still_ill else None

"""Which of the athlete's reports still stand, and the words that move or end one."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date

from stridewatch.domain.health.level import HealthLevel
from stridewatch.domain.health.own_words.reading import read
from stridewatch.domain.health.symptoms import Complaint
from stridewatch.domain.memory.memo import Memo, Memory, Topic
from stridewatch.domain.memory.reports import symptom_report

WATCHED_DAYS = 7  # after which something mild, that was not reported again, lapses
TAKES_BACK = "fine"
MAKES_WORSE = "worse"

IN_OWN_WORDS = (Topic.TEXT, Topic.PREFERENCE)


@dataclass(frozen=True, slots=True)
class OpenComplaint:
    memo: Memo
    complaint: Complaint

    @property
    def level(self) -> HealthLevel:
        return self.complaint.level(self.memo.day)

    @property
    def is_our_reading(self) -> bool:
        """Whether we found it among other words. Otherwise the athlete has named it outright."""
        return self.memo.topic is not Topic.SYMPTOM

    @property
    def can_be_taken_back(self) -> bool:
        """A "fine" may mean "all right, I will rest", so it never lifts a red flag that was named outright."""
        return self.is_our_reading or not self.level.is_a_red_flag


def open_complaints(memory: Memory, today: date) -> Iterator[OpenComplaint]:
    """Yields them in the order in which they were recorded. A red flag stands until it is said to be over."""
    for memo in memory.on(Topic.SYMPTOM, *IN_OWN_WORDS):
        is_watched = is_fresh(memo, today)
        could_last = memo.topic is Topic.SYMPTOM or memo.subject
        found = complaint_in(memo) if is_watched or could_last else None
        if found is None or found.level is HealthLevel.NORMAL:
            continue
        if (is_watched or found.level.is_a_red_flag) and not _is_answered(found, memory):
            yield found


def complaint_in(memo: Memo) -> OpenComplaint | None:
    if memo.complaint:
        return OpenComplaint(memo, memo.complaint)
    concern = read(memo.text).concern
    return OpenComplaint(memo, concern.complaint(memo.day)) if concern else None


def as_read(memo: Memo, memory: Memory, today: date) -> Memo:
    """Marks new words that hold a red flag, so that they last, and lets them end what they say is over.

    Words that are old when we first see them are history: a fever of last month must not greet a new athlete.
    """
    if memo.topic not in IN_OWN_WORDS or not is_fresh(memo, today):
        return memo
    reading = read(memo.text)
    if reading.concern and reading.concern.level.is_a_red_flag:
        memo = replace(memo, subject=reading.concern.symptom.name)
    ended = [earlier.memo.id for earlier in ended_by(memo, memory, today)]
    return replace(memo, supersedes=(*memo.supersedes, *ended))


def ended_by(memo: Memo, memory: Memory, today: date) -> Iterator[OpenComplaint]:
    """Yields what the memo says is over. A swim that is logged as "pain free" says nothing of a serious injury."""
    over = [mention.complaint(memo.day) for mention in read(memo.text).ended]
    for earlier in open_complaints(memory, today) if over else ():
        is_an_injury = not earlier.complaint.rules_out_all_sport
        if memo.is_from_a_provider and earlier.level.is_a_red_flag and is_an_injury:
            continue
        if earlier.memo.day <= memo.day and any(one.is_the_same_as(earlier.complaint) for one in over):
            yield earlier


def says_it_is_worse(text: str) -> bool:
    """Whether it answers a question, as "worse" and "it is a 7/10 now" do, and names nothing new."""
    reading = read(text)
    return reading.says_worse and not reading.mentions


def is_a_recovery_from(found: OpenComplaint, memo: Memo) -> bool:
    return memo.topic is Topic.RECOVERY and memo.subject in ("", found.complaint.symptom)


def taken_back(memo: Memo, wrong: OpenComplaint) -> Memo:
    return replace(memo, topic=Topic.TEXT, supersedes=(wrong.memo.id,))


def made_worse(memo: Memo, latest: OpenComplaint, memory: Memory) -> Memo:
    return symptom_report(replace(memo, text=""), replace(latest.complaint, worsening=True), memory)


def is_fresh(memo: Memo, today: date) -> bool:
    return (today - memo.day).days < WATCHED_DAYS


def _is_answered(found: OpenComplaint, memory: Memory) -> bool:
    """Whether the athlete has since recovered from what we read, or has reported it outright as no milder."""
    if not found.is_our_reading:
        return False
    for later in memory.since(found.memo):
        if is_a_recovery_from(found, later):
            return True
        if later.complaint and later.complaint.is_the_same_as(found.complaint):
            is_no_milder = later.complaint.level(later.day).rank >= found.level.rank
            if is_no_milder or later.complaint.is_answered:
                return True
    return False

"""The memory is a list of memos. A memo is superseded by a later one, and never overwritten."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from enum import StrEnum
from functools import cached_property
from hashlib import sha256

from stridewatch.domain.core.day_names import blocked_days
from stridewatch.domain.core.days import Blocked
from stridewatch.domain.core.finding import Finding, Severity
from stridewatch.domain.health.symptoms import Complaint
from stridewatch.domain.memory.attempt import Attempt
from stridewatch.domain.memory.time_limits import time_limits

CYCLE = "the cycle"  # the source of a memo that nobody told us
THE_CALENDAR = "the calendar"  # the source of a found note, and of a goal that nobody has stated
A_CORRECTION = "a correction"
OWN_PAGE = "their own page"  # the source of what an athlete has entered there
COACHS_PAGE = "the coach's page"
RETIRED = "retired"  # the state of a hypothesis that the cases no longer support
DECISION_STANDS_DAYS = 28  # how long a decision on a proposal is worth showing


class MemoKind(StrEnum):
    OBSERVATION = "observation"
    REPORT = "report"
    PREFERENCE = "preference"
    DECISION = "decision"
    HYPOTHESIS = "hypothesis"
    ASSISTANT = "assistant"  # its own words, which are neither a report nor a measurement


class Topic(StrEnum):
    SYMPTOM = "symptom"
    FOUND_NOTE = "health note"  # a serious one on the calendar, whose report this store lacks
    RECOVERY = "recovery"
    TEXT = "text"
    HISTORY = "health history"
    FUEL = "rehearsed fuel"
    KIT = "rehearsed kit"
    PREFERENCE = "preference"
    BLOCKED = "blocked day"
    TIME_LIMIT = "time limit"
    UNBLOCKED = "free day"  # it takes a blocked day or a time limit back
    GOAL = "goal"
    LONG_TERM_GOAL = "long-term goal"
    ACCEPTED = "accepted"
    SNOOZE = "snooze"
    PROPOSAL = "proposal"
    RACE_RESULT = "race result"
    CASE = "case"
    BLOCK_END = "end of block"
    PATTERN = "pattern"
    ATTEMPT = "attempt"
    ASSISTANT = "assistant's note"

    @property
    def kind(self) -> MemoKind:
        if self in (Topic.PREFERENCE, Topic.BLOCKED, Topic.TIME_LIMIT, Topic.UNBLOCKED):
            return MemoKind.PREFERENCE
        if self in (Topic.GOAL, Topic.LONG_TERM_GOAL, Topic.ACCEPTED, Topic.SNOOZE, Topic.PROPOSAL):
            return MemoKind.DECISION
        if self in (Topic.RACE_RESULT, Topic.CASE, Topic.BLOCK_END):
            return MemoKind.OBSERVATION
        if self is Topic.PATTERN:
            return MemoKind.HYPOTHESIS
        return MemoKind.ASSISTANT if self is Topic.ASSISTANT else MemoKind.REPORT


_FREE_WORDS = (
    Topic.TEXT,
    Topic.SYMPTOM,
    Topic.HISTORY,
    Topic.FUEL,
    Topic.KIT,
    Topic.PREFERENCE,
    Topic.LONG_TERM_GOAL,
    Topic.RACE_RESULT,
)


@dataclass(frozen=True, slots=True)
class Memo:
    id: str  # from what gave rise to it, so that the same thing is never remembered twice
    topic: Topic
    day: date
    text: str
    source: str
    recorded_at: datetime
    subject: str = ""  # a note's key, a symptom, a race's day or a pattern's name
    supersedes: tuple[str, ...] = ()
    complaint: Complaint | None = None
    until: date | None = None
    severity: Severity | None = None  # up to which a finding was accepted
    codes: tuple[str, ...] = ()  # the rules that were snoozed; none is all
    # It is a hypothesis's standing, whether a case supports one, a found note's level, or an assistant's sort of note.
    state: str = ""
    confirmation: str = ""  # what a reply is told
    forgotten: bool = False
    attempt: Attempt | None = None
    ends: tuple[str, ...] = ()  # the keys of the complaints that it says are over

    @property
    def is_lasting(self) -> bool:
        """Whether it can matter after a few weeks."""
        return self.topic is not Topic.TEXT or bool(self.subject or self.ends or self.supersedes or self.confirmation)

    @property
    def is_from_a_provider(self) -> bool:
        return self.topic is Topic.TEXT and self.source.startswith(("activity", "wellness"))

    @property
    def is_in_their_own_words(self) -> bool:
        """In a squad, whatever came by a command is the coach's."""
        return self.is_from_a_provider or self.source.startswith(("reply in", OWN_PAGE))

    @property
    def can_be_reworded(self) -> bool:
        """Any other memo means more than its words say, so that it can only be withdrawn."""
        return self.topic in _FREE_WORDS

    def corrected(self, new_id: str, text: str, now: datetime, source: str = A_CORRECTION) -> "Memo":
        """Returns the memo that supersedes this one. A symptom keeps its level, since only a recovery lifts that."""
        new = replace(
            self, id=new_id, text=text, source=source, supersedes=(self.id,), recorded_at=now, confirmation=""
        )
        if self.topic in (Topic.BLOCKED, Topic.TIME_LIMIT):
            # Free words cannot say which day is blocked, so the block ends.
            return replace(new, topic=Topic.TEXT, subject="", until=None)
        return new

    def emptied(self) -> "Memo":
        """Forgets what the memo says. Its id stays, or the next cycle would remember it again."""
        return Memo(
            id=self.id,
            topic=self.topic,
            day=self.day,
            text="",
            source="",
            recorded_at=self.recorded_at,
            supersedes=self.supersedes,
            forgotten=True,
            ends=self.ends,
        )


def memo_id(*origin: object) -> str:
    return sha256("\n".join(map(str, origin)).encode(errors="replace")).hexdigest()[:8]


@dataclass(frozen=True)
class Memory:
    memos: Sequence[Memo] = ()  # in the order in which they were recorded

    def __contains__(self, memo_id: str) -> bool:
        return memo_id in self.by_id

    def __add__(self, more: Iterable[Memo]) -> "Memory":
        return Memory([*self.memos, *more])

    @cached_property
    def by_id(self) -> dict[str, Memo]:
        return {memo.id: memo for memo in self.memos}

    @cached_property
    def active(self) -> list[Memo]:
        superseded = {old for memo in self.memos for old in memo.supersedes}
        return [memo for memo in self.memos if memo.id not in superseded and not memo.forgotten]

    @cached_property
    def ended(self) -> set[str]:
        return {key for memo in self.memos for key in memo.ends}

    def on(self, *topics: Topic) -> list[Memo]:
        return [memo for memo in self.active if memo.topic in topics]

    def latest(self, topic: Topic, subject: str | None = None) -> Memo | None:
        for memo in reversed(self.on(topic)):
            if subject is None or memo.subject == subject:
                return memo
        return None

    def replacing(self, memo: Memo, old: Memo | None) -> Memo:
        return replace(memo, supersedes=(old.id,)) if old else memo

    def with_its_traces(self, memo: Memo) -> list[Memo]:
        """Returns every memo that holds its words: what it superseded, and the other half of a programme's report."""
        traces = [memo]
        traces += [other for other in self.memos if _are_one_report(memo, other)]
        # The list grows as it is walked, so each chain of corrections is followed to its start.
        for trace in traces:
            traces += [self.by_id[old] for old in trace.supersedes if old in self]
        return traces

    def since(self, earlier: Memo) -> list[Memo]:
        """Returns the memos of later days, and those of the same day that were recorded after it."""
        recorded_later = self.memos[self.memos.index(earlier) + 1 :]
        same_day = [memo for memo in recorded_later if memo.day == earlier.day]
        return same_day + [memo for memo in self.memos if memo.day > earlier.day]

    def mutes(self, finding: Finding, today: date) -> bool:
        """An `ok` or a snooze holds until things get worse."""
        for memo in self.on(Topic.ACCEPTED, Topic.SNOOZE):
            if memo.severity is None or finding.severity.rank > memo.severity.rank:
                continue
            if memo.topic is Topic.ACCEPTED and memo.subject == finding.subject:
                return True
            covers_its_rule = finding.code in memo.codes or (memo.topic is Topic.SNOOZE and not memo.codes)
            if memo.until and today < memo.until and covers_its_rule:
                return True
        return False

    @property
    def blocked(self) -> Blocked:
        limits_s = [limit for memo in self.on(Topic.TIME_LIMIT) for limit in time_limits(memo.text).items()]
        return blocked_days(memo.subject for memo in self.on(Topic.BLOCKED)) | Blocked(limits_s=frozenset(limits_s))

    def standing(self, today: date) -> list[Memo]:
        """Returns what the next cycle, or a person, should know."""
        return [memo for memo in self.active if _still_stands(memo, today)]


def _are_one_report(memo: Memo, other: Memo) -> bool:
    """Whether one is a reply in a programme's note, and the other is the attempt that was logged from it."""
    if {memo.topic, other.topic} != {Topic.TEXT, Topic.ATTEMPT}:
        return False
    remarks = [half.attempt.remark for half in (memo, other) if half.attempt]
    return memo.text in remarks or other.text in remarks


def _still_stands(memo: Memo, today: date) -> bool:
    if memo.topic in (Topic.TEXT, Topic.CASE, Topic.RECOVERY, Topic.BLOCK_END, Topic.ATTEMPT, Topic.UNBLOCKED):
        return False
    if memo.state == RETIRED:
        return False
    if memo.until:
        return today < memo.until
    if memo.topic is Topic.PROPOSAL:
        return (today - memo.day).days < DECISION_STANDS_DAYS
    return True

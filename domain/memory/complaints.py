"""Which of the athlete's reports still stand, and the words that move or end one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from stridewatch.domain.core.days import DAY
from stridewatch.domain.health.level import HealthLevel
from stridewatch.domain.health.own_words.reading import read
from stridewatch.domain.health.symptoms import Complaint
from stridewatch.domain.memory.memo import Memo, Memory, Topic, memo_id
from stridewatch.domain.memory.reports import symptom_report

WATCHED_FOR = 7 * DAY  # after which something mild, that was not reported again, lapses
TAKES_BACK = "fine"
MAKES_WORSE = "worse"
MISREADING_IS_SEEN_WITHIN = 2 * DAY  # a later "fine" more likely says how the athlete feels

_IN_OWN_WORDS = (Topic.TEXT, Topic.PREFERENCE)
DOCTOR_FIRST_FOR = 14 * DAY
AFTER_AN_EMERGENCY = "good. After what you reported, train again only once a doctor has seen you."  # it is stored


@dataclass(frozen=True, slots=True)
class OpenComplaint:
    memo: Memo
    complaint: Complaint

    @property
    def key(self) -> str:
        """It stays the same when the description that holds the complaint is edited."""
        origin = self.memo.source if self.memo.is_from_a_provider else self.memo.id
        return memo_id(origin, self.complaint.symptom, self.complaint.place)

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

    def is_covered_by(self, memo: Memo) -> bool:
        """Whether that memo is a recovery from this complaint, or from everything."""
        return memo.topic is Topic.RECOVERY and not memo.forgotten and memo.subject in ("", self.complaint.symptom)


def open_complaints(memory: Memory, today: date) -> Iterator[OpenComplaint]:
    """Yields them in the order in which they were recorded. A red flag stands until it is said to be over."""
    for memo in memory.on(Topic.SYMPTOM, *_IN_OWN_WORDS):
        is_watched = _is_fresh(memo, today)
        could_last = memo.topic is Topic.SYMPTOM or memo.subject
        for found in complaints_in(memo) if is_watched or could_last else ():
            if (is_watched or found.level.is_a_red_flag) and not _is_answered(found, memory):
                yield found


def complaints_in(memo: Memo) -> list[OpenComplaint]:
    """Lists all but ordinary soreness and tiredness, each once, with the gravest last."""
    if memo.complaint:
        complaints = [memo.complaint]
    elif memo.topic in _IN_OWN_WORDS:
        complaints = [mention.complaint(memo.day) for mention in read(memo.text).mentions]
    else:
        return []
    complaints.sort(key=lambda one: (one.level(memo.day).rank, one.rules_out_all_sport))
    by_key = {found.key: found for found in (OpenComplaint(memo, one) for one in complaints)}
    by_gravity = sorted(by_key.values(), key=lambda found: found.level.rank)
    return [found for found in by_gravity if found.level is not HealthLevel.NORMAL]


def as_read(memo: Memo, memory: Memory, today: date) -> Memo:
    """Marks new words that hold a red flag, so that they last, and lets them end what they say is over.

    Words that are old when we first see them are history: a fever of last month must not greet a new athlete.
    """
    if memo.topic is Topic.RECOVERY:
        # What has only just lapsed is ended too, so that the return from it is known.
        lately = open_complaints(memory, memo.day - WATCHED_FOR)
        return _ending(memo, [one for one in lately if one.memo.day <= memo.day and one.is_covered_by(memo)])
    earlier_form = _earlier_form_of(memo, memory)
    edits_a_red_flag = earlier_form is not None and earlier_form.subject != ""
    if memo.topic not in _IN_OWN_WORDS or not (_is_fresh(memo, today) or edits_a_red_flag):
        return memo
    concern = read(memo.text).concern
    if concern and concern.level.is_a_red_flag:
        memo = replace(memo, subject=concern.symptom.name)
    return _ending(memo, list(ended_by(memo, memory, today)))


def ended_by(memo: Memo, memory: Memory, today: date) -> Iterator[OpenComplaint]:
    """Yields what the memo newly says is over. A swim logged as "pain free" says nothing of a serious injury."""
    earlier_form = _earlier_form_of(memo, memory)
    said_before = read(earlier_form.text).ended if earlier_form else ()
    over = [mention.complaint(memo.day) for mention in read(memo.text).ended if mention not in said_before]
    for earlier in open_complaints(memory, today) if over else ():
        is_an_injury = not earlier.complaint.rules_out_all_sport
        if memo.is_from_a_provider and earlier.level.is_a_red_flag and is_an_injury:
            continue
        if earlier.memo.day <= memo.day and any(one.is_the_same_as(earlier.complaint) for one in over):
            yield earlier


def red_flags_lifted_by(memos: Sequence[Memo], memory: Memory, today: date) -> list[str]:
    """Names each serious complaint that those memos would end or make milder, by whatever words."""

    def ranks(known: Memory) -> dict[str, int]:
        by_gravity = sorted(open_complaints(known, today), key=lambda found: found.level.rank)
        complaints = {found.complaint.name: found.level.rank for found in by_gravity if found.level.is_a_red_flag}
        notes = {f"your health note of {one.day}": HealthLevel(one.state).rank for one in known.on(Topic.FOUND_NOTE)}
        return complaints | notes

    after = ranks(memory + memos)
    return [name for name, rank in ranks(memory).items() if after.get(name, 0) < rank]


def lifting_nothing(memos: Sequence[Memo], memory: Memory, today: date) -> list[Memo]:
    """Keeps what those memos newly report, as in "the knee is fine, but my chest hurts"."""
    ending_nothing = (replace(memo, supersedes=(), ends=(), confirmation="") for memo in memos)
    return [memo for memo in ending_nothing if complaints_in(memo) and not red_flags_lifted_by([memo], memory, today)]


def says_it_is_worse(text: str) -> bool:
    """Whether it answers a question, as "worse" and "it is a 7/10 now" do, and names nothing new."""
    reading = read(text)
    return reading.says_worse and not reading.mentions


def taken_back(memo: Memo, wrong: OpenComplaint) -> Memo:
    return replace(memo, topic=Topic.TEXT, supersedes=(wrong.memo.id,))


def is_late_for_a_misreading(memo: Memo, found: OpenComplaint) -> bool:
    return memo.day - found.memo.day >= MISREADING_IS_SEEN_WITHIN and found.level is not HealthLevel.EMERGENCY


def said_to_be_over(memo: Memo, found: OpenComplaint) -> Memo:
    """Ends the complaints of that text. Unlike ones that were taken back, they call for a return."""
    return _ending(replace(memo, topic=Topic.TEXT), complaints_in(found.memo))


def emergency_said_to_be_over(memory: Memory, today: date) -> date | None:
    """Gives the day of such a report, for as long as a doctor's word is still the next step."""
    ends = [memo for memo in memory.memos if memo.topic is Topic.RECOVERY and today - memo.day < DOCTOR_FIRST_FOR]
    return max((memo.day for memo in ends if memo.confirmation == AFTER_AN_EMERGENCY), default=None)


def lapsed_unanswered(memory: Memory, today: date) -> date | None:
    """Gives the day of the latest complaint that lapsed within the last week, without a word on how it went."""
    days = [found.memo.day for found in open_complaints(memory, today - WATCHED_FOR)]
    return max((day for day in days if today - day >= WATCHED_FOR), default=None)


def made_worse(memo: Memo, latest: OpenComplaint, memory: Memory) -> Memo:
    return symptom_report(replace(memo, text=""), replace(latest.complaint, worsening=True), memory)


def _ending(memo: Memo, ended: list[OpenComplaint]) -> Memo:
    """A report is superseded. Other words may hold further complaints, so of those only the one is ended."""
    reports = [one.memo.id for one in ended if not one.is_our_reading and one.memo.id not in memo.supersedes]
    return replace(memo, supersedes=(*memo.supersedes, *reports), ends=(*memo.ends, *(one.key for one in ended)))


def _earlier_form_of(memo: Memo, memory: Memory) -> Memo | None:
    return memory.by_id.get(memo.supersedes[0]) if memo.is_from_a_provider and memo.supersedes else None


def _is_fresh(memo: Memo, today: date) -> bool:
    return today - memo.day < WATCHED_FOR


def _is_answered(found: OpenComplaint, memory: Memory) -> bool:
    """Whether the athlete has since said that what we read is over, or has reported it outright as no milder."""
    if not found.is_our_reading:
        return False
    if found.key in memory.ended:
        return True
    for later in memory.since(found.memo):
        if found.is_covered_by(later):
            return True
        if later.complaint and later.complaint.is_the_same_as(found.complaint):
            is_no_milder = later.complaint.level(later.day).rank >= found.level.rank
            if is_no_milder or later.complaint.is_answered:
                return True
    return False

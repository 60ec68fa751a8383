"""The cycle looks for three patterns. One case opens a hypothesis; only repeated cases make a pattern."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from statistics import median

from stridewatch.domain.assessment.pairing import size_of_run_m
from stridewatch.domain.assessment.timeline import Timeline
from stridewatch.domain.core.days import DAY, Days
from stridewatch.domain.core.wording import count, day_name
from stridewatch.domain.health.signs import SLEEP, usual_range
from stridewatch.domain.memory.memo import CYCLE, RETIRED, Memo, Memory, Topic, memo_id
from stridewatch.domain.training.absence import absences
from stridewatch.domain.training.wellness import Wellness
from stridewatch.domain.workout.kind import Kind

LOOK_BACK_DAYS = 28
SETTLED_AFTER_DAYS = 3  # by then a late upload has usually arrived
CUT_SHORT_BELOW = 0.85  # of the planned length
HEAVY_FROM = 1.3  # times the median run
PATTERN_FROM = 3  # cases that speak for it
FOR_PER_AGAINST = 2  # a pattern also needs this many cases for it to each one against
RETIRED_AFTER = 3  # cases in a row that speak against it

# These are stored as the state of a case.
FOR = "for"
AGAINST = "against"

# These, and RETIRED, are stored as the state of a hypothesis.
OPEN = "open"
SUPPORTED = "supported"


@dataclass(frozen=True, slots=True)
class Case:
    claim: str
    day: date
    supports: bool

    @property
    def state(self) -> str:
        return FOR if self.supports else AGAINST

    @property
    def id(self) -> str:
        return memo_id(self.claim, self.day, self.state)


def cases(timeline: Timeline, wellness: Sequence[Wellness]) -> Iterator[Case]:
    """Says of each recent workout which claims it speaks for or against."""
    history = timeline.history
    settled = Days(history.today - LOOK_BACK_DAYS * DAY, history.today - SETTLED_AFTER_DAYS * DAY)
    sizes_m = [size_of_run_m(run, timeline.sizing) for run in history.runs(settled)]
    usual_m = median(sizes_m) if sizes_m else 0
    short_nights = _short_nights(wellness, history.today)

    for workout in timeline.planned(settled):
        planned = timeline.as_run(workout)
        if planned.at_least or planned.kind is Kind.RACE or not _can_be_judged(workout.day, timeline):
            continue
        session = timeline.done_as.get(workout.event.id)
        done_on = session.day if session else workout.day
        done_m = _run_on_m(done_on, timeline)
        fell_short = done_m < CUT_SHORT_BELOW * planned.distance_m
        follows_heavy_day = usual_m > 0 and _run_on_m(done_on - DAY, timeline) >= HEAVY_FROM * usual_m

        if planned.kind is Kind.LONG and done_m and follows_heavy_day:
            yield Case("Long runs are cut short after a heavy day", workout.day, supports=fell_short)
        if workout.day in short_nights:
            yield Case("Workouts fall short after a short night", workout.day, supports=fell_short)
        yield Case(f"Runs planned for {workout.day:%A}s are skipped", workout.day, supports=not done_m)


def _short_nights(wellness: Sequence[Wellness], today: date) -> set[date]:
    usual = usual_range(SLEEP, wellness, today)
    if usual is None:
        return set()
    nights = {row.day: row.sleep_s for row in wellness}
    return {day for day, sleep_s in nights.items() if sleep_s and sleep_s < usual.mean - usual.spread}


def _can_be_judged(day: date, timeline: Timeline) -> bool:
    """Whether the athlete was not away, and that day and both its neighbours could be read."""
    if absences(timeline.marked, Days(day, day)):
        return False
    around = Days(day, day).padded(1)
    return not timeline.history.unread_runs(around) and not timeline.history.count_unread_days(around)


def _run_on_m(day: date, timeline: Timeline) -> float:
    return sum(size_of_run_m(run, timeline.sizing) for run in timeline.history.runs(Days(day, day)))


def hypotheses(found: Sequence[Case], memory: Memory, today: date, now: datetime) -> list[Memo]:
    """Returns memos for the new cases that matter, and for each hypothesis whose standing they change."""
    new: list[Memo] = []
    for case in found:
        case_memo = _case_memo(case, memory + new, now)
        if case_memo is None:
            continue
        new.append(case_memo)
        if hypothesis := _changed_hypothesis(case, memory + new, today, now):
            new.append(hypothesis)
    return new


def _case_memo(case: Case, memory: Memory, now: datetime) -> Memo | None:
    """Returns None for a case that is known already, or that speaks against a claim that nobody makes."""
    earlier = _cases_of(case.claim, memory)
    hypothesis = memory.latest(Topic.PATTERN, case.claim)
    is_held = hypothesis is not None and hypothesis.state != RETIRED
    was_held_by_then = is_held and any(memo.day <= case.day for memo in earlier)
    if not (case.supports or was_held_by_then):
        return None

    # A late upload can turn a day's case round, and the new one then supersedes the old.
    same_day = next((memo for memo in earlier if memo.day == case.day), None)
    if (same_day and same_day.state == case.state) or case.id in memory:
        return None
    memo = Memo(
        id=case.id,
        topic=Topic.CASE,
        day=case.day,
        text=f"{day_name(case.day)} speaks {case.state}: {case.claim.lower()}.",
        source=CYCLE,
        recorded_at=now,
        subject=case.claim,
        state=case.state,
    )
    return memory.replacing(memo, same_day)


def _changed_hypothesis(case: Case, memory: Memory, today: date, now: datetime) -> Memo | None:
    """`memory` already holds the case."""
    by_day = sorted(_cases_of(case.claim, memory), key=lambda memo: memo.day)
    verdicts = [memo.state for memo in by_day]
    standing = _standing(verdicts)
    current = memory.latest(Topic.PATTERN, case.claim)
    if current and current.state == standing:
        return None
    tally = f"{count(verdicts.count(FOR), 'case')} for, {verdicts.count(AGAINST)} against"
    memo = Memo(
        id=memo_id(case.id, standing),
        topic=Topic.PATTERN,
        day=today,
        text=f"{case.claim} ({standing}: {tally}).",
        source=CYCLE,
        recorded_at=now,
        subject=case.claim,
        state=standing,
    )
    return memory.replacing(memo, current)


def _cases_of(claim: str, memory: Memory) -> list[Memo]:
    return [memo for memo in memory.on(Topic.CASE) if memo.subject == claim]


def _standing(verdicts: Sequence[str]) -> str:
    if FOR not in verdicts[-RETIRED_AFTER:]:
        return RETIRED
    needed = max(PATTERN_FROM, FOR_PER_AGAINST * verdicts.count(AGAINST))
    return SUPPORTED if verdicts.count(FOR) >= needed else OPEN

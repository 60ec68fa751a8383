"""Three patterns that the cycle looks for. One case opens a hypothesis; only repeated ones make a pattern."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from statistics import median

from stridewatch.domain.assessment.pairing import size_of
from stridewatch.domain.assessment.timeline import Timeline
from stridewatch.domain.core.days import DAY, Days
from stridewatch.domain.core.wording import count, day_name
from stridewatch.domain.health.signs import SLEEP, usual_range
from stridewatch.domain.memory.memo import Memo, Memory, Topic, memo_id
from stridewatch.domain.training.absence import absences
from stridewatch.domain.training.wellness import Wellness
from stridewatch.domain.workout.kind import Kind

SETTLED_AFTER_DAYS = 3  # by then a late upload has usually arrived
CUT_SHORT_BELOW, HEAVY_FROM = 0.85, 1.3
PATTERN_FROM, RETIRED_AFTER = 3, 3
FOR, AGAINST = "for", "against"


@dataclass(frozen=True, slots=True)
class Case:
    claim: str
    day: date
    supports: bool


def cases(line: Timeline, wellness: Sequence[Wellness]) -> Iterator[Case]:
    history = line.history
    settled = Days(history.today - 28 * DAY, history.today - SETTLED_AFTER_DAYS * DAY)
    sizes = [size_of(run, line.sizing) for run in history.runs(settled)]
    sleep, nights = usual_range(SLEEP, wellness, history.today), {row.day: row.sleep_s for row in wellness}
    for workout in line.planned(settled):
        around, run = Days(workout.day, workout.day), line.as_run(workout)
        if run.at_least or run.kind is Kind.RACE or absences(line.marked, around):
            continue
        if history.unread_runs(around.padded(1)) or history.count_unread_days(around.padded(1)):
            continue
        session = line.done_as.get(workout.event.id)
        done_on = Days(session.day, session.day) if session else around
        done_m = sum(size_of(one, line.sizing) for one in history.runs(done_on))
        fell_short = done_m < CUT_SHORT_BELOW * run.distance_m
        eve_m = sum(size_of(one, line.sizing) for one in history.runs(Days.before(done_on.first, 1)))
        if run.kind is Kind.LONG and done_m and eve_m >= HEAVY_FROM * median(sizes or [eve_m]) > 0:
            yield Case("Long runs are cut short after a heavy day", workout.day, fell_short)
        if sleep and (night_s := nights.get(workout.day)) and night_s < sleep.mean - sleep.spread:
            yield Case("Workouts fall short after a short night", workout.day, fell_short)
        yield Case(f"Runs planned for {workout.day:%A}s are skipped", workout.day, not done_m)


def hypotheses(found: Sequence[Case], memory: Memory, today: date, now: datetime) -> list[Memo]:
    """The new cases that matter, and each hypothesis whose standing they change."""
    new: list[Memo] = []
    for case in found:
        known, state = memory + new, FOR if case.supports else AGAINST
        current = known.latest(Topic.PATTERN, case.claim)
        earlier = [memo for memo in known.on(Topic.CASE) if memo.subject == case.claim]
        same_day = next((memo for memo in earlier if memo.day == case.day), None)
        is_open = current is not None and current.state != "retired" and any(memo.day <= case.day for memo in earlier)
        if not (case.supports or is_open) or (same_day and same_day.state == state):
            continue
        if (case_id := memo_id(case.claim, case.day, state)) in known:
            continue
        text = f"{day_name(case.day)} speaks {state}: {case.claim.lower()}."
        new.append(
            known.replacing(
                Memo(case_id, Topic.CASE, case.day, text, "the cycle", now, case.claim, state=state), same_day
            )
        )
        verdicts = [
            memo.state
            for memo in sorted((memory + new).on(Topic.CASE), key=lambda m: m.day)
            if memo.subject == case.claim
        ]
        if (standing := _standing(verdicts)) != (current and current.state):
            tally = f"{count(verdicts.count(FOR), 'case')} for, {verdicts.count(AGAINST)} against"
            text = f"{case.claim} ({standing}: {tally})."
            memo = Memo(
                memo_id(case_id, standing), Topic.PATTERN, today, text, "the cycle", now, case.claim, state=standing
            )
            new.append(known.replacing(memo, current))
    return new


def _standing(verdicts: Sequence[str]) -> str:
    if FOR not in verdicts[-RETIRED_AFTER:]:
        return "retired"
    supported = verdicts.count(FOR) >= max(PATTERN_FROM, 2 * verdicts.count(AGAINST))
    return "supported" if supported else "open"

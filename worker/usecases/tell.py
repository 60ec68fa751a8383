"""Recording what the athlete tells us."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from uuid import uuid4

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.core.finding import Severity, worst
from stridewatch.domain.health.level import Health
from stridewatch.domain.learning.goals import stated_goal
from stridewatch.domain.memory.assistant_notes import THROUGH_AN_ASSISTANT
from stridewatch.domain.memory.complaints import (
    as_read,
    lifting_nothing,
    open_complaints,
    red_flags_lifted_by,
)
from stridewatch.domain.memory.memo import Memo, Memory, Topic, memo_id
from stridewatch.domain.memory.reports import (
    blocked_day_reports,
    free_day_report,
    recovery_report,
    symptom_report,
    time_limit_reports,
)
from stridewatch.domain.memory.statement import Statement
from stridewatch.domain.memory.time_limits import sounds_like_a_limit
from stridewatch.domain.notes.health_replies import after_a_recovery, as_an_answer
from stridewatch.domain.notes.replies import as_snooze
from stridewatch.worker.accounts.lookup import stored_person
from stridewatch.worker.accounts.person import Person
from stridewatch.worker.runtime import Runtime, wall_clock
from stridewatch.worker.sync.assessing import assess_stored, update_checkpoint


@dataclass(frozen=True, slots=True)
class Told:
    recorded: Sequence[Memo]
    health: Health  # as it stands with them
    not_lifted: Sequence[str] = ()  # the serious complaints that stay, for want of the athlete's own word


def tell(
    runtime: Runtime, athlete_id: str | None, statement: Statement, now: datetime | None = None, source: str = "tell"
) -> Told:
    person, now = _person_and_their_time(runtime, athlete_id, now)
    return _record(_memos_for(statement, person, now, source), person, now)


def would_lift(runtime: Runtime, athlete_id: str | None, statements: Sequence[Statement], now: datetime) -> list[str]:
    """Names the serious complaints that relaying these would clear."""
    person, now = _person_and_their_time(runtime, athlete_id, now)
    return red_flags_lifted_by(_relayed_memos(statements, person, now), person.store.memos.memory(), now.date())


def relay(
    runtime: Runtime, athlete_id: str | None, statements: Sequence[Statement], may_lift: Collection[str], now: datetime
) -> Told:
    """Records what an assistant passes on. `may_lift` is what the athlete has themselves confirmed to be over."""
    person, now = _person_and_their_time(runtime, athlete_id, now)
    memos, memory = _relayed_memos(statements, person, now), person.store.memos.memory()
    unconfirmed = [name for name in red_flags_lifted_by(memos, memory, now.date()) if name not in may_lift]
    if unconfirmed:
        memos = lifting_nothing(memos, memory, now.date())
    return replace(_record(memos, person, now), not_lifted=unconfirmed)


def _relayed_memos(statements: Sequence[Statement], person: Person, now: datetime) -> list[Memo]:
    return [memo for statement in statements for memo in _memos_for(statement, person, now, THROUGH_AN_ASSISTANT)]


def _person_and_their_time(runtime: Runtime, athlete_id: str | None, now: datetime | None) -> tuple[Person, datetime]:
    person = stored_person(runtime, athlete_id)
    return person, person.athlete.on_own_clock(now or wall_clock())


def _record(memos: Sequence[Memo], person: Person, now: datetime) -> Told:
    athlete, store = person.athlete, person.store
    store.memos.add(memos)
    # A report never waits for a running cycle. If that one misses it, the next takes it in.
    with store.lock() as was_free:
        if was_free:
            update_checkpoint(store, athlete, now)
    return Told(memos, assess_stored(store, athlete, now).health)


def _memos_for(statement: Statement, person: Person, now: datetime, source: str) -> list[Memo]:
    statement.check()
    memory = person.store.memos.memory()
    symptom = statement.symptom
    memo = Memo(memo_id(uuid4()), statement.topic or Topic.TEXT, now.date(), statement.text, source, now)
    if memo.topic is Topic.RECOVERY:
        report = recovery_report(memo, symptom.name if symptom else "", memory)
        return [as_read(replace(report, confirmation=after_a_recovery(report, memory)), memory, memo.day)]
    if symptom:
        own_words = "" if memo.text.lower() == symptom.name else memo.text
        return [symptom_report(replace(memo, text=own_words), statement.complaint(memo.day), memory)]
    if memo.topic is Topic.BLOCKED:
        return blocked_day_reports(memo)
    if memo.topic is Topic.UNBLOCKED:
        return [free_day_report(memo, memory)]
    if memo.topic is Topic.TIME_LIMIT:
        return time_limit_reports(memo, memory)
    if memo.topic is Topic.SNOOZE:
        return [_snooze(memo, assess_stored(person.store, person.athlete, now))]
    if memo.topic is Topic.GOAL:
        return [stated_goal(memo, assess_stored(person.store, person.athlete, now).races, memory)]
    if memo.topic is Topic.LONG_TERM_GOAL:
        return [memory.replacing(memo, memory.latest(Topic.LONG_TERM_GOAL))]
    is_a_limit = memo.topic in (Topic.TEXT, Topic.PREFERENCE) and sounds_like_a_limit(memo.text)
    return [_in_own_words(memo, memory), *(time_limit_reports(memo, memory) if is_a_limit else ())]


def _in_own_words(memo: Memo, memory: Memory) -> Memo:
    if memo.topic is Topic.TEXT:
        memo = as_an_answer(memo, memo.text.lower().strip(" .!"), list(open_complaints(memory, memo.day)), memory)
    return as_read(memo, memory, memo.day)


def _snooze(memo: Memo, assessment: Assessment) -> Memo:
    """It covers all that is open now, and any warning."""
    up_to = worst([Severity.WARN, *(finding.severity for finding in assessment.findings)])
    snooze = as_snooze(memo, f"snooze {memo.text.lower()}", up_to)
    return replace(snooze, text=f"{memo.text} ({snooze.confirmation.rstrip('.')})", confirmation="")

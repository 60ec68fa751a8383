"""A learner is one person on one ladder, with where they stand and what they have done."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import cached_property

from stridewatch.domain.core.days import DAY
from stridewatch.domain.health.level import Health, HealthLevel
from stridewatch.domain.memory.attempt import Attempt
from stridewatch.domain.memory.memo import Memo, Memory, Topic, memo_id
from stridewatch.domain.programme.answers import facts_of
from stridewatch.domain.programme.definition import Gate, Programme, Stage
from stridewatch.domain.programme.enrolment import Enrolment, EnrolmentState
from stridewatch.domain.programme.facts import Facts, all_hold
from stridewatch.domain.programme.ladder import Ladder, Turn, first_step, stages_for
from stridewatch.domain.training.athlete import Athlete
from stridewatch.domain.training.history import History
from stridewatch.domain.training.session import Session

FROM_A_RECORDING = "a recording"
REPORT_WITHIN = 3 * DAY  # a session waits this long for the person's word
NOT_ASSESSED = Health(HealthLevel.UNKNOWN)


@dataclass(frozen=True)
class Learner:
    programme: Programme
    enrolment: Enrolment
    athlete: Athlete
    memory: Memory
    today: date
    health: Health = NOT_ASSESSED
    unread_days: frozenset[date] = frozenset()

    def as_assessed(self, memory: Memory, health: Health, history: History) -> "Learner":
        return replace(self, memory=memory, health=health, unread_days=history.unread_days)

    @property
    def is_active(self) -> bool:
        return self.enrolment.state is EnrolmentState.ACTIVE

    @cached_property
    def facts(self) -> Facts:
        return facts_of(self.programme, self.enrolment.answers, self.athlete.units)

    @cached_property
    def _log(self) -> list[Memo]:
        return [memo for memo in self.memory.on(Topic.ATTEMPT) if memo.subject == self.enrolment.subject]

    @property
    def attempts(self) -> list[Attempt]:
        return [memo.attempt for memo in self._log if memo.attempt]

    @cached_property
    def ladder(self) -> Ladder:
        stages = stages_for(self.programme, self.facts)
        ladder = Ladder(stages, self.facts, self.athlete.week_start, step=first_step(stages, self.facts))
        return ladder.climb(self.attempts, self.today, self._days_that_may_hide_a_session)

    @property
    def _days_that_may_hide_a_session(self) -> frozenset[date]:
        """A source that cannot be read hides nothing of someone whose latest session was only reported."""
        last_day = max((memo.day for memo in self._log), default=None)
        was_recorded = any(memo.day == last_day and memo.source == FROM_A_RECORDING for memo in self._log)
        return self.unread_days if was_recorded else frozenset()

    @property
    def gates(self) -> list[Gate]:
        return [gate for gate in self.programme.gates if all_hold(gate.when, self.facts)]

    @property
    def closed_gate(self) -> Gate | None:
        return next((gate for gate in self.gates if gate.first_do), None)

    @property
    def is_unwell(self) -> bool:
        health = self.health
        return health.rules_out_running or health.rules_out_all_sport or health.is_marked

    @property
    def offered(self) -> Stage | None:
        """Returns the step to practise now, if there is one."""
        if self.closed_gate or not self.is_active or self.is_unwell:
            return None
        return self.ladder.stage

    @property
    def latest(self) -> Turn | None:
        return self.ladder.turns[-1] if self.ladder.turns else None

    @property
    def unreported_day(self) -> date | None:
        """Returns the day of the session that waits for the person's word, if one does."""
        turn = self.latest
        if turn and turn.wants_a_report and self.today - turn.day <= REPORT_WITHIN:
            return turn.day
        return None

    def day_meant_by(self, met: bool | None) -> date:
        """A report that names no day is about the session that waits for one, unless it gives a second outcome."""
        waiting = self.latest.attempt if self.latest and self.unreported_day else None
        if waiting is None:
            return self.today
        is_second_outcome = waiting.met is not None and met is not None
        return self.today if is_second_outcome else waiting.day

    def memo_of(self, attempt: Attempt, origin: object, source: str, now: datetime) -> Memo:
        """A report is filed under the step that the person stood on that day."""
        if attempt.is_reported:
            that_day = replace(self, today=attempt.day)
            if stage := that_day.ladder.stage:
                attempt = replace(attempt, stage=stage.id)
        return Memo(
            id=memo_id(self.enrolment.subject, origin),
            topic=Topic.ATTEMPT,
            day=attempt.day,
            text=", ".join([self.programme.short, *described(attempt)]),
            source=source,
            recorded_at=now,
            subject=self.enrolment.subject,
            attempt=attempt,
        )

    def recorded(self, sessions: Sequence[Session], now: datetime) -> Iterator[Memo]:
        """A day's recorded sessions show that the person went. Only they can say whether the signal was met."""
        if not self.is_active or self.ladder.stage is None:
            return
        by_day: dict[date, list[Session]] = {}
        for session in sessions:
            if session.sport in self.programme.sports and session.day >= self.enrolment.started_on:
                by_day.setdefault(session.day, []).append(session)
        for day, of_the_day in by_day.items():
            minutes = _minutes_to_keep(of_the_day)
            memo = self.memo_of(Attempt(day, minutes=minutes), origin=(day, minutes), source=FROM_A_RECORDING, now=now)
            if memo.id not in self.memory:
                yield memo


def _minutes_to_keep(sessions: Sequence[Session]) -> int | None:
    """Strava's figures may not be kept, so its sessions add nothing."""
    moving_s = sum(session.moving_s or 0 for session in sessions if not session.is_from_strava)
    return round(moving_s / 60) or None


def described(attempt: Attempt) -> list[str]:
    phrases = []
    if attempt.met is not None:
        phrases.append("done" if attempt.met else "not yet")
    if not attempt.is_reported:
        phrases.append("recorded")
    if attempt.fright:
        phrases.append("a fright")
    if attempt.feeling:
        phrases.append(f"felt {attempt.feeling} of 5")
    return phrases

"""One person on one ladder: where they stand, and what they have done."""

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
from stridewatch.domain.programme.facts import Facts, hold
from stridewatch.domain.programme.ladder import Ladder, Turn, first_step, stages_for
from stridewatch.domain.training.athlete import Athlete
from stridewatch.domain.training.session import Session

REPORT_WITHIN = 3 * DAY
WELL = Health(HealthLevel.UNKNOWN)


@dataclass(frozen=True)
class Learner:
    programme: Programme
    enrolment: Enrolment
    athlete: Athlete
    memory: Memory
    today: date
    health: Health = WELL

    @property
    def is_active(self) -> bool:
        return self.enrolment.state is EnrolmentState.ACTIVE

    @cached_property
    def facts(self) -> Facts:
        return facts_of(self.programme, self.enrolment.answers, self.athlete.units)

    @cached_property
    def attempts(self) -> list[Attempt]:
        return [m.attempt for m in self.memory.on(Topic.ATTEMPT) if m.attempt and m.subject == self.enrolment.subject]

    @cached_property
    def ladder(self) -> Ladder:
        stages = stages_for(self.programme, self.facts)
        ladder = Ladder(stages, self.facts, self.athlete.week_start, first_step(stages, self.facts))
        return ladder.climb(self.attempts, self.today)

    @property
    def gates(self) -> list[Gate]:
        return [gate for gate in self.programme.gates if hold(gate.when, self.facts)]

    @property
    def closed_gate(self) -> Gate | None:
        return next((gate for gate in self.gates if gate.first_do), None)

    @property
    def is_unwell(self) -> bool:
        health = self.health
        return health.rules_out_running or health.rules_out_all_sport or health.is_marked

    @property
    def offered(self) -> Stage | None:
        """The step to practise now, if there is one."""
        is_held = self.closed_gate or not self.is_active or self.is_unwell
        return None if is_held else self.ladder.stage

    @property
    def latest(self) -> Turn | None:
        return self.ladder.turns[-1] if self.ladder.turns else None

    @property
    def unreported_day(self) -> date | None:
        """Of a session that waits for the person's word."""
        turn = self.latest
        return turn.day if turn and turn.wants_a_report and self.today - turn.day <= REPORT_WITHIN else None

    def day_meant_by(self, met: bool | None) -> date:
        """Of a report that names none: the session that waits for it, unless that one has had its outcome already."""
        waiting = self.latest.attempt if self.latest and self.unreported_day else None
        return waiting.day if waiting and (waiting.met is None or met is None) else self.today

    def memo_of(self, attempt: Attempt, origin: object, source: str, now: datetime) -> Memo:
        """A report is about the step of that day."""
        if attempt.is_reported and (stage := replace(self, today=attempt.day).ladder.stage):
            attempt = replace(attempt, stage=stage.id)
        text = ", ".join([self.programme.short, *described(attempt)])
        subject = self.enrolment.subject
        return Memo(memo_id(subject, origin), Topic.ATTEMPT, attempt.day, text, source, now, subject, attempt=attempt)

    def recorded(self, sessions: Sequence[Session], now: datetime) -> Iterator[Memo]:
        """A day's recorded sessions show that the person went. Only they can say whether the signal was met."""
        if not self.is_active or self.ladder.stage is None:
            return
        ours = [s for s in sessions if s.sport in self.programme.sports and s.day >= self.enrolment.started_on]
        for day in dict.fromkeys(session.day for session in ours):
            # Strava's figures may not be kept.
            minutes = round(sum(s.moving_s or 0 for s in ours if s.day == day and not s.is_from_strava) / 60) or None
            if (
                memo := self.memo_of(Attempt(day, minutes=minutes), (day, minutes), "a recording", now)
            ).id not in self.memory:
                yield memo


def described(attempt: Attempt) -> list[str]:
    outcome = {True: "done", False: "not yet", None: "" if attempt.is_reported else "recorded"}[attempt.met]
    feeling = f"felt {attempt.feeling} of 5" if attempt.feeling else ""
    return list(filter(None, [outcome, "a fright" if attempt.fright else "", feeling]))

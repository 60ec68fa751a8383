"""One person on one ladder: where they stand, and what is said to them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import cached_property

from stridewatch.domain.athlete import Athlete, HealthNotes
from stridewatch.domain.days import DAY
from stridewatch.domain.health.level import Health, HealthLevel
from stridewatch.domain.memory.memo import Memo, Memory, Topic, memo_id
from stridewatch.domain.programme.answers import facts_of
from stridewatch.domain.programme.attempt import Attempt
from stridewatch.domain.programme.definition import Gate, Programme, Stage
from stridewatch.domain.programme.enrolment import Enrolment, EnrolmentState
from stridewatch.domain.programme.facts import Facts, hold, said
from stridewatch.domain.programme.ladder import Ladder, Move, Turn, first_step, stages_for
from stridewatch.domain.programme.routes import recommended
from stridewatch.domain.session import Session
from stridewatch.domain.wording import count, day_name

REPORT_WITHIN = 3 * DAY
WELL = Health(HealthLevel.UNKNOWN)
WHILE_WAITING = "There is no hurry, and nothing that you have learnt is lost."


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
        return health.rules_out_running or health.rules_out_all_sport or any(c.is_marked for c in health.concerns)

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

    @property
    def heading(self) -> str:
        stage, short = self.ladder.stage, self.programme.short
        if not self.is_active:
            return f"{short}: {self.enrolment.state}"
        if stage is None:
            return f"{short}: you made it"
        if self.offered is None:
            return f"{short}: on hold"
        return f"{short}: {stage.name}" if stage.is_check else f"{short}, step {stage.id}: {stage.name}"

    @property
    def remarks(self) -> list[str]:
        """Why the person stands where they do."""
        turn, ladder, programme = self.latest, self.ladder, self.programme
        if gate := self.closed_gate:
            return [gate.text]
        if self.is_unwell or not self.is_active:
            return []
        if turn is None:
            return ["Your answers show the earlier steps done, so you begin here."] if ladder.step else []
        remarks = [f"{day_name(turn.day)}: {turn.why}" if turn.attempt else turn.why]
        if turn.attempt and turn.attempt.fright:
            remarks.append(programme.after_a_fright)
        is_nearly_through = ladder.step == ladder.highest and ladder.passes
        if 0 < programme.stuck_after <= ladder.sessions_since_highest and not is_nearly_through:
            remarks.append(programme.if_stuck)
        return remarks

    def briefing(self, stage: Stage) -> list[str]:
        """All that goes with a session, but the drill itself."""
        lines = [
            "Keep it short and easy for now, or take a day off." if self.health.is_open else "",
            *self._route(stage),
        ]
        if stage.weeks:
            done, aim = self.ladder.days_to_aim_for(stage, self.today)
            lines.append(f"This week: {done} of {count(aim, 'day')}.")
        if plan := self.session_plan(stage):
            lines.append("The session: " + "; ".join(f"{minutes} min {what}" for minutes, what in plan) + ".")
        lines.append(stage.mistake)
        lines.append(f"Move on when: {move_on(stage)}")
        if not stage.is_check:
            lines.append(" ".join(["Safety:", *stage.safety, *said(self.programme.safety, self.facts)]))
        return list(filter(None, lines))

    def session_plan(self, stage: Stage) -> list[tuple[int, str]]:
        if (shape := self.programme.session) is None or not stage.drills:
            return []
        total = int(self.facts["minutes"])
        drills = stage.drills[-2:] if total < shape.two_drills_below_min else stage.drills
        warm_up, all_drills, _, cool_down = (total * share / sum(shape.shares) for share in shape.shares)
        plan = [(round(warm_up), shape.warm_up), *((int(all_drills / len(drills)), drill) for drill in drills)]
        play_min = total - round(cool_down) - sum(minutes for minutes, _ in plan)
        return [*plan, (play_min, f"play: {stage.play}"), (round(cool_down), shape.cool_down)]

    def closing(self, next_step: str | None = None) -> list[str]:
        """One line of encouragement, and one next step."""
        move = self.latest.move if self.latest else Move.START
        is_waiting = self.latest and self.ladder.stage and not self.offered
        cheer = WHILE_WAITING if is_waiting else self.programme.encouragement[move]
        return [cheer, f"Next: {next_step or self.next_step}"]

    @property
    def next_step(self) -> str:
        name = self.programme.name
        if self.is_unwell:
            if self.athlete.health_notes is HealthNotes.OFF:
                return "See stridewatch status before your next session."
            is_urgent = self.health.level is HealthLevel.EMERGENCY
            return self.health.advice if is_urgent else "Look after your health first; the programme waits for you."
        if not self.is_active:
            verb = "resume" if self.enrolment.state is EnrolmentState.PAUSED else "start"
            by_reply = "reply resume in its note, or " if verb == "resume" else ""
            return f"Whenever you feel like it, {by_reply}run: stridewatch programme {verb} {name}"
        if gate := self.closed_gate:
            return gate.first_do
        if (stage := self.ladder.stage) is None:
            return self.programme.after_the_goal.format_map(self.facts)
        if day := self.unreported_day:
            return f"Say how the session of {day_name(day)} went, as in: done 4"
        return stage.drill

    def cannot_log(self, attempt: Attempt) -> str | None:
        """Why not."""
        if not attempt.is_reported:
            return "say --done, --not-yet or --fright, and how it felt with --feeling 1 to 5."
        if not self.is_active:
            return f"the programme is {self.enrolment.state}. {self.next_step}"
        if gate := self.closed_gate:
            return f"there are no sessions yet. {gate.first_do}"
        if not self.enrolment.started_on <= attempt.day <= self.today:
            return f"the day must be from {day_name(self.enrolment.started_on)}, when you began, to today."
        return None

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

    def _route(self, stage: Stage) -> list[str]:
        rules, routes = self.programme.routes, self.enrolment.routes
        if not (rules and stage.travels_on):
            return []
        if not routes:
            return ["Your route is not scored yet; the guide shows how."]
        best = recommended(rules, routes)
        return [
            f"Route: {best.route.name} ({best.verdict})."
            if best
            else f"No route of yours will do as it is. {rules.if_vetoed}"
        ]


def move_on(stage: Stage) -> str:
    return ", ".join([stage.signal, *provisos(stage)]) + "."


def provisos(stage: Stage) -> tuple[str, ...]:
    """Passes that must lie apart are named in the signal itself."""
    is_a_plain_run = stage.passes > 1 and stage.apart_days == 1 and not stage.needs_a_day_off
    times = f"in {stage.passes} sessions in a row" if is_a_plain_run else ""
    feeling = f"feeling {stage.least_feeling} of 5 or better" if stage.least_feeling else ""
    return tuple(filter(None, (times, feeling)))


def described(attempt: Attempt) -> list[str]:
    outcome = {True: "done", False: "not yet", None: "" if attempt.is_reported else "recorded"}[attempt.met]
    feeling = f"felt {attempt.feeling} of 5" if attempt.feeling else ""
    return list(filter(None, [outcome, "a fright" if attempt.fright else "", feeling]))

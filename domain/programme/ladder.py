"""The ladder engine. The same steps and log always give the same place, and a date alone moves nobody up."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum

from stridewatch.domain.core.days import DAY, WEEK
from stridewatch.domain.core.wording import count
from stridewatch.domain.memory.attempt import Attempt
from stridewatch.domain.programme.definition import Programme, Stage
from stridewatch.domain.programme.facts import Facts, hold

AWAY = 14 * DAY
MISSES_IN_A_ROW = 2
DAYS_BEFORE_BUILDING = 2  # a weekly step adds one day to the best week so far, or to this


class Move(StrEnum):
    START = "start"
    UP = "up"
    HOLD = "hold"
    BACK = "back"
    GOAL = "goal"


@dataclass(frozen=True, slots=True)
class Turn:
    """A line of the log."""

    day: date
    stage: Stage  # where the person stood
    attempt: Attempt | None  # None is time away
    move: Move
    why: str
    wants_a_report: bool = False


def stages_for(programme: Programme, facts: Facts) -> list[Stage]:
    chosen: dict[str, Stage] = {}
    for stage in (stage for stage in programme.stages if hold(stage.when, facts)):
        texts = {name: getattr(stage, name).format_map(facts) for name in ("name", "drill", "signal")}
        chosen.setdefault(stage.id, replace(stage, **texts))
    return list(chosen.values())


def first_step(stages: Sequence[Stage], facts: Facts) -> int:
    """The lowest that the opening check does not show done. Past the last, where it shows them all."""
    return next((n for n, s in enumerate(stages) if not (s.done_when and hold(s.done_when, facts))), len(stages))


@dataclass(slots=True)
class Ladder:
    stages: Sequence[Stage]
    facts: Facts
    week_start: Callable[[date], date]
    step: int
    turns: list[Turn] = field(default_factory=list)
    passes: list[date] = field(default_factory=list)  # on this step
    misses: int = 0  # in a row
    highest: int = 0
    sessions_since_highest: int = 0

    @property
    def stage(self) -> Stage | None:
        """None at the goal."""
        return self.stages[self.step] if self.step < len(self.stages) else None

    def climb(self, attempts: Iterable[Attempt], today: date) -> "Ladder":
        self.highest = self.step
        for attempt in self._sessions(attempt for attempt in attempts if attempt.day <= today):
            self._note_time_away(attempt.day)
            self._catch_up(attempt)
            is_done_already = attempt.stage in (stage.id for stage in self.stages[: self.step] if stage.is_check)
            if (stage := self.stage) and not is_done_already:
                self._take(attempt, stage)
        self._note_time_away(today)
        return self

    def days_to_aim_for(self, stage: Stage, today: date) -> tuple[int, int]:
        """Of a weekly step: the days done this week, and this week's aim."""
        weeks, this_week = Counter(map(self.week_start, self.passes)), self.week_start(today)
        best = max([DAYS_BEFORE_BUILDING, *(days for week, days in weeks.items() if week < this_week)])
        return weeks[this_week], min(int(self.facts[stage.days_a_week]), best + 1)

    def _sessions(self, attempts: Iterable[Attempt]) -> list[Attempt]:
        """A day is one session, however often it was recorded or reported. A check of equipment is none."""
        checks = {stage.id for stage in self.stages if stage.is_check}
        by_day: dict[tuple[date, bool], Attempt] = {}
        for attempt in attempts:
            key = attempt.day, attempt.stage not in checks
            by_day[key] = by_day[key].amended(attempt) if key in by_day else attempt
        return [by_day[key] for key in sorted(by_day)]

    def _note_time_away(self, day: date) -> None:
        latest, stage = self.turns[-1] if self.turns else None, self.stage
        if stage and not stage.is_check and latest and latest.attempt and day - latest.day >= AWAY:
            self.turns.append(Turn(latest.day + AWAY, stage, None, *self._step_back("It has been two weeks or more")))

    def _catch_up(self, attempt: Attempt) -> None:
        """Steps that were passed stay passed, although a changed answer may since have made one of them longer."""
        ids = [stage.id for stage in self.stages]
        passed = {turn.stage.id for turn in self.turns if turn.attempt and turn.attempt.met}
        aimed_at = ids.index(attempt.stage) if attempt.stage in ids else 0
        if aimed_at > self.step and passed.issuperset(ids[self.step : aimed_at]):
            self._go_to(aimed_at)

    def _take(self, attempt: Attempt, stage: Stage) -> None:
        unsaid = _unsaid(attempt, stage)
        is_open = bool(unsaid) and not attempt.fright
        if attempt.fright:
            move, why = self._step_back("That was a fright")
        elif unsaid:
            move, why = Move.HOLD, f"It is logged, and counts once you say {unsaid}."
        elif attempt.stage != stage.id:
            move, why = Move.HOLD, "That session was for another step."
        elif attempt.met and (attempt.feeling or 0) >= stage.least_feeling:
            move, why = self._passed(attempt.day, stage)
        else:
            move, why = self._missed(attempt, stage)
        self.sessions_since_highest = 0 if self.step > self.highest else self.sessions_since_highest + (not is_open)
        self.highest = max(self.highest, self.step)
        self.turns.append(Turn(attempt.day, stage, attempt, move, why, is_open and not stage.is_check))

    def _passed(self, day: date, stage: Stage) -> tuple[Move, str]:
        self.misses = 0
        if stage.needs_a_day_off and any(turn.attempt and day - turn.day == DAY for turn in self.turns[-1:]):
            return Move.HOLD, "That went well. It counts when a day off comes before it."
        if self.passes and (day - self.passes[-1]).days < stage.apart_days:
            return Move.HOLD, f"That went well. It counts with {count(stage.apart_days - 1, 'day')} off in between."
        self.passes.append(day)
        if stage.weeks:
            weeks, needed = Counter(map(self.week_start, self.passes)), int(self.facts[stage.days_a_week])
            if any(weeks[self.week_start(day) - back * WEEK] < needed for back in range(stage.weeks)):
                return Move.HOLD, f"That makes {count(weeks[self.week_start(day)], 'day')} that week."
        elif len(self.passes) < stage.passes:
            return Move.HOLD, f"You did it: {len(self.passes)} of the {stage.passes} in a row that move you on."
        self._go_to(self.step + 1)
        if self.stage is None:
            return Move.GOAL, "You have finished the last step."
        return Move.UP, f"That step ({stage.name}) is done, so you move up."

    def _missed(self, attempt: Attempt, stage: Stage) -> tuple[Move, str]:
        if stage.is_check:
            return Move.HOLD, "The check has not passed yet, and it comes before any session."
        self.misses += 1
        if self.misses >= MISSES_IN_A_ROW:
            return self._step_back("Two sessions in a row were a struggle")
        if not stage.weeks:
            self.passes.clear()
        if attempt.met:
            return Move.HOLD, "You managed it, but it did not feel comfortable yet, so the step stays the same."
        return Move.HOLD, "It did not quite come off this time, so the step stays the same."

    def _step_back(self, reason: str) -> tuple[Move, str]:
        can_go_back = self.step > 0 and not self.stages[self.step - 1].is_check
        self._go_to(self.step - can_go_back)
        if can_go_back:
            return Move.BACK, f"{reason}, so you go back one step, to something you know."
        return Move.HOLD, f"{reason}, so you begin this step afresh."

    def _go_to(self, step: int) -> None:
        self.step, self.passes, self.misses = step, [], 0


def _unsaid(attempt: Attempt, stage: Stage) -> str | None:
    if attempt.met is None:
        return "how it went"
    return "how it felt, from 1 to 5" if attempt.met and stage.least_feeling and attempt.feeling is None else None

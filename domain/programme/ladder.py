"""The ladder replays a person's log to find their step.

The same steps and log always give the same place, and a date alone moves nobody up.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence, Set
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum

from stridewatch.domain.core.days import DAY, WEEK
from stridewatch.domain.core.wording import count
from stridewatch.domain.memory.attempt import Attempt
from stridewatch.domain.programme.definition import Programme, Stage
from stridewatch.domain.programme.facts import Facts, all_hold

AWAY = 14 * DAY  # this long without a session is a step back
MISSES_IN_A_ROW = 2  # and so are this many misses
DAYS_BEFORE_BUILDING = 2  # a weekly step adds one day to the best week so far, or to this


class Move(StrEnum):
    START = "start"
    UP = "up"
    HOLD = "hold"
    BACK = "back"
    GOAL = "goal"


@dataclass(frozen=True, slots=True)
class Turn:
    """A turn is one line of the log."""

    day: date
    stage: Stage  # where the person stood
    attempt: Attempt | None  # None for time away
    move: Move
    why: str
    wants_a_report: bool = False


def stages_for(programme: Programme, facts: Facts) -> list[Stage]:
    """Returns the steps that apply to this person, with their facts filled into the texts."""
    chosen: dict[str, Stage] = {}
    for stage in programme.stages:
        if all_hold(stage.when, facts):
            filled_in = replace(
                stage,
                name=stage.name.format_map(facts),
                drill=stage.drill.format_map(facts),
                signal=stage.signal.format_map(facts),
            )
            chosen.setdefault(stage.id, filled_in)
    return list(chosen.values())


def first_step(stages: Sequence[Stage], facts: Facts) -> int:
    """Returns the lowest step that the opening check does not show done, or one past the last if it shows them all."""
    for step, stage in enumerate(stages):
        if not stage.done_when or not all_hold(stage.done_when, facts):
            return step
    return len(stages)


@dataclass(slots=True)
class Ladder:
    stages: Sequence[Stage]
    facts: Facts
    week_start: Callable[[date], date]
    step: int  # an index into the stages
    turns: list[Turn] = field(default_factory=list)
    passes: list[date] = field(default_factory=list)  # on this step
    misses: int = 0  # in a row
    highest: int = 0  # the highest step reached so far
    sessions_since_highest: int = 0

    @property
    def stage(self) -> Stage | None:
        """There is no stage once the goal is reached."""
        return self.stages[self.step] if self.step < len(self.stages) else None

    def climb(self, attempts: Iterable[Attempt], today: date, unread_days: Set[date]) -> "Ladder":
        self.highest = self.step
        for attempt in self._sessions(attempt for attempt in attempts if attempt.day <= today):
            self._note_time_away(attempt.day)
            self._catch_up(attempt)
            if self.stage and not self._is_for_a_finished_check(attempt):
                self._take(attempt, self.stage)
        self._note_time_away(self._known_until(today, unread_days))
        return self

    def days_to_aim_for(self, stage: Stage, today: date) -> tuple[int, int]:
        """Returns the days done this week on a weekly step, and this week's aim."""
        passes_by_week = self._passes_by_week()
        this_week = self.week_start(today)
        earlier = [days for week, days in passes_by_week.items() if week < this_week]
        best = max([DAYS_BEFORE_BUILDING, *earlier])
        return passes_by_week[this_week], min(self._days_in_a_full_week(stage), best + 1)

    def _sessions(self, attempts: Iterable[Attempt]) -> list[Attempt]:
        """A day is one session, however often it was recorded or reported.

        A check of equipment is kept apart, and comes before that day's session.
        """
        checks = {stage.id for stage in self.stages if stage.is_check}
        by_day: dict[tuple[date, bool], Attempt] = {}
        for attempt in attempts:
            is_session = attempt.stage not in checks
            key = (attempt.day, is_session)
            by_day[key] = by_day[key].amended(attempt) if key in by_day else attempt
        return [by_day[key] for key in sorted(by_day)]

    def _note_time_away(self, day: date) -> None:
        stage = self.stage
        if stage is None or stage.is_check:
            return
        last_day = self._last_session_day()
        if last_day and day - last_day >= AWAY:
            move, why = self._step_back("It has been two weeks or more")
            self.turns.append(Turn(last_day + AWAY, stage, attempt=None, move=move, why=why))

    def _known_until(self, today: date, unread_days: Set[date]) -> date:
        """A day that could not be read may hold a session, so time away is counted only up to the first of them."""
        last_day = self._last_session_day() or today
        return min([today, *(day for day in unread_days if day > last_day)])

    def _last_session_day(self) -> date | None:
        """Returns the day of the latest turn, unless that was time away. One absence thus costs only one step."""
        if self.turns and self.turns[-1].attempt:
            return self.turns[-1].day
        return None

    def _catch_up(self, attempt: Attempt) -> None:
        """Steps that were passed stay passed, although a changed answer may since have made one of them longer."""
        ids = [stage.id for stage in self.stages]
        passed = {turn.stage.id for turn in self.turns if turn.attempt and turn.attempt.met}
        aimed_at = ids.index(attempt.stage) if attempt.stage in ids else 0
        if aimed_at > self.step and passed.issuperset(ids[self.step : aimed_at]):
            self._go_to(aimed_at)

    def _is_for_a_finished_check(self, attempt: Attempt) -> bool:
        return any(stage.is_check and stage.id == attempt.stage for stage in self.stages[: self.step])

    def _take(self, attempt: Attempt, stage: Stage) -> None:
        unsaid = _unsaid(attempt, stage)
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

        is_settled = attempt.fright or not unsaid
        if self.step > self.highest:
            self.highest = self.step
            self.sessions_since_highest = 0
        elif is_settled:
            self.sessions_since_highest += 1
        wants_a_report = not is_settled and not stage.is_check
        self.turns.append(Turn(attempt.day, stage, attempt, move=move, why=why, wants_a_report=wants_a_report))

    def _passed(self, day: date, stage: Stage) -> tuple[Move, str]:
        self.misses = 0
        if stage.needs_a_day_off and self._last_session_day() == day - DAY:
            return Move.HOLD, "That went well. It counts when a day off comes before it."
        if self.passes and (day - self.passes[-1]).days < stage.apart_days:
            return Move.HOLD, f"That went well. It counts with {count(stage.apart_days - 1, 'day')} off in between."
        self.passes.append(day)
        if stage.weeks:
            if not self._has_enough_full_weeks(stage, day):
                days = self._passes_by_week()[self.week_start(day)]
                return Move.HOLD, f"That makes {count(days, 'day')} that week."
        elif len(self.passes) < stage.passes:
            return Move.HOLD, f"You did it: {len(self.passes)} of the {stage.passes} in a row that move you on."
        self._go_to(self.step + 1)
        if self.stage is None:
            return Move.GOAL, "You have finished the last step."
        return Move.UP, f"That step ({stage.name}) is done, so you move up."

    def _has_enough_full_weeks(self, stage: Stage, day: date) -> bool:
        """The weeks must be in a row, and end with that day's."""
        passes_by_week = self._passes_by_week()
        weeks = [self.week_start(day) - back * WEEK for back in range(stage.weeks)]
        return all(passes_by_week[week] >= self._days_in_a_full_week(stage) for week in weeks)

    def _passes_by_week(self) -> Counter[date]:
        return Counter(self.week_start(day) for day in self.passes)

    def _days_in_a_full_week(self, stage: Stage) -> int:
        return int(self.facts[stage.days_a_week])

    def _missed(self, attempt: Attempt, stage: Stage) -> tuple[Move, str]:
        if stage.is_check:
            return Move.HOLD, "The check has not passed yet, and it comes before any session."
        self.misses += 1
        if self.misses >= MISSES_IN_A_ROW:
            return self._step_back("This step did not come in two sessions running")
        if not stage.weeks:
            self.passes.clear()
        if attempt.met:
            return Move.HOLD, "You managed it, but it did not feel comfortable yet, so the step stays the same."
        return Move.HOLD, "It did not quite come off this time, so the step stays the same."

    def _step_back(self, reason: str) -> tuple[Move, str]:
        can_go_back = self.step > 0 and not self.stages[self.step - 1].is_check
        if can_go_back:
            self._go_to(self.step - 1)
            return Move.BACK, f"{reason}, so you go back one step, to something you know."
        self._go_to(self.step)
        return Move.HOLD, f"{reason}, so you begin this step afresh."

    def _go_to(self, step: int) -> None:
        self.step = step
        self.passes = []
        self.misses = 0


def _unsaid(attempt: Attempt, stage: Stage) -> str | None:
    """Returns what the person has still to say before the attempt can count."""
    if attempt.met is None:
        return "how it went"
    if attempt.met and stage.least_feeling and attempt.feeling is None:
        return "how it felt, from 1 to 5"
    return None

"""Holds a plan as a file states it, and turns it into weeks for the rules."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from stridewatch.domain.core.days import NOTHING_BLOCKED, WEEK, Blocked
from stridewatch.domain.core.units import Units
from stridewatch.domain.plan.sizing import UNNAMED_LONG_RUN_M, Sizing
from stridewatch.domain.plan.week import LAST_DAY, Plan, Run, Week
from stridewatch.domain.training.athlete import Level
from stridewatch.domain.workout.amount import Amount
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.tree import Step, Tree, amount_of, hard_part, has_hard_running

GOAL_RACE_MARGIN_SHARE = 0.1  # a race this close to the goal's distance is the goal race
BARE_RACE_MARGIN_SHARE = 0.01  # a run that is not called a race has to be this close
LATE_FROM_DAY = 4  # Friday, in a week that begins on Monday


@dataclass(frozen=True, slots=True)
class Line:
    """A line is one workout, or a day of rest."""

    week: int
    day: int | None  # None: the file gives only the week
    kind: Kind | None  # None: nothing says
    amount: Amount
    title: str = ""
    climb_m: float | None = None
    time_s: float | None = None  # stated beside a distance
    lumped: bool = False  # the rest of a week that is known only by its total
    steps: Tree = ()
    text: str = ""  # for a calendar, with its steps
    place: str = ""  # in the file, such as "row 7, column C"

    @property
    def hard_m(self) -> float:
        """A run that names only its pace, as "tempo" beside a column of distances does, is hard throughout."""
        is_only_a_pace = len(self.steps) == 1 and has_hard_running(self.steps) and not amount_of(self.steps)
        if self.kind is Kind.RACE or (is_only_a_pace and isinstance(self.steps[0], Step)):
            return self.amount.distance_m
        return hard_part(self.steps).distance_m

    @property
    def is_run(self) -> bool:
        if self.kind is not None and not self.kind.is_run:
            return False
        return bool(self.amount) or self.amount.at_least


@dataclass(frozen=True, slots=True)
class WrittenPlan:
    lines: Sequence[Line]
    units: Units = Units.KM
    first_weekday: int = 0
    start: date | None = None  # of its first week

    @property
    def weeks(self) -> range:
        numbers = [line.week for line in self.lines]
        return range(min(numbers), max(numbers) + 1)

    @property
    def has_days(self) -> bool:
        return all(line.day is not None for line in self.lines)

    def start_of(self, week: int) -> date | None:
        return self.start + (week - self.weeks[0]) * WEEK if self.start else None


@dataclass(frozen=True, slots=True)
class Runner:
    """A plan is held against these facts about its runner."""

    level: Level = Level.INTERMEDIATE
    race_m: float | None = None
    current_m: float | None = None
    pace_s_per_km: float | None = None
    blocked: Blocked = NOTHING_BLOCKED


@dataclass(frozen=True, slots=True)
class WeekTotals:
    """These totals are in the file's own terms: time becomes distance only at a pace that the runner gave."""

    week: int
    distance_m: float
    longest_m: float
    time_s: float
    unconverted_s: float  # the time that is not in the distance
    climb_m: float | None
    unmeasured: int
    hard_m: float = 0  # as far as the file states it as a distance

    @property
    def at_least(self) -> bool:
        return bool(self.unmeasured or self.unconverted_s)


def sizing_for(written: WrittenPlan, runner: Runner) -> Sizing:
    amounts = [line.amount for line in written.lines if line.is_run and line.kind is not Kind.RACE]
    by_time = not runner.pace_s_per_km and Sizing.is_mostly_time(amounts)
    return Sizing(runner.pace_s_per_km, by_time=by_time)


def week_totals(written: WrittenPlan, pace_s_per_km: float | None) -> list[WeekTotals]:
    by_week: dict[int, list[Line]] = defaultdict(list)
    for line in written.lines:
        if line.is_run:
            by_week[line.week].append(line)
    return [_totals(week, by_week[week], pace_s_per_km) for week in written.weeks]


def _totals(week: int, lines: Sequence[Line], pace_s_per_km: float | None) -> WeekTotals:
    def distance_m(line: Line) -> float:
        converted_m = 1000 * line.amount.timed_s / pace_s_per_km if pace_s_per_km else 0
        return line.amount.distance_m + converted_m

    climbs_m = [line.climb_m for line in lines if line.climb_m is not None]
    return WeekTotals(
        week=week,
        distance_m=sum(distance_m(line) for line in lines),
        longest_m=max((distance_m(line) for line in lines if not line.lumped), default=0),
        time_s=sum(line.time_s or line.amount.timed_s for line in lines),
        unconverted_s=0 if pace_s_per_km else sum(line.amount.timed_s for line in lines),
        climb_m=sum(climbs_m) if climbs_m else None,
        unmeasured=sum(1 for line in lines if line.amount.at_least),
        hard_m=sum(line.hard_m for line in lines),
    )


def as_plan(written: WrittenPlan, runner: Runner) -> Plan:
    """The plan begins with the first week that has a run. Each run's `ref` is the index of its line."""
    sizing = sizing_for(written, runner)
    runs = _runs_in_order(written)
    last_week = written.weeks[-1]
    first_week = min((line.week for line in runs.values()), default=last_week)

    goal = None
    race_week = None
    if runner.race_m:
        goal = _goal_race(list(runs.values()), runner.race_m, last_week)
        race_week = goal.week if goal else last_week

    by_week: dict[int, dict[str, Line]] = defaultdict(dict)
    for ref, line in runs.items():
        by_week[line.week][ref] = line
    weeks = [
        Week(
            number=number,
            runs=_runs_of_a_week(by_week[number], goal, sizing),
            is_race_week=number == race_week,
            partial=number == first_week
            and _opens_late(written, list(by_week[number].values()), len(by_week[number + 1])),
            first_weekday=written.first_weekday,
        )
        for number in range(first_week, last_week + 1)
    ]
    return Plan(
        weeks=weeks,
        level=runner.level,
        units=sizing.measure(written.units),
        race_m=runner.race_m,
        current_m=runner.current_m,
        blocked=runner.blocked,
    )


def _opens_late(written: WrittenPlan, runs: Sequence[Line], runs_next_week: int) -> bool:
    """A dated plan that begins on a weekend has no first week to hold its second against."""
    is_late = all((run.day or 0) >= LATE_FROM_DAY for run in runs)
    return written.start is not None and is_late and 2 * len(runs) <= runs_next_week


def as_written(plan: Plan) -> WrittenPlan:
    lines = []
    for week in plan.weeks:
        # An empty week needs a line too, or it would be lost at either end of the plan.
        runs = week.runs or [Run(day=0, kind=Kind.REST, distance_m=0)]
        lines += [
            Line(
                week=week.number,
                day=run.day,
                kind=run.kind,
                amount=run.amount,
                title=run.title,
                climb_m=run.climb_m,
                steps=run.steps,
            )
            for run in runs
        ]
    return WrittenPlan(lines)


def from_today_on(plan: Plan, first_day: date, today: date) -> Plan:
    """Dates the plan, and holds its past days fast. One wholly in the past is a template, so all may change."""
    if today >= first_day + len(plan.weeks) * WEEK:
        return plan
    weeks = []
    for index, week in enumerate(plan.weeks):
        start = first_day + index * WEEK
        days_past = max(0, min(7, (today - start).days))
        runs = tuple(replace(run, done=run.day < days_past) for run in week.runs)
        weeks.append(replace(week, runs=runs, first_open_day=days_past, start=start))
    return replace(plan, weeks=weeks)


def _runs_in_order(written: WrittenPlan) -> dict[str, Line]:
    """Picks the lines that are runs, each under its `ref`."""
    runs = {str(index): line for index, line in enumerate(written.lines) if line.is_run}
    refs = sorted(runs, key=lambda ref: (runs[ref].week, runs[ref].day or 0))
    return {ref: runs[ref] for ref in refs}


def _runs_of_a_week(lines: dict[str, Line], goal: Line | None, sizing: Sizing) -> tuple[Run, ...]:
    runs = [_run(ref, line, sizing, is_goal_race=line is goal) for ref, line in lines.items()]
    if not runs:
        return ()
    longest = max(runs, key=lambda run: run.distance_m)
    is_unnamed = lines[longest.ref].kind is None and not longest.is_goal_race
    if is_unnamed and longest.distance_m >= UNNAMED_LONG_RUN_M:
        return tuple(replace(run, kind=Kind.LONG) if run is longest else run for run in runs)
    return tuple(runs)


def _run(ref: str, line: Line, sizing: Sizing, is_goal_race: bool) -> Run:
    kind = line.kind or Kind.EASY
    return sizing.run(
        day=LAST_DAY if line.day is None else line.day,
        kind=Kind.RACE if is_goal_race else kind,
        amount=line.amount,
        time_s=line.time_s,
        climb_m=line.climb_m,
        is_goal_race=is_goal_race,
        ref=ref,
        title=line.title,
        steps=line.steps,
        text=line.text,
        lumped=line.lumped,
    )


def _goal_race(runs: list[Line], race_m: float, last_week: int) -> Line | None:
    def is_within(line: Line, share: float) -> bool:
        return abs(line.amount.distance_m - race_m) <= share * race_m

    races = [line for line in runs if line.kind is Kind.RACE]
    if of_that_distance := [line for line in races if is_within(line, GOAL_RACE_MARGIN_SHARE)]:
        return of_that_distance[-1]
    if in_last_week := [line for line in races if line.week == last_week]:
        return in_last_week[-1]
    # In a grid of bare numbers, a closing 42.2 is the marathon.
    if runs and runs[-1].kind is None and is_within(runs[-1], BARE_RACE_MARGIN_SHARE):
        return runs[-1]
    return None

"""A plan as a file states it, and its conversion into weeks for the rules."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from stridewatch.domain.core.days import NOTHING_BLOCKED, WEEK, Blocked
from stridewatch.domain.core.units import Units
from stridewatch.domain.plan.sizing import UNNAMED_LONG_RUN_M, Sizing
from stridewatch.domain.plan.week import Plan, Run, Week
from stridewatch.domain.training.athlete import Level
from stridewatch.domain.workout.amount import Amount
from stridewatch.domain.workout.kind import Kind


@dataclass(frozen=True, slots=True)
class Line:
    """One workout, or a day of rest."""

    week: int
    day: int | None  # None: the file gives only the week
    kind: Kind | None  # None: nothing says
    amount: Amount
    title: str = ""
    climb_m: float | None = None
    time_s: float | None = None  # stated beside a distance
    lumped: bool = False

    @property
    def is_run(self) -> bool:
        return (self.kind is None or self.kind.is_run) and bool(self.amount or self.amount.at_least)


@dataclass(frozen=True, slots=True)
class WrittenPlan:
    lines: Sequence[Line]
    units: Units = Units.KM
    first_weekday: int = 0
    start: date | None = None  # of its first week

    @property
    def weeks(self) -> range:
        return range(min(line.week for line in self.lines), max(line.week for line in self.lines) + 1)

    @property
    def has_days(self) -> bool:
        return all(line.day is not None for line in self.lines)

    def start_of(self, week: int) -> date | None:
        return self.start + (week - self.weeks[0]) * WEEK if self.start else None


@dataclass(frozen=True, slots=True)
class Runner:
    """What the plan is held against."""

    level: Level = Level.INTERMEDIATE
    race_m: float | None = None
    current_m: float | None = None
    pace_s_per_km: float | None = None
    blocked: Blocked = NOTHING_BLOCKED


@dataclass(frozen=True, slots=True)
class WeekTotals:
    """A week in the file's own terms: time becomes distance only at a pace that the runner gave."""

    week: int
    distance_m: float
    longest_m: float
    time_s: float
    unconverted_s: float  # the time that is not in the distance
    climb_m: float | None
    unmeasured: int

    @property
    def at_least(self) -> bool:
        return bool(self.unmeasured or self.unconverted_s)


def sizing_for(written: WrittenPlan, runner: Runner) -> Sizing:
    amounts = [line.amount for line in written.lines if line.is_run and line.kind is not Kind.RACE]
    return Sizing(runner.pace_s_per_km, by_time=not runner.pace_s_per_km and Sizing.is_mostly_time(amounts))


def week_totals(written: WrittenPlan, pace_s_per_km: float | None) -> list[WeekTotals]:
    by_week: dict[int, list[Line]] = defaultdict(list)
    for line in written.lines:
        by_week[line.week] += [line] if line.is_run else []

    def distance_m(line: Line) -> float:
        return line.amount.distance_m + (1000 * line.amount.timed_s / pace_s_per_km if pace_s_per_km else 0)

    return [
        WeekTotals(
            week,
            sum(map(distance_m, lines)),
            max((distance_m(line) for line in lines if not line.lumped), default=0),
            sum(line.time_s or line.amount.timed_s for line in lines),
            0 if pace_s_per_km else sum(line.amount.timed_s for line in lines),
            sum(climbs) if (climbs := [line.climb_m for line in lines if line.climb_m is not None]) else None,
            unmeasured=sum(line.amount.at_least for line in lines),
        )
        for week in written.weeks
        for lines in [by_week[week]]
    ]


def as_plan(written: WrittenPlan, runner: Runner) -> Plan:
    """It begins with the first week that has a run. Each run's `ref` is the index of its line."""
    sizing, last = sizing_for(written, runner), written.weeks[-1]
    runs = sorted(
        ((index, line) for index, line in enumerate(written.lines) if line.is_run),
        key=lambda pair: (pair[1].week, pair[1].day or 0),
    )
    goal = _goal_race([line for _, line in runs], runner.race_m, last) if runner.race_m else None
    race_week = goal.week if goal else last if runner.race_m else None
    by_week = defaultdict(list)
    for index, line in runs:
        by_week[line.week].append((index, line))
    weeks = [
        Week(
            number, _runs(by_week[number], goal, sizing), None, number == race_week, first_weekday=written.first_weekday
        )
        for number in range(runs[0][1].week if runs else last, last + 1)
    ]
    measure = sizing.measure(written.units)
    return Plan(weeks, runner.level, measure, runner.race_m, current_m=runner.current_m, blocked=runner.blocked)


def as_written(plan: Plan) -> WrittenPlan:
    lines = [
        Line(week.number, run.day, run.kind, run.amount, run.title, run.climb_m)
        for week in plan.weeks
        for run in week.runs or [Run(0, Kind.REST, 0)]
    ]
    return WrittenPlan(lines)


def from_today_on(plan: Plan, first_day: date, today: date) -> Plan:
    """With its past days held fast. A plan that lies wholly in the past is a template, and all of it may change."""
    if today >= first_day + len(plan.weeks) * WEEK:
        return plan
    weeks = []
    for index, week in enumerate(plan.weeks):
        open_from = max(0, min(7, (today - first_day).days - 7 * index))
        runs = tuple(replace(run, done=run.day < open_from) for run in week.runs)
        weeks.append(replace(week, runs=runs, first_open_day=open_from, start=first_day + index * WEEK))
    return replace(plan, weeks=weeks)


def _runs(lines: list[tuple[int, Line]], goal: Line | None, sizing: Sizing) -> tuple[Run, ...]:
    runs = [
        sizing.run(
            6 if line.day is None else line.day,
            Kind.RACE if line is goal else line.kind or Kind.EASY,
            line.amount,
            line.time_s,
            line.climb_m,
            is_goal_race=line is goal,
            ref=str(index),
            title=line.title,
            lumped=line.lumped,
        )
        for index, line in lines
    ]
    longest = max(runs, key=lambda run: run.distance_m, default=None)
    unnamed = {str(index) for index, line in lines if line.kind is None and line is not goal}
    is_long = longest and longest.ref in unnamed and longest.distance_m >= UNNAMED_LONG_RUN_M
    return tuple(replace(run, kind=Kind.LONG) if is_long and run is longest else run for run in runs)


def _goal_race(runs: list[Line], race_m: float, last_week: int) -> Line | None:
    races = [line for line in runs if line.kind is Kind.RACE]
    of_that_distance = [line for line in races if abs(line.amount.distance_m - race_m) <= 0.1 * race_m]
    in_final_week = [line for line in races if line.week == last_week]
    # In a grid of bare numbers, a closing 42.2 is the marathon.
    closing = [line for line in runs[-1:] if not line.kind and abs(line.amount.distance_m - race_m) <= 0.01 * race_m]
    return next(reversed(of_that_distance or in_final_week or closing), None)

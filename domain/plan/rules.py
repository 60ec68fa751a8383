"""The twelve plan rules, for a plan in a file and a plan on the calendar alike."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from stridewatch.domain.athlete import Level
from stridewatch.domain.plan import load_rules, race_rules
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.kind import Kind
from stridewatch.domain.plan.week import Plan, Run, Week
from stridewatch.domain.units import Units

LOAD_RULES = (
    load_rules.volume_jump,
    load_rules.long_run_share,
    load_rules.long_run_jump,
    load_rules.too_many_hard_days,
    load_rules.back_to_back,
    load_rules.no_rest_day,
    load_rules.no_cutback,
    load_rules.start_too_high,
)
RACE_RULES = (
    race_rules.long_run_too_short,
    race_rules.peak_too_late,
    race_rules.taper_too_heavy,
    race_rules.no_race_session,
)


def check(plan: Plan) -> list[Breach]:
    """Worst first; then by week, with whole-plan breaches ahead."""
    breaches = [breach for rule in (*LOAD_RULES, *RACE_RULES) for breach in rule(plan)]
    return sorted(breaches, key=lambda b: (-b.severity.rank, b.week is not None, b.week.number if b.week else 0))


@dataclass(frozen=True, slots=True)
class NumberedRun:
    week: int
    run: Run


def numbered_plan(
    runs: Iterable[NumberedRun],
    level: Level = Level.INTERMEDIATE,
    race_m: float | None = None,
    current_m: float | None = None,
    units: Units = Units.KM,
) -> Plan:
    """A plan from runs with week numbers and no dates. It begins with the first week that has a run."""
    rows = sorted(runs, key=lambda row: (row.week, row.run.day))
    if not rows:
        return Plan((), level, units)
    first, last = rows[0].week, rows[-1].week
    goal = _goal_race(rows, race_m) if race_m else None
    race_week = goal.week if goal else last if race_m else None
    by_week = defaultdict(list)
    for row in rows:
        by_week[row.week].append(replace(row.run, is_goal_race=True) if row is goal else row.run)
    weeks = [Week(n, tuple(by_week[n]), is_race_week=n == race_week) for n in range(first, last + 1)]
    return Plan(weeks, level, units, race_m, current_m=current_m)


def _goal_race(rows: list[NumberedRun], race_m: float) -> NumberedRun | None:
    races = [row for row in rows if row.run.kind is Kind.RACE]
    of_that_distance = [row for row in races if abs(row.run.distance_m - race_m) <= 0.1 * race_m]
    in_final_week = [row for row in races if row.week == rows[-1].week]
    return next(reversed(of_that_distance or in_final_week), None)

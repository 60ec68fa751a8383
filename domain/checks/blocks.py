"""The twelve rules over the timeline. Each A race closes a block; the end of the calendar closes nothing."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from stridewatch.domain.athlete import Level
from stridewatch.domain.checks.allowances import with_allowances
from stridewatch.domain.checks.caveats import with_caveats
from stridewatch.domain.checks.timeline import Timeline, days_of
from stridewatch.domain.days import Days
from stridewatch.domain.event import WORKOUT
from stridewatch.domain.evidence import WINDOW_WEEKS
from stridewatch.domain.finding import Finding, plan_subject, race_subject
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.race_rules import no_race_session
from stridewatch.domain.plan.rules import LOAD_RULES, RACE_RULES
from stridewatch.domain.plan.week import Plan
from stridewatch.domain.plan.workout import Workout


@dataclass(frozen=True)
class Block:
    plan: Plan  # with all the weeks before the block, which it is measured against
    race: Workout | None
    is_filled: bool  # planned all the way to the race


def blocks(line: Timeline, level: Level) -> Iterator[Block]:
    """Those with a week that can still change."""
    whole = _with_opening(line, Plan(line.weeks, level, line.history.athlete.units, long_run_memory=WINDOW_WEEKS))
    start = 0
    for race in (workout for workout in line.workouts if workout.is_goal_race):
        end = line.index_of(race.day) + 1
        if WINDOW_WEEKS < end <= len(line.weeks):
            plan = _up_to(whole, min(start, end - 1), end, race.amount.whole_distance_m)
            still_ahead = [week for week in plan.build_up[:-1] if week.number >= 0]
            yield Block(plan, race, is_filled=not any(week.partial for week in still_ahead))
        start = end
    if start < len(line.weeks):
        yield Block(_up_to(whole, start, len(line.weeks), None), None, is_filled=False)


def _up_to(whole: Plan, start: int, end: int, race_m: float | None) -> Plan:
    opens_here = start <= whole.opening < end
    return replace(
        whole,
        weeks=whole.weeks[:end],
        block_start=start,
        race_m=race_m,
        opening=whole.opening if opens_here else 0,
        current_m=whole.current_m if opens_here else None,
    )


def _with_opening(line: Timeline, plan: Plan) -> Plan:
    """A plan opens only once: in its first week, with no workouts in the weeks behind."""
    first = next((workout for workout in line.workouts if workout.event.category == WORKOUT), None)
    recent = [week for week in line.past[-4:] if not week.partial and not week.is_race_week]
    if first is None or first.day < line.history.this_week or not recent:
        return plan
    current_m = sum(week.training_m for week in recent) / len(recent)
    return replace(plan, opening=line.index_of(first.day), current_m=current_m)


def block_findings(block: Block, line: Timeline) -> Iterator[Finding]:
    plan = block.plan
    on_load = [breach for rule in LOAD_RULES for breach in rule(plan)]
    first_number = max(0, plan.weeks[plan.block_start].number)
    for breach in on_load:
        if breach.week and breach.week.number >= first_number:
            days = days_of(breach.week)
            yield _finding(with_allowances(breach, on_load, plan), line, plan_subject(days.first), days)

    if block.race is None or block.race.day < line.history.today:
        return
    # Until the calendar reaches the race, a missing long run or taper is only a missing entry.
    for breach in (b for rule in (RACE_RULES if block.is_filled else [no_race_session]) for b in rule(plan)):
        if breach.week is None or breach.week.number >= 0:
            days = days_of(breach.week) if breach.week else Days(block.race.day, block.race.day)
            days = Days(days.first, min(days.last, block.race.day))
            yield _finding(with_allowances(breach, on_load, plan), line, race_subject(block.race.day), days)


def _finding(breach: Breach, line: Timeline, subject: str, days: Days) -> Finding:
    finding = Finding(
        breach.code, breach.severity, subject, days.first, days.last, breach.headline, breach.detail, breach.advice
    )
    weeks = breach.basis
    basis = Days(days_of(weeks[0]).first, days_of(weeks[-1]).last) if weeks else None
    estimated = bool(weeks) and any(week.estimated for week in (*weeks, breach.week) if week)
    return with_caveats(finding, line, basis, [run for week in weeks for run in week.runs], estimated)

"""Applies the plan rules to the timeline.

Each A race closes a block, whereas the end of the calendar closes nothing.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from stridewatch.domain.assessment.bearing import ABOUT_THE_LONGEST_RUN
from stridewatch.domain.assessment.checks.allowances import KNOWN_METHOD, with_allowances
from stridewatch.domain.assessment.checks.caveats import with_caveats
from stridewatch.domain.assessment.checks.spike import FOR_A_BIG_TUNE_UP
from stridewatch.domain.assessment.timeline import Timeline, days_of
from stridewatch.domain.core.days import WEEK, Days
from stridewatch.domain.core.finding import Finding, plan_subject, race_subject
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.rules.catalogue import CALENDAR_LOAD_RULES, CALENDAR_RACE_RULES, LOAD_RULES, RACE_RULES
from stridewatch.domain.plan.rules.race import no_race_session
from stridewatch.domain.plan.week import Plan
from stridewatch.domain.training.athlete import Level
from stridewatch.domain.training.event import WORKOUT
from stridewatch.domain.training.evidence import WINDOW_WEEKS
from stridewatch.domain.workout.planned import Workout

LONGEST_BLOCK = 18 * WEEK  # where no race closes one sooner
SHORTEST_BUILD_UP_WEEKS = 8  # training from before an earlier race still counts towards a race this soon after it
TOO_LATE_TO_BUILD_DAYS = 14
CURRENT_VOLUME_WEEKS = 4  # their mean is what a plan's first week is held against
DO_NOT_CRAM = "Do not cram now: run it evenly and for fun, or choose a later race."

_ON_LOAD = (*LOAD_RULES, *CALENDAR_LOAD_RULES)
_ON_THE_RACE = (*RACE_RULES, *CALENDAR_RACE_RULES)
_RACE_CODES = frozenset(rule.__name__ for rule in _ON_THE_RACE)


@dataclass(frozen=True)
class Block:
    plan: Plan  # with all the weeks before the block, which it is measured against
    first_number: int  # of the first week that it reports on
    race: Workout | None = None  # one that is still to be run
    is_filled: bool = False  # planned all the way to the race

    def judge(self, plan: Plan) -> list[Breach]:
        """Finds the breaches of the block's own plan, or of a repair of it."""
        on_load = [breach for rule in _ON_LOAD for breach in rule(plan)]
        breaches = [breach for breach in on_load if breach.week and breach.week.number >= self.first_number]
        if self.race:
            # Until the calendar reaches the race, a missing long run or taper is only a missing entry.
            race_rules = _ON_THE_RACE if self.is_filled else (no_race_session,)
            on_the_race = [breach for rule in race_rules for breach in rule(plan)]
            breaches += [breach for breach in on_the_race if breach.week is None or breach.week.number >= 0]
        return [with_allowances(breach, on_load, plan) for breach in breaches]

    def subject_of(self, breach: Breach) -> str:
        if self.race and breach.code in _RACE_CODES:
            return race_subject(self.race.day)
        assert breach.week
        return plan_subject(days_of(breach.week).first)


def blocks(line: Timeline, level: Level) -> Iterator[Block]:
    """Yields the blocks that have a week which can still change."""
    whole = Plan(
        weeks=line.weeks,
        level=level,
        units=line.measure,
        long_run_memory=WINDOW_WEEKS,
        blocked=line.history.athlete.blocked,
        earlier=line.earlier,
    )
    whole = _with_opening(line, whole)
    goal_races = [workout for workout in line.workouts if workout.is_goal_race]
    # `start` and `end` are indexes into the weeks, of which the first `WINDOW_WEEKS` are past.
    start = 0
    for race in goal_races:
        end = line.index_of(race.day) + 1
        if WINDOW_WEEKS < end <= len(line.weeks):
            build_up_start = max(0, min(start, end - SHORTEST_BUILD_UP_WEEKS))
            plan = _up_to(whole, build_up_start, end, race.amount.whole_distance_m)
            yield Block(
                plan=plan,
                first_number=_first_open_number(start),
                race=race if race in line.still_to_run else None,
                is_filled=not any(week.partial for week in plan.build_up[:-1] if week.number >= 0),
            )
        start = end
    if start < len(line.weeks):
        plan = _up_to(whole, start, len(line.weeks), race_m=None)
        yield Block(plan=plan, first_number=_first_open_number(start))


def _first_open_number(index: int) -> int:
    """Returns the number of the first week, from that index on, that is not past."""
    return max(0, index - WINDOW_WEEKS)


def _up_to(whole: Plan, start: int, end: int, race_m: float | None) -> Plan:
    opens_here = start <= whole.opening < end
    return replace(
        whole,
        weeks=tuple(whole.weeks[:end]),
        block_start=start,
        race_m=race_m,
        opening=whole.opening if opens_here else 0,
        current_m=whole.current_m if opens_here else None,
    )


def _with_opening(line: Timeline, plan: Plan) -> Plan:
    """A plan opens only once: in its first week, with no workouts in the weeks behind."""
    first = next((workout for workout in line.workouts if workout.event.category == WORKOUT), None)
    recent = [week for week in line.past[-CURRENT_VOLUME_WEEKS:] if not week.partial and not week.is_race_week]
    if first is None or first.day < line.history.this_week or not recent:
        return plan
    current_m = sum(week.base_m for week in recent) / len(recent)
    return replace(plan, opening=line.index_of(first.day), current_m=current_m)


def block_findings(block: Block, line: Timeline) -> Iterator[Finding]:
    for breach in block.judge(block.plan):
        days = _days_concerned(breach, block)
        advice = _advice(breach, block, line)
        caps_a_run = breach.code in ABOUT_THE_LONGEST_RUN and advice == breach.advice
        finding = Finding(
            code=breach.code,
            severity=breach.severity,
            subject=block.subject_of(breach),
            day=days.first,
            last_day=days.last,
            headline=breach.headline,
            detail=breach.detail,
            advice=advice,
            conditional=breach.is_unsure,
            cap_m=breach.allowed_m if caps_a_run else None,
        )
        yield _with_caveats_of_basis(finding, breach, line)


def _days_concerned(breach: Breach, block: Block) -> Days:
    if block.race and breach.code in _RACE_CODES:
        if breach.week is None:
            return Days(block.race.day, block.race.day)
        days = days_of(breach.week)
        return Days(days.first, min(days.last, block.race.day))
    assert breach.week
    return days_of(breach.week)


def _with_caveats_of_basis(finding: Finding, breach: Breach, line: Timeline) -> Finding:
    weeks = breach.basis
    if not weeks:
        return finding
    basis = Days(days_of(weeks[0]).first, days_of(weeks[-1]).last)
    runs = [run for week in weeks for run in week.runs]
    estimated = any(week.estimated for week in (*weeks, breach.week) if week)
    return with_caveats(finding, line, basis, runs, estimated)


def _advice(breach: Breach, block: Block, line: Timeline) -> str:
    """Gives the rule's own advice, unless it is too late to follow it."""
    if breach.week is None:
        if (
            breach.advice != KNOWN_METHOD
            and block.race
            and (block.race.day - line.history.today).days <= TOO_LATE_TO_BUILD_DAYS
        ):
            return DO_NOT_CRAM
        return breach.advice
    runs = breach.week.runs
    if breach.code in ABOUT_THE_LONGEST_RUN:
        runs = tuple(run for run in runs if run.distance_m == breach.week.longest_m)
    if all(run.done for run in runs):
        return "That is done now, so keep the next days easy."
    if breach.code == "long_run_jump" and breach.week.longest_is_a_race:
        return FOR_A_BIG_TUNE_UP
    return breach.advice

"""The plan rules over the timeline. Each A race closes a block; the end of the calendar closes nothing."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from stridewatch.domain.assessment.checks.allowances import with_allowances
from stridewatch.domain.assessment.checks.caveats import with_caveats
from stridewatch.domain.assessment.timeline import Timeline, days_of
from stridewatch.domain.core.days import Days
from stridewatch.domain.core.finding import Finding, plan_subject, race_subject
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.rules.catalogue import LOAD_RULES, RACE_RULES
from stridewatch.domain.plan.rules.missed import missed_week
from stridewatch.domain.plan.rules.race import no_race_session
from stridewatch.domain.plan.rules.spacing import CALENDAR_LOAD_RULES, CALENDAR_RACE_RULES
from stridewatch.domain.plan.week import Plan
from stridewatch.domain.training.athlete import Level
from stridewatch.domain.training.event import WORKOUT
from stridewatch.domain.training.evidence import WINDOW_WEEKS
from stridewatch.domain.workout.planned import Workout

SHORTEST_BUILD_UP_WEEKS = 8  # training from before an earlier race still counts towards a race this soon after it
TOO_LATE_TO_BUILD_DAYS = 14
DO_NOT_CRAM = "Do not cram now: run it evenly and for fun, or choose a later race."

_ON_LOAD = (*LOAD_RULES, *CALENDAR_LOAD_RULES, missed_week)
_ON_THE_RACE = (*RACE_RULES, *CALENDAR_RACE_RULES)
_ABOUT_THE_LONGEST_RUN = frozenset({"long_run_jump", "long_run_share"})
_RACE_CODES = frozenset(rule.__name__ for rule in _ON_THE_RACE)


@dataclass(frozen=True)
class Block:
    plan: Plan  # with all the weeks before the block, which it is measured against
    first_number: int  # of the first week that it reports on
    race: Workout | None = None  # one that is still to be run
    is_filled: bool = False  # planned all the way to the race

    def judge(self, plan: Plan) -> list[Breach]:
        """Its own plan, or a repair of it."""
        on_load = [breach for rule in _ON_LOAD for breach in rule(plan)]
        breaches = [breach for breach in on_load if breach.week and breach.week.number >= self.first_number]
        if self.race:
            # Until the calendar reaches the race, a missing long run or taper is only a missing entry.
            on_the_race = (b for rule in (_ON_THE_RACE if self.is_filled else [no_race_session]) for b in rule(plan))
            breaches += [breach for breach in on_the_race if breach.week is None or breach.week.number >= 0]
        return [with_allowances(breach, on_load, plan) for breach in breaches]

    def subject_of(self, breach: Breach) -> str:
        if self.race and breach.code in _RACE_CODES:
            return race_subject(self.race.day)
        assert breach.week
        return plan_subject(days_of(breach.week).first)


def blocks(line: Timeline, level: Level) -> Iterator[Block]:
    """Those with a week that can still change."""
    blocked = line.history.athlete.blocked
    whole = _with_opening(line, Plan(line.weeks, level, line.measure, long_run_memory=WINDOW_WEEKS, blocked=blocked))
    start = 0
    for race in (workout for workout in line.workouts if workout.is_goal_race):
        end = line.index_of(race.day) + 1
        if WINDOW_WEEKS < end <= len(line.weeks):
            plan = _up_to(whole, max(0, min(start, end - SHORTEST_BUILD_UP_WEEKS)), end, race.amount.whole_distance_m)
            is_filled = not any(week.partial for week in plan.build_up[:-1] if week.number >= 0)
            yield Block(plan, max(0, start - WINDOW_WEEKS), race if race in line.still_to_run else None, is_filled)
        start = end
    if start < len(line.weeks):
        yield Block(_up_to(whole, start, len(line.weeks), None), max(0, start - WINDOW_WEEKS))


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
    recent = [week for week in line.past[-4:] if not week.partial and not week.is_race_week]
    if first is None or first.day < line.history.this_week or not recent:
        return plan
    current_m = sum(week.training_m for week in recent) / len(recent)
    return replace(plan, opening=line.index_of(first.day), current_m=current_m)


def block_findings(block: Block, line: Timeline) -> Iterator[Finding]:
    for breach in block.judge(block.plan):
        days = days_of(breach.week) if breach.week else None
        if block.race and breach.code in _RACE_CODES:
            days = Days(
                days.first if days else block.race.day, min(days.last, block.race.day) if days else block.race.day
            )
        assert days
        advice = _advice(breach, block, line)
        finding = Finding(
            breach.code,
            breach.severity,
            block.subject_of(breach),
            days.first,
            days.last,
            breach.headline,
            breach.detail,
            advice,
        )
        weeks = breach.basis
        basis = Days(days_of(weeks[0]).first, days_of(weeks[-1]).last) if weeks else None
        estimated = bool(weeks) and any(week.estimated for week in (*weeks, breach.week) if week)
        yield with_caveats(finding, line, basis, [run for week in weeks for run in week.runs], estimated)


def _advice(breach: Breach, block: Block, line: Timeline) -> str:
    """The rule's own, unless it is too late to follow it."""
    if breach.week is None:
        is_near = block.race and (block.race.day - line.history.today).days <= TOO_LATE_TO_BUILD_DAYS
        return DO_NOT_CRAM if is_near else breach.advice
    runs = breach.week.runs
    if breach.code in _ABOUT_THE_LONGEST_RUN:
        runs = tuple(run for run in runs if run.distance_m == breach.week.longest_m)
    return "That is done now, so keep the next days easy." if all(run.done for run in runs) else breach.advice

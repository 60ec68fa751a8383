"""What was run decides what the weeks ahead are measured against.

A week or a run that went far beyond both its plan and what came before is no base to build on. A volume that was held
lately is one, even after some lighter weeks. All the figures are coaching conventions.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from stridewatch.domain.assessment.pairing import MOST_DAYS_MOVED_IF_LONG
from stridewatch.domain.assessment.timeline import UNWELL_FROM_DAYS, Timeline, date_of, days_of
from stridewatch.domain.core.days import Days
from stridewatch.domain.core.finding import Severity
from stridewatch.domain.plan.rules.limits import (
    COMPARED_WEEKS,
    FREE_RISE_M,
    SPIKE_WARN_SHARE,
    base_for_m,
    rise_severity,
)
from stridewatch.domain.plan.week import Run, Week
from stridewatch.domain.training.athlete import Level
from stridewatch.domain.training.baseline import LONGEST_RUN_DAYS
from stridewatch.domain.workout.kind import Kind

HELD_WITHIN_WEEKS = 8
AFTER_A_RACE_WEEKS = 6
MOST_IDLE_WEEKS = 3  # after a race. More is a break like any other.
WEEKS_THAT_HOLD = 2  # a volume was held if so many weeks reached it
# A week with no plan is an overshoot once it rises by more than both of these.
UNPLANNED_RISE_SHARE = 0.5
UNPLANNED_RISE_M = 8000

# The same goes for a week's climb, whether it had a plan or not.
CLIMB_RISE_SHARE = 1.0
CLIMB_RISE_M = 1000
FEWEST_WEEKS_OF_CLIMB = 4


def with_bases(line: Timeline, level: Level) -> Timeline:
    """Marks each week with the volume held before it, and each overshoot with what it was meant to be."""
    so_far = [*line.earlier, *line.past, line.ahead[0]]
    done = [(date_of(run, week), run) for week in so_far for run in week.runs if run.done]
    weeks = []
    for week in line.weeks:
        before = [earlier for earlier in so_far if 0 < week.number - earlier.number <= HELD_WITHIN_WEEKS]
        if before:
            week = replace(week, held_m=_held_m(before, line), follows_a_race=_follows_a_race(week, line))
        if before and week.number <= 0 and _is_all_read(before[-COMPARED_WEEKS:], line):
            runs = tuple(_marked(run, date_of(run, week), done, line) for run in week.runs)
            week = replace(week, runs=runs, meant_m=_meant_for_the_week_m(week, before, line, level))
            week = replace(week, meant_climb_m=_meant_climb_m(week, before, line))
        weeks.append(week)
    return replace(line, weeks=weeks)


def trained_m(week: Week) -> int:
    """This is what was run, less any race."""
    return sum(run.distance_m for run in week.runs if run.done and run.kind is not Kind.RACE)


def planned_m(week: Week, line: Timeline) -> int:
    """This is 0 for a week that had no plan."""
    days = days_of(week)
    runs = map(line.as_run, line.planned(days) if line.had_a_plan(days) else ())
    return sum(run.distance_m for run in runs if run.kind is not Kind.RACE)


def _held_m(before: Sequence[Week], line: Timeline) -> int:
    breaks = [spell for spell in line.unwell if len(spell) >= UNWELL_FROM_DAYS and spell.first <= line.history.today]
    lost_until = max((spell.last for spell in breaks), default=date.min)
    volumes_m = sorted(trained_m(week) for week in before if days_of(week).first > lost_until)
    return volumes_m[-WEEKS_THAT_HOLD] if len(volumes_m) >= WEEKS_THAT_HOLD else 0


def _follows_a_race(week: Week, line: Timeline) -> bool:
    before = [one for one in line.weeks if 0 < week.number - one.number <= AFTER_A_RACE_WEEKS]
    race = next((one for one in reversed(before) if one.goal_race), None)
    return race is not None and sum(not one.runs for one in before if one.number > race.number) <= MOST_IDLE_WEEKS


def climbed_m(week: Week) -> float:
    return sum(run.climb_m or 0 for run in week.runs if run.done and run.kind is not Kind.RACE)


def _meant_climb_m(week: Week, before: Sequence[Week], line: Timeline) -> float | None:
    """Returns None unless the climb is far above both its plan and the weeks before. Zero may be a watch without heights."""
    known_m = [earlier.climb_m for earlier in before if earlier.climb_m]
    if len(known_m) < FEWEST_WEEKS_OF_CLIMB:
        return None
    meant_m = max(*known_m, sum(workout.climb_m or 0 for workout in line.planned(days_of(week))))
    return meant_m if climbed_m(week) - meant_m > max(CLIMB_RISE_SHARE * meant_m, CLIMB_RISE_M) else None


def _is_all_read(weeks: Sequence[Week], line: Timeline) -> bool:
    return not any(week.partial or week.unread or line.history.count_unread_days(days_of(week)) for week in weeks)


def _meant_for_the_week_m(week: Week, before: Sequence[Week], line: Timeline, level: Level) -> int | None:
    """Returns None unless the week is over the level's high limit above both its plan and the weeks before."""
    if plan_m := planned_m(week, line):
        # The weeks before count as they were run here, since a second big week in a row is a choice and no accident.
        meant_m = max(plan_m, base_for_m(week, before[-COMPARED_WEEKS:]))
        return meant_m if rise_severity(trained_m(week), meant_m, level) is Severity.HIGH else None
    # Without a plan weeks swing widely, and only one far beyond all that came before is news.
    biggest_m = max(earlier.training_m for earlier in before)
    rise_m = trained_m(week) - biggest_m
    return biggest_m if biggest_m and rise_m > max(UNPLANNED_RISE_SHARE * biggest_m, UNPLANNED_RISE_M) else None


def _marked(run: Run, day: date, done: Sequence[tuple[date, Run]], line: Timeline) -> Run:
    if not run.done or run.kind is Kind.RACE:
        return run
    basis = Days.before(day, LONGEST_RUN_DAYS)
    longest_m = max((earlier.distance_m for its_day, earlier in done if basis.first <= its_day < day), default=0)
    if not is_far_beyond(run, longest_m):
        return run
    nearby = line.planned(Days(day, day).padded(MOST_DAYS_MOVED_IF_LONG))
    meant_m = max([longest_m, *(line.as_run(workout).distance_m for workout in nearby)])
    return replace(run, meant_m=meant_m) if is_far_beyond(run, meant_m) else run


def is_far_beyond(run: Run, other_m: float) -> bool:
    rise_m = run.distance_m - other_m
    return other_m > 0 and rise_m >= FREE_RISE_M and rise_m > SPIKE_WARN_SHARE * other_m

"""What a review says of single runs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from stridewatch.domain.ability.effort import Effort
from stridewatch.domain.ability.estimate import Logbook
from stridewatch.domain.ability.execution import Execution, Outcome
from stridewatch.domain.ability.execution_words import MISSES, causes_in_words, how_it_went
from stridewatch.domain.ability.performance import STANDARD_M, TEN_K_M, standard_distance_m
from stridewatch.domain.ability.portrait import readings_of, sketch
from stridewatch.domain.ability.prediction_words import roughly
from stridewatch.domain.ability.trend import Trend
from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.checks.around_races import recovery_on
from stridewatch.domain.assessment.highlights import is_a_race, races_and_bests
from stridewatch.domain.assessment.pairing import MOST_DAYS_MOVED_IF_LONG
from stridewatch.domain.assessment.timeline import Timeline, timeline
from stridewatch.domain.core.days import DAY, WEEK, Days
from stridewatch.domain.core.units import Units
from stridewatch.domain.training.baseline import totals

HEAVY_WEEK_FROM = 1.25  # of the four weeks before it; a convention
MOST_BESTS = 2


def run_in_words(one: Execution, units: Units) -> str:
    return f"{one.run.day:%a}: {how_it_went(one, units)}"


def as_it_was(line: Timeline, days: Days, logbook: Logbook) -> Timeline:
    """A timeline pairs only its latest weeks with their workouts, and a run is held against the ability of its time."""
    athlete = line.history.athlete
    today = min(line.history.today, days.last + MOST_DAYS_MOVED_IF_LONG * DAY)
    is_recent = days.last >= line.history.this_week - WEEK
    runner = line.portrait if is_recent else sketch(logbook, athlete, days.last)
    runner = replace(
        runner, first_run=line.portrait.first_run, readings=readings_of(logbook, Days(days.first - WEEK, today))
    )
    return timeline(replace(line.history, today=today), line.events, runner)


def stands_out(one: Execution) -> bool:
    return one.is_key or one.outcome is Outcome.TOO_HARD or one.effort is Effort.WORKOUT


def causes(one: Execution, line: Timeline) -> Iterator[str]:
    yield from causes_in_words(one, line.history.athlete.units)
    if one.outcome not in MISSES:
        return
    day = one.run.day
    if recovery := recovery_on(day, line):
        yield recovery.cause
    week_m = totals(line.history, Days.before(day, 7)).distance_m or 0
    month = totals(line.history, Days.before(day - WEEK, 28))
    if month.distance_m and not month.at_least and week_m >= HEAVY_WEEK_FROM * month.distance_m / 4:
        rounded = line.history.athlete.units.rounded
        yield f"The seven days before held {rounded(week_m)}, against your usual {rounded(month.distance_m / 4)}."


def block_results(runs: Sequence[Execution], line: Timeline, over_time: Trend) -> list[str]:
    bests = [one for one in runs if not is_a_race(one) and line.portrait.reading(one.run).best]
    told = [one for one in runs if is_a_race(one) or any(one is best for best in bests[-MOST_BESTS:])]
    lines = list(races_and_bests(told, line, in_a_week=False))
    predicted = [
        one
        for day, one in zip(over_time.days, over_time.predictions, strict=True)
        if one and runs and day >= runs[0].run.day
    ]
    if len(predicted) > 1:
        first, last = roughly(predicted[0].time_s), roughly(predicted[-1].time_s)
        lines.append(f"Your likely {STANDARD_M[over_time.distance_m]} was {first} at the start, and {last} at the end.")
    return lines


def charted_distance_m(assessment: Assessment, runs: Sequence[Execution]) -> float:
    """It is that of the A race among the runs, or else of the next one, if that is a standard one."""
    raced_m = [one.run.distance_m for one in runs if one.workout and one.workout.is_goal_race]
    race_m = next(iter([*raced_m, *(race.distance_m for race in assessment.races)]), None)
    return standard_distance_m(race_m or 0) or TEN_K_M

"""Decides which run fulfilled which workout. Its figures are conventions."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from math import log
from typing import NamedTuple

from stridewatch.domain.core.days import Days
from stridewatch.domain.plan.sizing import UNNAMED_LONG_RUN_M, Sizing
from stridewatch.domain.training.session import Session
from stridewatch.domain.workout.amount import Amount
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.planned import Workout

DONE_FROM_SHARE = 0.5  # of a workout, run on its own day
SHORTEST_MOVED_SHARE = 0.75  # of a workout, run on another day
LONGEST_MOVED_SHARE = 1.35
MOST_DAYS_MOVED = 1
MOST_DAYS_MOVED_IF_LONG = 2

# The cost of a fit is the logarithm of the ratio of the two sizes, with these added or taken off.
COST_OF_A_DAY = 0.35
COST_OF_AN_UNKNOWN_SIZE = COST_OF_A_DAY
WORTH_OF_THE_PROVIDERS_PAIRING = 0.4


class _Fit(NamedTuple):
    cost: float
    run_index: int
    workout: Workout


def size_of_run_m(run: Session, sizing: Sizing) -> float:
    return sizing.size_m(Amount(run.distance_m or 0), run.moving_s)


def pair(runs: Sequence[Session], workouts: Sequence[Workout], sizing: Sizing, today: date) -> dict[int, Workout]:
    """Returns the fulfilled workouts by the index of their runs. The closest fits are settled first."""
    paired: dict[int, Workout] = {}
    taken_ids = set()
    for fit in sorted(_fits(runs, workouts, sizing, today), key=lambda fit: (fit.cost, fit.run_index)):
        if fit.run_index not in paired and fit.workout.event.id not in taken_ids:
            paired[fit.run_index] = fit.workout
            taken_ids.add(fit.workout.event.id)
    return paired


def _fits(runs: Sequence[Session], workouts: Sequence[Workout], sizing: Sizing, today: date) -> Iterator[_Fit]:
    """Yields every way in which a run could have fulfilled a workout."""
    workouts_by_day = defaultdict(list)
    for workout in workouts:
        workouts_by_day[workout.day].append(workout)
    day_totals_m: dict[date, float] = defaultdict(float)
    for run in runs:
        day_totals_m[run.day] += size_of_run_m(run, sizing)

    for index, run in enumerate(runs):
        run_m = size_of_run_m(run, sizing)
        for workout in _within_reach(run.day, workouts_by_day):
            planned_m = sizing.size_m(workout.amount)
            is_measured = run_m > 0 and planned_m > 0 and not workout.amount.at_least
            share = run_m / planned_m if is_measured else None
            days_apart = abs((workout.day - run.day).days)
            if days_apart == 0:
                # A run may be recorded in parts, so the whole day counts.
                fits = share is None or workout.is_goal_race or day_totals_m[run.day] >= DONE_FROM_SHARE * planned_m
            else:
                is_alike = share is not None and SHORTEST_MOVED_SHARE <= share <= LONGEST_MOVED_SHARE
                fits = is_alike and _may_move(workout, planned_m, days_apart, today)
            paired_by_provider = run.paired_event_id == workout.event.id
            if fits or paired_by_provider:
                yield _Fit(_cost(share, days_apart, paired_by_provider), index, workout)


def _within_reach(run_day: date, workouts_by_day: Mapping[date, list[Workout]]) -> Iterator[Workout]:
    for day in Days(run_day, run_day).padded(MOST_DAYS_MOVED_IF_LONG):
        yield from workouts_by_day.get(day, ())


def _may_move(workout: Workout, planned_m: float, days_apart: int, today: date) -> bool:
    if workout.kind is Kind.RACE:
        return False
    is_long = workout.kind is Kind.LONG or planned_m >= UNNAMED_LONG_RUN_M
    if workout.day >= today:
        # Only a long run is taken to be done early: an extra easy run must not hide tomorrow's.
        return is_long and days_apart == 1
    return days_apart <= (MOST_DAYS_MOVED_IF_LONG if is_long else MOST_DAYS_MOVED)


def _cost(share: float | None, days_apart: int, paired_by_provider: bool) -> float:
    cost = COST_OF_AN_UNKNOWN_SIZE if share is None else abs(log(share))
    cost += COST_OF_A_DAY * days_apart
    if paired_by_provider:
        cost -= WORTH_OF_THE_PROVIDERS_PAIRING
    return cost

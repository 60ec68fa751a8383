"""Planned against done: which run fulfilled which workout. The figures are conventions."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from math import log

from stridewatch.domain.core.days import Days
from stridewatch.domain.plan.sizing import UNNAMED_LONG_RUN_M, Sizing
from stridewatch.domain.training.session import Session
from stridewatch.domain.workout.amount import Amount
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.planned import Workout

DONE_FROM_SHARE = 0.5  # of a workout, run on its own day
MOVED_SHARES = (0.75, 1.35)  # of a workout, run on another day
COST_OF_A_DAY = 0.35
WORTH_OF_THE_PROVIDERS_PAIRING = 0.4


def size_of(run: Session, sizing: Sizing) -> float:
    return sizing.size_m(Amount(run.distance_m or 0), run.moving_s)


def pair(runs: Sequence[Session], workouts: Sequence[Workout], sizing: Sizing, today: date) -> dict[int, Workout]:
    """By the index of each run that has a workout. The closest fits are settled first."""
    by_day = defaultdict(list)
    for workout in workouts:
        by_day[workout.day].append(workout)
    paired: dict[int, Workout] = {}
    taken = set()
    for _, index, workout in sorted(_fits(runs, by_day, sizing, today), key=lambda fit: fit[:2]):
        if index not in paired and workout.event.id not in taken:
            paired[index] = workout
            taken.add(workout.event.id)
    return paired


def _fits(
    runs: Sequence[Session], by_day: Mapping[date, list[Workout]], sizing: Sizing, today: date
) -> Iterator[tuple[float, int, Workout]]:
    day_totals: dict[date, float] = defaultdict(float)
    for run in runs:
        day_totals[run.day] += size_of(run, sizing)
    for index, run in enumerate(runs):
        run_m = size_of(run, sizing)
        for workout in (one for day in Days(run.day, run.day).padded(2) for one in by_day.get(day, ())):
            planned_m, days_apart = sizing.size_m(workout.amount), abs((workout.day - run.day).days)
            is_measured = run_m > 0 and planned_m > 0 and not workout.amount.at_least
            share = run_m / planned_m if is_measured else 1
            by_the_provider = run.paired_event_id == workout.event.id
            if days_apart == 0:
                # A run may be recorded in parts.
                fits = not is_measured or workout.is_goal_race or day_totals[run.day] >= DONE_FROM_SHARE * planned_m
            else:
                is_long = workout.kind is Kind.LONG or planned_m >= UNNAMED_LONG_RUN_M
                # Only a long run is taken to be done early: an extra easy run must not hide tomorrow's.
                may_move = (days_apart <= 1 + is_long and workout.day < today) or (days_apart == 1 and is_long)
                is_alike = is_measured and MOVED_SHARES[0] <= share <= MOVED_SHARES[1]
                fits = may_move and is_alike and workout.kind is not Kind.RACE
            if fits or by_the_provider:
                cost = abs(log(share)) if is_measured else COST_OF_A_DAY
                yield (
                    cost + COST_OF_A_DAY * days_apart - WORTH_OF_THE_PROVIDERS_PAIRING * by_the_provider,
                    index,
                    workout,
                )

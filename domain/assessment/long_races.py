"""A long race may go on for days, and outlast a watch. The figures are conventions."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta

from stridewatch.domain.core.days import DAY
from stridewatch.domain.race.result import WHOLE_RACE_FROM, is_cut_short
from stridewatch.domain.training.session import Session, joined
from stridewatch.domain.workout.planned import Workout

SLOWEST_M_A_DAY = 60_000
IN_PARTS_FROM_M = 40_000  # in a shorter race, a warm-up could pass for a part
LEAST_FIRST_PART = 0.1  # of the race
LONGEST_GAP = timedelta(hours=2)


def may_still_run(day: date, distance_m: float, today: date) -> bool:
    return today <= day + (distance_m // SLOWEST_M_A_DAY) * DAY


def with_races_whole(runs: Sequence[Session], workouts: Sequence[Workout]) -> Sequence[Session]:
    """Makes one run of those that follow each other and add up to a race on the calendar."""
    for race in workouts:
        if race.is_race and race.amount.distance_m >= IN_PARTS_FROM_M and (parts := _parts_of(race, runs)):
            runs = [_as_one(parts) if run is parts[0] else run for run in runs if run not in parts[1:]]
    return runs


def _parts_of(race: Workout, runs: Sequence[Session]) -> list[Session]:
    race_m = race.amount.distance_m
    that_day = [run for run in runs if run.day == race.day and (run.distance_m or 0) >= LEAST_FIRST_PART * race_m]
    if not that_day or not all(is_cut_short(run, race_m) for run in that_day):
        return []
    first = that_day[0]
    parts = [first]
    for run in runs[runs.index(first) + 1 :]:
        if run.start_local - _end_of(parts[-1]) > LONGEST_GAP:
            break
        parts.append(run)
        if sum(part.distance_m or 0 for part in parts) >= WHOLE_RACE_FROM * race_m:
            return parts
    return []


def _as_one(parts: Sequence[Session]) -> Session:
    elapsed = _end_of(parts[-1]) - parts[0].start_local
    recordings = tuple(ref for part in parts for ref in part.recordings)
    return replace(joined(parts[0], parts), elapsed_s=elapsed.total_seconds(), recordings=recordings)


def _end_of(run: Session) -> datetime:
    return run.start_local + timedelta(seconds=run.race_s)

"""Reads the planned runs off the calendar, with each race counted once."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from stridewatch.domain.race.goal import goal_in, main_goal_of
from stridewatch.domain.training.athlete import Athlete, PlanBy
from stridewatch.domain.training.event import WORKOUT, Event
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.planned import Workout, planned_run

BY_TIME_ABOVE_SHARE = 0.75  # of the workouts; a clear majority, so that a mixed plan keeps its unit from week to week
IS_THE_RACE_FROM_SHARE = 0.9  # of the race's distance, for a workout on its day
OTHER_DISTANCE_ABOVE_SHARE = 0.1  # of the race's distance


def planned_runs(events: Sequence[Event], athlete: Athlete, first_day: date) -> list[Workout]:
    """Returns the runs that are planned from that day on, by day."""
    workouts = []
    for event in events:
        if event.day < first_day:
            continue
        if workout := planned_run(event, athlete.run_sports):
            workouts.append(workout)
    workouts.sort(key=lambda workout: (workout.day, workout.event.id))
    return _each_race_once(workouts)


def is_planned_by_time(workouts: Sequence[Workout], athlete: Athlete) -> bool:
    if athlete.plan_by:
        return athlete.plan_by is PlanBy.TIME
    amounts = [workout.amount for workout in workouts if workout.event.category == WORKOUT and workout.amount]
    only_a_time = [amount for amount in amounts if not amount.distance_m]
    return len(only_a_time) > BY_TIME_ABOVE_SHARE * len(amounts)


def goal_speed(race: Workout) -> float | None:
    """It is that of the goal in the race's own text."""
    distance_m = race.amount.distance_m
    goal_s = main_goal_of(goal_in((race.event.name, race.event.description), distance_m)) if distance_m else None
    return distance_m / goal_s if goal_s else None


def _each_race_once(workouts: list[Workout]) -> list[Workout]:
    """Plans often hold the race as a workout too, beside the race's own entry."""
    races = {workout.day: workout for workout in workouts if workout.is_race}
    others = []
    for workout in workouts:
        race = races.get(workout.day)
        if race and _repeats(workout, race):
            races[workout.day] = _with_distance_of(workout, race)
        else:
            others.append(workout)

    kept = []
    for workout in others:
        race = races.get(workout.day)
        kept.append(race if race and race.event is workout.event else workout)
    return kept


def _repeats(workout: Workout, race: Workout) -> bool:
    if workout.event.category != WORKOUT:
        return False
    if workout.kind is Kind.RACE:
        return True
    race_m = race.amount.distance_m
    return bool(race_m) and workout.amount.distance_m >= IS_THE_RACE_FROM_SHARE * race_m


def _with_distance_of(workout: Workout, race: Workout) -> Workout:
    """A race without a distance takes the workout's. A race with another distance notes the contradiction."""
    race_m = race.amount.distance_m
    workout_m = workout.amount.distance_m
    if not race_m:
        return replace(race, amount=workout.amount)
    if workout.kind is Kind.RACE and workout_m and abs(workout_m - race_m) > OTHER_DISTANCE_ABOVE_SHARE * race_m:
        return replace(race, title_m=workout_m)
    return race

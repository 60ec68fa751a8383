"""A workout that looks mistyped is named, not judged."""

from collections import defaultdict
from collections.abc import Iterator

from stridewatch.domain.assessment.timeline import Timeline, days_of
from stridewatch.domain.core.finding import Finding, Severity, plan_subject
from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import day_name, duration, listed, whole_name
from stridewatch.domain.plan.week import Week
from stridewatch.domain.workout.planned import LONGEST_WORKOUT_S, Workout

MOST_NAMED = 2  # of one week
EXAMPLE_METRES = 400  # for the advice, where no step shows what was meant


def mistyped_workouts(line: Timeline) -> Iterator[Finding]:
    units = line.history.athlete.units
    by_week = defaultdict(list)
    for workout in line.still_to_run:
        by_week[line.index_of(workout.day)].append(workout)
    for index, workouts in by_week.items():
        if implausible := [workout for workout in workouts if workout.implausible]:
            yield _implausible(implausible, line.weeks[index], units)
        if contradictory := [workout for workout in workouts if workout.title_m and not workout.is_goal_race]:
            yield _contradictory(contradictory, line.weeks[index], units)


def _implausible(workouts: list[Workout], week: Week, units: Units) -> Finding:
    typos = " ".join(
        f"{_named(workout)}: {_figure(workout, units)} looks like a typo." for workout in workouts[:MOST_NAMED]
    )
    metres = next((workout.meant_metres for workout in workouts if workout.meant_metres), None)
    if metres or any((workout.event.moving_s or 0) > LONGEST_WORKOUT_S for workout in workouts):
        advice = f"In Intervals.icu m means minutes; for metres write {metres or EXAMPLE_METRES}mtr."
    else:
        advice = "Correct its distance or time."
    return Finding(
        code="implausible_workout",
        severity=Severity.WARN,
        subject=plan_subject(days_of(week).first),
        day=workouts[0].day,
        last_day=workouts[-1].day,
        headline="a workout looks mistyped",
        detail=f"{typos}{_and_more(workouts)} It is left out of the totals.",
        advice=advice,
    )


def _figure(workout: Workout, units: Units) -> str:
    assert workout.implausible
    distance_m = workout.implausible.distance_m
    time_s = workout.implausible.timed_s or workout.event.moving_s
    shown = []
    if distance_m:
        shown.append(f"{distance_m:g} m" if distance_m < 1000 else units.distance(distance_m))
    if time_s:
        shown.append(duration(time_s))
    return " in ".join(shown)


def _contradictory(workouts: list[Workout], week: Week, units: Units) -> Finding:
    by_titles_m = week.distance_m + sum((workout.title_m or 0) - workout.amount.distance_m for workout in workouts)
    entered = [
        f"{_named(workout)} is entered as {units.distance(workout.amount.distance_m)}"
        for workout in workouts[:MOST_NAMED]
    ]
    titles_are = "the title is" if len(workouts) == 1 else "the titles are"
    totals = f"The week has {units.distance(week.distance_m)}, {units.number(by_titles_m)} if {titles_are} right."
    return Finding(
        code="title_mismatch",
        severity=Severity.INFO,
        subject=plan_subject(days_of(week).first),
        day=workouts[0].day,
        last_day=workouts[-1].day,
        headline="a title contradicts its distance",
        detail=f"{listed(entered)}.{_and_more(workouts)} {totals}",
        advice="Correct whichever is wrong.",
    )


def _named(workout: Workout) -> str:
    name = whole_name(workout.event.name, otherwise="")
    return f'"{name}" on {day_name(workout.day)}' if name else f"The workout of {day_name(workout.day)}"


def _and_more(workouts: list[Workout]) -> str:
    unnamed = len(workouts) - MOST_NAMED
    return f" The same goes for {unnamed} more." if unnamed > 0 else ""

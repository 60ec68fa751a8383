"""How the runs of some days went, each against the workout that it fulfilled."""

import re
from collections.abc import Sequence
from dataclasses import replace

from stridewatch.domain.ability.effort import Effort
from stridewatch.domain.ability.execution import Execution
from stridewatch.domain.ability.fast_laps import fast_laps
from stridewatch.domain.ability.judging import execution
from stridewatch.domain.ability.paces import RACE_PACES, Paces
from stridewatch.domain.ability.performance import standard_distance_m
from stridewatch.domain.ability.portrait import UNKNOWN_READING
from stridewatch.domain.ability.targets import Yardsticks
from stridewatch.domain.ability.usual import Figures
from stridewatch.domain.assessment.calendar_runs import goal_speed
from stridewatch.domain.assessment.long_races import with_races_whole
from stridewatch.domain.assessment.pairing import size_of_run_m
from stridewatch.domain.assessment.timeline import Timeline
from stridewatch.domain.core.days import Days
from stridewatch.domain.training.session import Session, joined
from stridewatch.domain.workout.planned import Workout

WHOLE_FROM = 0.9  # of its workout. A shorter run may go on in another recording.
KNOWN_FROM = 0.7  # of the time
_AT_THE_GOAL = re.compile(r"\b(?:goal|target|gmp)\b", re.IGNORECASE)


def executions(line: Timeline, days: Days) -> list[Execution]:
    workouts = {line.done_as[one.event.id].ref: one for one in line.workouts if one.event.id in line.done_as}
    runs = [run for run in with_races_whole(line.history.runs(days), line.planned(days)) if not run.unread]
    found = []
    taken_in: set[str] = set()
    for run in sorted(runs, key=lambda run: run.ref not in workouts):
        if run.ref in taken_in:
            continue
        workout = workouts.get(run.ref)
        parts = [run]
        if workout and _falls_short(run, workout, line):
            parts = [one for one in runs if one is run or (one.day == run.day and one.ref not in workouts)]
            taken_in.update(part.ref for part in parts)
        found.append(_execution(run, parts, workout, line))
    return sorted(found, key=lambda one: one.run.start_local)


def key_session(found: Sequence[Execution]) -> Execution | None:
    """Chooses the run that says most: a planned workout, or else an unplanned one, or else the long run."""

    def rank(one: Execution) -> tuple[bool, bool, bool, float]:
        return bool(one.reps), one.effort is Effort.WORKOUT, one.is_meant_hard, one.run.moving_s or 0

    return max(found, key=rank, default=None)


def easy_share(line: Timeline, days: Days) -> float | None:
    """Returns the share of the running time that was easy, unless the effort of too much of it is unknown."""
    easy_s = known_s = all_s = 0.0
    for run in line.history.runs(days):
        reading, time_s = line.portrait.reading(run), run.moving_s or 0
        all_s += time_s
        known_s += time_s if reading.effort else 0
        if reading.effort is Effort.EASY:
            easy_s += time_s
        elif reading.effort is Effort.WORKOUT:
            fast_s = sum(lap.moving_s for lap in fast_laps(run, reading.usual))
            easy_s += max(0, time_s - fast_s) if fast_s else 0
    return easy_s / known_s if known_s and known_s >= KNOWN_FROM * all_s else None


def yardsticks_for(line: Timeline, usual: Figures | None = None) -> Yardsticks:
    """Without `usual` they are today's, which go by the latest run."""
    portrait, athlete = line.portrait, line.history.athlete
    return Yardsticks(
        usual=usual or next(reversed(portrait.readings.values()), UNKNOWN_READING).usual,
        paces=portrait.paces,
        threshold_m_s=athlete.threshold_m_s,
        race_pulse=portrait.race_pulse,
        heart_zones=athlete.heart_zones,
        are_paces_from_a_race=portrait.has_a_recent_race,
    )


def _falls_short(run: Session, workout: Workout, line: Timeline) -> bool:
    return not workout.is_race and size_of_run_m(run, line.sizing) < WHOLE_FROM * line.sizing.size_m(workout.amount)


def _with_the_goal(paces: Paces | None, workout: Workout, line: Timeline) -> Paces | None:
    race = next((one for one in line.workouts if one.is_goal_race and one.day > workout.day), None)
    goal_m_s = race and goal_speed(race)
    if not (paces and race and goal_m_s):
        return paces
    race_m = standard_distance_m(race.amount.distance_m)
    named = next((pace for pace, distance_m in RACE_PACES.items() if distance_m == race_m), None)
    return replace(paces, goal=(named, goal_m_s)) if named else paces


def _execution(run: Session, parts: Sequence[Session], workout: Workout | None, line: Timeline) -> Execution:
    portrait = line.portrait
    yardsticks = yardsticks_for(line, portrait.reading(run).usual)
    if workout and _AT_THE_GOAL.search(workout.event.name):
        yardsticks = replace(yardsticks, paces=_with_the_goal(yardsticks.paces, workout, line))
    efforts = [effort for part in parts if (effort := portrait.reading(part).effort)]
    hardest = max(efforts, key=list(Effort).index, default=None)
    return execution(joined(run, parts) if len(parts) > 1 else run, workout, hardest, yardsticks)

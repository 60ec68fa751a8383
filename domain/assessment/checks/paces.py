"""This check holds the paces of the workouts that we wrote against the athlete's ability now."""

from collections.abc import Iterator

from stridewatch.domain.ability.execution_words import pace_at
from stridewatch.domain.ability.repacing import Repacer
from stridewatch.domain.assessment.calendar_runs import goal_speed
from stridewatch.domain.assessment.timeline import Timeline
from stridewatch.domain.core.days import DAY
from stridewatch.domain.core.finding import Finding, Severity, plan_subject
from stridewatch.domain.core.wording import day_name
from stridewatch.domain.training.target import is_hard
from stridewatch.domain.workout.draft import WORKOUT_PREFIX
from stridewatch.domain.workout.planned import Workout

PACES_MOVED = "paces_moved"
# These are conventions.
MOVED_BY = 0.03
LOOKED_AHEAD = 10 * DAY


def is_ours(workout: Workout) -> bool:
    return (workout.event.external_id or "").startswith(WORKOUT_PREFIX) and not workout.is_race


def repacer_for(line: Timeline) -> Repacer | None:
    if line.portrait.paces is None:
        return None
    race = next((one for one in line.still_to_run if one.is_goal_race and one.amount.distance_m), None)
    return Repacer(line.portrait.paces, goal_speed(race) if race else None)


def paces_moved(line: Timeline) -> Iterator[Finding]:
    history = line.history
    near = [one for one in line.still_to_run if is_ours(one) and one.day - history.today <= LOOKED_AHEAD]
    repacer = repacer_for(line) if near else None
    for workout in near:
        shifts = repacer.shifts(workout.event.description) if repacer else []
        shift = next((one for one in shifts if is_hard(one.pace) and one.size >= MOVED_BY), None)
        if shift is None:
            continue
        written, now = (pace_at(m_s, history.athlete.units) for m_s in (shift.written_m_s, shift.now.middle_m_s))
        is_faster = shift.now.middle_m_s > shift.written_m_s
        yield Finding(
            code=PACES_MOVED,
            severity=Severity.WARN,
            subject=plan_subject(history.athlete.week_start(workout.day)),
            day=workout.day,
            last_day=workout.day,
            headline="you have outgrown your paces" if is_faster else "your paces are set too fast",
            detail=f"{day_name(workout.day)} is set at {written}, and your running now points to {now}.",
            advice=f"Run it at about {now}.",
        )
        return

"""Holds a run against its workout, and gives the outcome and its likely causes. Its figures are conventions."""

import re
from collections.abc import Sequence
from dataclasses import replace

from stridewatch.domain.ability.effort import Effort
from stridewatch.domain.ability.execution import FADED_FROM, ON_PACE_WITHIN, Cause, Execution, Outcome
from stridewatch.domain.ability.fast_laps import fast_laps
from stridewatch.domain.ability.measures import flat_speed, is_hot, is_indoors, lap_speed, speed
from stridewatch.domain.ability.repeats import Rep, mean_speed, reps_in, share_of, work_in
from stridewatch.domain.ability.targets import Yardsticks, follows_the_profile, is_in_figures
from stridewatch.domain.ability.usual import BRISK_SPEED, RAISED_PULSE
from stridewatch.domain.core.wording import folded
from stridewatch.domain.training.recording import Lap
from stridewatch.domain.training.session import Session
from stridewatch.domain.training.target import Band
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.planned import Workout
from stridewatch.domain.workout.tree import Step, amount_of, rough_size_m

WORK_IS_SHORT_BELOW = 0.85
RUN_IS_SHORT_BELOW = 0.75
ON_A_NAMED_PACE_WITHIN = 0.06  # of one that we worked out
HILLS_COST_FROM = 0.03
WHOLE_WORKOUT_FROM = 0.9  # a step of this share of the workout may take in the warm-up
TOO_MUCH_WORK_FROM = 1.3
FEWEST_TELLING_LAPS = 5
TOO_LONG_FROM = 1.5
ON_PULSE_WITHIN = 6  # beats

_UPHILL = re.compile(r"hill|berg|\bcotes?\b|cuesta|subida|salit|ladeira")


def execution(run: Session, workout: Workout | None, effort: Effort | None, yardsticks: Yardsticks) -> Execution:
    found = Execution(run, workout, effort, yardsticks)
    if workout and not workout.is_race and (work := work_in(workout.steps, yardsticks)):
        found = replace(found, work=work, reps=_reps(run, workout, work, yardsticks))
    found = replace(found, outcome=_outcome(found))
    return replace(found, causes=tuple(_causes(found)))


def _reps(run: Session, workout: Workout, work: Sequence[Step], yardsticks: Yardsticks) -> list[Rep] | None:
    if not (speed(run) and run.moving_s):
        return None
    is_all_one_pace = _is_the_whole_workout(work, workout) and _is_run_throughout(work[0], run)
    reps = reps_in(run.laps, workout.steps, yardsticks, _is_uphill(workout))
    if is_all_one_pace and not reps:
        return [Rep(work[0], (Lap(run.distance_m, run.moving_s, run.heart_rate, run.signals.flat_m_s),))]
    return [] if reps is None and _every_lap_was_easy(run, yardsticks) else reps


def _is_run_throughout(step: Step, run: Session) -> bool:
    """A run that is longer than its one step had a warm-up, and its mean pace says nothing of the step."""
    share = share_of(step, Lap(run.distance_m, run.moving_s or 0))
    return (
        is_in_figures(step)
        and (step.target is None or isinstance(step.target, Band))
        and share <= 1 / WHOLE_WORKOUT_FROM
    )


def _every_lap_was_easy(run: Session, yardsticks: Yardsticks) -> bool:
    usual = yardsticks.usual
    if len(run.laps) < FEWEST_TELLING_LAPS or not (usual.m_s and usual.pulse):
        return False
    is_slow = all(lap_speed(lap) < BRISK_SPEED * usual.m_s for lap in run.laps)
    return is_slow and all(lap.heart_rate and lap.heart_rate < RAISED_PULSE * usual.pulse for lap in run.laps)


def _is_uphill(workout: Workout) -> bool:
    return bool(_UPHILL.search(folded(workout.event.name)))


def _is_the_whole_workout(work: Sequence[Step], workout: Workout) -> bool:
    whole_m = (workout.amount or amount_of(workout.steps)).rough_m
    return len(work) == 1 and bool(work[0].length) and rough_size_m(work) >= WHOLE_WORKOUT_FROM * whole_m


def _outcome(found: Execution) -> Outcome:
    workout, share = found.workout, found.share_run
    if workout and found.reps:
        return _outcome_of_reps(found, workout, found.reps)
    is_short = share is not None and share < RUN_IS_SHORT_BELOW
    if found.was_no_easy_run:
        return Outcome.TOO_HARD
    if workout is None:
        return Outcome.UNKNOWN
    if is_short:
        return Outcome.CUT_SHORT
    if workout.is_race or workout.kind is Kind.RACE:
        return Outcome.AS_PLANNED
    if found.is_meant_hard:
        return _outcome_without_reps(found)
    if share and share >= TOO_LONG_FROM:
        return Outcome.TOO_HARD
    if found.effort is None:
        return Outcome.UNKNOWN
    if workout.kind is Kind.LONG and found.effort.is_hard and not fast_laps(found.run, found.yardsticks.usual):
        return Outcome.TOO_HARD
    return Outcome.AS_PLANNED


def _outcome_without_reps(found: Execution) -> Outcome:
    if found.reps == []:
        return Outcome.OFF_PACE
    # Where steps were asked for, hard running alone does not show that they were met.
    has_figures = len(found.work) > 1 or any(map(is_in_figures, found.work))
    return Outcome.AS_PLANNED if found.effort and found.effort.is_hard and not has_figures else Outcome.UNKNOWN


def _outcome_of_reps(found: Execution, workout: Workout, reps: Sequence[Rep]) -> Outcome:
    asked_m = rough_size_m(found.work)
    # "Tempo 10 km" may take in a warm-up. With a pace beside it, it does not.
    if _is_the_whole_workout(found.work, workout) and not is_in_figures(found.work[0]):
        if (found.share_run or 1) < RUN_IS_SHORT_BELOW:
            return Outcome.CUT_SHORT
    elif sum(rep.share_done * rough_size_m([rep.step]) for rep in reps) < WORK_IS_SHORT_BELOW * asked_m:
        return Outcome.CUT_SHORT
    by_the_targets = _by_the_targets(found, workout)
    if by_the_targets is not Outcome.AS_PLANNED:
        return by_the_targets
    if sum(rep.share_without_blur * rough_size_m([rep.step]) for rep in reps) >= TOO_MUCH_WORK_FROM * asked_m:
        return Outcome.TOO_HARD
    has_faded = (found.fade or 0) >= FADED_FROM and not _ended_on_target(found, reps[-1])
    return Outcome.OFF_PACE if has_faded else Outcome.AS_PLANNED


def _by_the_targets(found: Execution, workout: Workout) -> Outcome:
    miss, beats_off = found.miss(on_the_flat=_is_uphill(workout)) or 0, found.beats_off or 0
    if is_in_figures(found.work[0]):
        slower_by = faster_by = ON_PACE_WITHIN
    else:
        # A runner who beats a pace that we worked out has more likely shown us to be wrong.
        slower_by, faster_by = ON_A_NAMED_PACE_WITHIN, 2 * ON_A_NAMED_PACE_WITHIN
    if miss > faster_by or beats_off > ON_PULSE_WITHIN:
        return Outcome.TOO_HARD
    return Outcome.OFF_PACE if miss < -slower_by or beats_off < -ON_PULSE_WITHIN else Outcome.AS_PLANNED


def _ended_on_target(found: Execution, last: Rep) -> bool:
    aim = found.yardsticks.speeds(last.step)
    if not (aim and found.ends and is_in_figures(last.step)):
        return False
    return mean_speed(found.ends[1]) >= (1 - ON_PACE_WITHIN) * aim.slow_m_s


def _causes(found: Execution) -> list[Cause]:
    if found.outcome is Outcome.AS_PLANNED:
        return []
    if found.outcome is Outcome.UNKNOWN:
        return [Cause.TREADMILL] if found.work and is_indoors(found.run) else []
    causes = []
    if is_hot(found.run):
        causes.append(Cause.HEAT)
    if is_indoors(found.run):
        causes.append(Cause.TREADMILL)
    if _was_slowed_by_hills(found):
        causes.append(Cause.HILLS)
    miss = found.miss() or (-1 if found.reps == [] else 0)
    if (found.beats_off or 0) < -ON_PULSE_WITHIN:
        causes.append(Cause.LOW_PULSE)
    if any(follows_the_profile(step.target) for step in found.work) and miss * found.yardsticks.threshold_is_off_by < 0:
        causes.append(Cause.STALE_THRESHOLD)
    return causes


def _was_slowed_by_hills(found: Execution) -> bool:
    """The route was hillier than the usual one, or the reps themselves went uphill."""
    laps = [lap for rep in found.reps or () for lap in rep.timed_laps]
    if any(lap.flat_m_s for lap in laps):
        cost = mean_speed(laps, on_the_flat=True) / mean_speed(laps)
    else:
        cost = (flat_speed(found.run) or 1) / (speed(found.run) or 1)
    usual = found.yardsticks.usual
    return cost - (usual.flat_m_s or 1) / (usual.m_s or 1) >= HILLS_COST_FROM

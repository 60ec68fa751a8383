"""Holds a run against the workout that it fulfilled. Its figures are conventions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from statistics import fmean

from stridewatch.domain.ability.effort import Effort, fast_laps
from stridewatch.domain.ability.measures import flat_speed, is_hot, is_indoors, pulse, speed
from stridewatch.domain.ability.paces import Speeds
from stridewatch.domain.ability.repeats import Rep, mean_speed, reps_in, work_in
from stridewatch.domain.ability.targets import Yardsticks, follows_the_profile
from stridewatch.domain.ability.usual import pulse_share
from stridewatch.domain.core.wording import folded
from stridewatch.domain.training.recording import Lap
from stridewatch.domain.training.session import Session
from stridewatch.domain.training.target import Band, Pace
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.planned import Workout
from stridewatch.domain.workout.title import read_title
from stridewatch.domain.workout.tree import Step, amount_of, rough_size_m

WORK_IS_SHORT_BELOW = 0.85
RUN_IS_SHORT_BELOW = 0.75
ON_PACE_WITHIN = 0.03  # of a target in figures
ON_A_NAMED_PACE_WITHIN = 0.06  # of one that we worked out
FADED_FROM = 0.06
HILLS_COST_FROM = 0.03
WHOLE_WORKOUT_FROM = 0.9  # a step of this share of the workout may take in the warm-up
NEAR_RACE_PULSE = 0.94
PULSE_BEYOND_ANY_HEAT = 1.2  # of the usual one

_UPHILL = re.compile(r"hill|berg|\bcotes?\b|cuesta|subida|salit|ladeira")


class Outcome(StrEnum):
    AS_PLANNED = "as_planned"
    TOO_HARD = "too_hard"
    OFF_PACE = "off_pace"
    CUT_SHORT = "cut_short"
    UNKNOWN = "unknown"


class Cause(StrEnum):
    """The data shows these beside a run that missed its workout."""

    HEAT = "heat"
    HILLS = "hills"
    TREADMILL = "treadmill"
    STALE_THRESHOLD = "stale threshold"


@dataclass(frozen=True, slots=True)
class Execution:
    run: Session
    workout: Workout | None
    effort: Effort | None
    yardsticks: Yardsticks
    outcome: Outcome = Outcome.UNKNOWN
    work: Sequence[Step] = ()  # the hard steps that were asked for
    reps: Sequence[Rep] | None = None  # None: the laps cannot show them
    causes: tuple[Cause, ...] = ()

    @property
    def is_meant_easy(self) -> bool:
        kind = self.workout.kind if self.workout else read_title(self.run.name).kind
        if kind is Kind.EASY:
            return not self.work
        return kind is None and self.workout is not None and not self.work and _has_only_easy_targets(self.workout)

    @property
    def is_meant_hard(self) -> bool:
        return (
            self.workout is not None
            and not self.workout.is_race
            and (bool(self.work) or self.workout.kind is Kind.HARD)
        )

    @property
    def is_key(self) -> bool:
        return self.is_meant_hard or (self.workout is not None and self.workout.kind is Kind.LONG)

    @property
    def was_run_easy_instead(self) -> bool:
        return self.reps == [] and self.effort is Effort.EASY

    @property
    def share_run(self) -> float | None:
        """This is the run's length as a share of the workout's, unless either is unknown."""
        amount = self.workout.amount if self.workout else None
        if not amount or amount.at_least or not self.run.moving_s:
            return None
        if not amount.distance_m:
            return self.run.moving_s / amount.timed_s
        m_s = speed(self.run)
        return m_s and m_s * self.run.moving_s / (amount.distance_m - amount.spread_m + m_s * amount.timed_s)

    @property
    def target(self) -> Speeds | None:
        """It is None where the steps have different ones."""
        targets = {step.target for step in self.work}
        return self.yardsticks.speeds(targets.pop()) if len(targets) == 1 else None

    @property
    def fade(self) -> float | None:
        """This is how much slower the last part was than the first, as a share, where the two were meant alike."""
        if not self.reps or self.work[0] != self.reps[-1].step:
            return None
        laps = self.reps[0].timed_laps
        if len(self.reps) > 1:
            first, last = laps, self.reps[-1].timed_laps
        else:
            first, last = laps[: len(laps) // 2], laps[len(laps) // 2 :]
        return mean_speed(first) / mean_speed(last) - 1 if first else None

    def miss(self, on_the_flat: bool = False) -> float | None:
        """This is how far the reps lay outside their targets, as a share of the speed. Below 0 they were slower."""
        misses = []
        for rep in self.reps or ():
            if aim := self.yardsticks.speeds(rep.step.target):
                m_s = mean_speed(rep.timed_laps, on_the_flat)
                misses.append(m_s / max(aim.slow_m_s, min(m_s, aim.fast_m_s)) - 1)
        return fmean(misses) if misses else None


def execution(run: Session, workout: Workout | None, effort: Effort | None, yardsticks: Yardsticks) -> Execution:
    found = Execution(run, workout, effort, yardsticks)
    if workout and not workout.is_race and (work := work_in(workout.steps, yardsticks)):
        found = replace(found, work=work, reps=_reps(run, workout, work, yardsticks))
    found = replace(found, outcome=_outcome(found))
    return replace(found, causes=tuple(_causes(found)))


def _reps(run: Session, workout: Workout, work: Sequence[Step], yardsticks: Yardsticks) -> list[Rep] | None:
    if not (speed(run) and run.moving_s):
        return None
    is_all_one_pace = _is_the_whole_workout(work, workout) and not isinstance(work[0].target, Pace | None)
    reps = reps_in(run.laps, workout.steps, yardsticks, _is_uphill(workout))
    if is_all_one_pace and not reps:
        return [Rep(work[0], (Lap(run.distance_m, run.moving_s, run.heart_rate, run.signals.flat_m_s),))]
    return reps


def _is_uphill(workout: Workout) -> bool:
    return bool(_UPHILL.search(folded(workout.event.name)))


def _is_the_whole_workout(work: Sequence[Step], workout: Workout) -> bool:
    whole_m = rough_size_m([Step(workout.amount or amount_of(workout.steps))])
    return len(work) == 1 and bool(work[0].length) and rough_size_m(work) >= WHOLE_WORKOUT_FROM * whole_m


def _has_only_easy_targets(workout: Workout) -> bool:
    return bool(workout.steps) and all(isinstance(node, Step) and node.target for node in workout.steps)


def _outcome(found: Execution) -> Outcome:
    workout, share = found.workout, found.share_run
    if workout and found.reps:
        return _outcome_of_reps(found, workout, found.reps)
    is_short = share is not None and share < RUN_IS_SHORT_BELOW
    if found.is_meant_easy and _was_no_easy_run(found):
        return Outcome.TOO_HARD
    if workout is None:
        return Outcome.UNKNOWN
    if is_short:
        return Outcome.CUT_SHORT
    if workout.is_race or workout.kind is Kind.RACE:
        return Outcome.AS_PLANNED
    if found.is_meant_hard:
        return _outcome_without_reps(found)
    if found.effort is None:
        return Outcome.UNKNOWN
    if workout.kind is Kind.LONG and found.effort.is_hard and not fast_laps(found.run, found.yardsticks.usual):
        return Outcome.TOO_HARD
    return Outcome.AS_PLANNED


def _outcome_without_reps(found: Execution) -> Outcome:
    if found.reps == []:
        return Outcome.OFF_PACE
    # Where steps were asked for, hard running alone does not show that they were met.
    has_figures = len(found.work) > 1 or any(isinstance(step.target, Band) for step in found.work)
    return Outcome.AS_PLANNED if found.effort and found.effort.is_hard and not has_figures else Outcome.UNKNOWN


def _outcome_of_reps(found: Execution, workout: Workout, reps: Sequence[Rep]) -> Outcome:
    if _is_the_whole_workout(found.work, workout):
        is_short = (found.share_run or 1) < RUN_IS_SHORT_BELOW
    else:
        done_m = sum(rep.share_done * rough_size_m([rep.step]) for rep in reps)
        is_short = done_m < WORK_IS_SHORT_BELOW * rough_size_m(found.work)
    if is_short:
        return Outcome.CUT_SHORT
    miss = found.miss(on_the_flat=_is_uphill(workout))
    is_named = isinstance(found.work[0].target, Pace)
    within = ON_A_NAMED_PACE_WITHIN if is_named else ON_PACE_WITHIN
    # A runner who beats a pace that we worked out has more likely shown us to be wrong.
    if miss is not None and miss > within and not (is_named and miss < 2 * within):
        return Outcome.TOO_HARD
    if miss is not None and miss < -within:
        return Outcome.OFF_PACE
    return (
        Outcome.OFF_PACE
        if (found.fade or 0) >= FADED_FROM and not _ended_on_target(found, reps[-1])
        else Outcome.AS_PLANNED
    )


def _ended_on_target(found: Execution, last: Rep) -> bool:
    aim = found.yardsticks.speeds(last.step.target)
    return aim is not None and mean_speed(last.timed_laps) >= (1 - ON_PACE_WITHIN) * aim.slow_m_s


def _was_no_easy_run(found: Execution) -> bool:
    """Heat, hills and treadmills are allowed for in the effort. The pulse of a race is never easy, however usual."""
    run, yardsticks = found.run, found.yardsticks
    is_spared = is_hot(run) or is_indoors(run)
    if found.effort is Effort.STEADY and is_spared:
        return (pulse_share(run, yardsticks.usual) or 0) >= PULSE_BEYOND_ANY_HEAT
    if found.effort in (Effort.STEADY, Effort.WORKOUT, Effort.RACE):
        return True
    beats = pulse(run)
    return bool(beats and yardsticks.race_pulse and beats >= NEAR_RACE_PULSE * yardsticks.race_pulse and not is_spared)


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

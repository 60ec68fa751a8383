"""Holds a run against the workout that it fulfilled. Its figures are conventions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from statistics import fmean

from stridewatch.domain.ability.effort import Effort
from stridewatch.domain.ability.fast_laps import fast_laps
from stridewatch.domain.ability.measures import flat_speed, is_hot, is_indoors, lap_speed, pulse, speed
from stridewatch.domain.ability.paces import Speeds
from stridewatch.domain.ability.repeats import Rep, mean_pulse, mean_speed, reps_in, share_of, work_in
from stridewatch.domain.ability.targets import Yardsticks, follows_the_profile, is_in_figures
from stridewatch.domain.ability.usual import BRISK_SPEED, HARD_PULSE, RAISED_PULSE, pulse_share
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
TOO_MUCH_WORK_FROM = 1.3
FEWEST_TELLING_LAPS = 5
TOO_LONG_FROM = 1.5
ON_PULSE_WITHIN = 6  # beats
PULSE_SETTLES_IN_S = 240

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
    LOW_PULSE = "low pulse"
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
        targets = {self.yardsticks.speeds(step) for step in self.work}
        return targets.pop() if len(targets) == 1 else None

    @property
    def beats_off(self) -> float | None:
        """This is how far the pulse lay outside its targets, in the steps that are long enough for it to settle."""
        misses = []
        for rep in self.reps or ():
            aim, beats = self.yardsticks.pulses(rep.step), mean_pulse([rep])
            if aim and beats and pulse(self.run) and rep.time_s >= PULSE_SETTLES_IN_S:
                misses.append(beats - max(aim[0], min(beats, aim[1])))
        return fmean(misses) if misses else None

    @property
    def started_too_fast(self) -> bool:
        if not (self.reps and self.target and (self.fade or 0) >= FADED_FROM):
            return False
        return mean_speed(self.reps[0].timed_laps[:1]) >= (1 + ON_PACE_WITHIN) * self.target.fast_m_s

    @property
    def was_no_easy_run(self) -> bool:
        """It was harder than usual. Or else the usual run is itself too hard, by the athlete's own races."""
        if not self.is_meant_easy or self.effort is None:
            return False
        if is_hot(self.run) or is_indoors(self.run):
            is_beyond_it = (pulse_share(self.run, self.yardsticks.usual) or 0) >= HARD_PULSE
            return self.effort.is_hard or (self.effort is Effort.STEADY and is_beyond_it)
        return self.effort is not Effort.EASY or self.is_near_race_pulse or self.is_near_race_pace

    @property
    def is_near_race_pulse(self) -> bool:
        beats, race_pulse = pulse(self.run), self.yardsticks.race_pulse
        return bool(beats and race_pulse and beats >= NEAR_RACE_PULSE * race_pulse)

    @property
    def is_near_race_pace(self) -> bool:
        paces = self.yardsticks.paces if self.yardsticks.are_paces_from_a_race else None
        tempo = paces and paces.of(Pace.TEMPO)
        return bool(tempo and (speed(self.run) or 0) >= tempo.slow_m_s)

    @property
    def ends(self) -> tuple[Sequence[Lap], Sequence[Lap]] | None:
        """These are the first and the last repeat, or third of a single step, where the two were meant alike."""
        if not self.reps:
            return None
        first, last = self.reps[0], self.reps[-1]
        if (first.step, first.step.aim) != (last.step, last.step.aim):
            return None
        if first is not last:
            return first.timed_laps, last.timed_laps
        third = round(len(first.timed_laps) / 3)
        return (first.timed_laps[:third], first.timed_laps[-third:]) if third else None

    @property
    def fade(self) -> float | None:
        """This is how much slower the end was than the start, as a share."""
        return mean_speed(self.ends[0]) / mean_speed(self.ends[1]) - 1 if self.ends else None

    def miss(self, on_the_flat: bool = False) -> float | None:
        """This is how far the reps lay outside their targets, as a share of the speed. Below 0 they were slower."""
        misses = []
        for rep in self.reps or ():
            if aim := self.yardsticks.speeds(rep.step):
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
    whole_m = rough_size_m([Step(workout.amount or amount_of(workout.steps))])
    return len(work) == 1 and bool(work[0].length) and rough_size_m(work) >= WHOLE_WORKOUT_FROM * whole_m


def _has_only_easy_targets(workout: Workout) -> bool:
    return bool(workout.steps) and all(isinstance(node, Step) and node.target for node in workout.steps)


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

"""An execution is a run beside the workout that it fulfilled, with what can be measured of the two."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from statistics import fmean

from stridewatch.domain.ability.effort import Effort
from stridewatch.domain.ability.measures import is_hot, is_indoors, pulse, speed
from stridewatch.domain.ability.paces import Speeds
from stridewatch.domain.ability.repeats import Rep, mean_pulse, mean_speed
from stridewatch.domain.ability.targets import Yardsticks
from stridewatch.domain.ability.usual import HARD_PULSE, pulse_share
from stridewatch.domain.training.recording import Lap
from stridewatch.domain.training.session import Session
from stridewatch.domain.training.target import Pace
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.planned import Workout
from stridewatch.domain.workout.title import read_title
from stridewatch.domain.workout.tree import Step

# These are conventions.
ON_PACE_WITHIN = 0.03  # of a target in figures
FADED_FROM = 0.06
NEAR_RACE_PULSE = 0.94
PULSE_SETTLES_IN_S = 240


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


def _has_only_easy_targets(workout: Workout) -> bool:
    return bool(workout.steps) and all(isinstance(node, Step) and node.target for node in workout.steps)

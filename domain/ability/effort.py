"""Tells how hard each run was, from its pace, pulse and laps. A mark or a title is only a claim."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from stridewatch.domain.ability.fast_laps import fast_laps, has_surges_of_pulse
from stridewatch.domain.ability.performance import Performance, performance_of
from stridewatch.domain.ability.racing import (
    NO_CALENDAR,
    BestOfAYear,
    CalendarDays,
    is_named_a_race,
    is_too_far_for_training,
    may_be_a_race_at_an_easy_effort,
    race_within,
    shows_a_race,
)
from stridewatch.domain.ability.usual import (
    BRISK_SPEED,
    FAST_SPEED,
    HARD_PULSE,
    RAISED_PULSE,
    STEADY_PULSE,
    STEADY_SPEED_ALONE,
    Figures,
    Peaks,
    is_below,
    pulse_share,
    speed_share,
    usual_of,
)
from stridewatch.domain.core.days import DAY
from stridewatch.domain.training.session import Session

USUAL_OF_RUNS = 30
USUAL_WITHIN = 90 * DAY
FIRST_RUNS = 8  # with nothing before them, these are held against each other

INCREDIBLE_SPEED = 1.6
INCREDIBLE_SPEED_AT_A_LOW_PULSE = 1.35
HARD_FROM_OF_THE_PEAK = 0.8
EASY_RPE = 3
HARD_RPE = 7

WORKOUT_FAST_S = 6 * 60


class Effort(StrEnum):
    EASY = "easy"
    STEADY = "steady"
    WORKOUT = "workout"
    RACE = "race"

    @property
    def is_hard(self) -> bool:
        return self in (Effort.WORKOUT, Effort.RACE)


@dataclass(frozen=True, slots=True)
class Judged:
    run: Session
    effort: Effort | None
    usual: Figures
    performance: Performance | None

    @property
    def race(self) -> Performance | None:
        """It is given only where the recording holds more than the race."""
        is_a_part = self.performance and self.performance.distance_m != self.run.distance_m
        return self.performance if is_a_part and self.effort is Effort.RACE else None

    @property
    def is_a_race(self) -> bool:
        """One that was marked and then jogged is still experience of racing."""
        return self.run.is_race or self.effort is Effort.RACE


def judged(runs: Sequence[Session], calendar: CalendarDays = NO_CALENDAR) -> Iterator[Judged]:
    """The runs come by their start."""
    figures = [Figures.of(run) for run in runs]
    peaks = Peaks()
    on_the_calendar = _longest_of_each_day(runs, calendar.races)
    year = BestOfAYear()
    for index, run in enumerate(runs):
        usual = usual_of([figures[at] for at in _runs_around(index, runs)], peaks.own_peak)
        if _is_too_fast_to_be_true(run, usual) and not run.is_race:
            yield Judged(run, None, usual, None)
            continue
        performance = performance_of(run)
        effort = _in_training(run, usual)
        is_entered = run.is_race or run.ref in on_the_calendar or is_too_far_for_training(run)
        if is_entered or is_named_a_race(run):
            performance = race_within(run, usual) or performance
        if is_entered and (effort is not Effort.EASY or may_be_a_race_at_an_easy_effort(run, usual)):
            effort = Effort.RACE
        if effort is Effort.WORKOUT and performance and is_named_a_race(run, performance):
            effort = Effort.RACE
        if performance:
            if shows_a_race(run, performance, usual, year.best_level(run.day), run.day in calendar.workouts):
                effort = Effort.RACE
            year.add(performance)
        peaks.add(run)
        yield Judged(run, effort, usual, performance)


def _runs_around(index: int, runs: Sequence[Session]) -> Sequence[int]:
    start = runs[index].start_local
    before = [at for at in range(max(0, index - USUAL_OF_RUNS), index) if start - runs[at].start_local <= USUAL_WITHIN]
    if len(before) >= FIRST_RUNS:
        return before
    first = index - len(before)
    return [at for at in range(first, min(first + FIRST_RUNS + 1, len(runs))) if at != index]


def _longest_of_each_day(runs: Sequence[Session], days: Collection[date]) -> set[str]:
    by_length = sorted((run for run in runs if run.day in days), key=lambda run: run.distance_m or 0)
    return set({run.day: run.ref for run in by_length}.values())


def _is_too_fast_to_be_true(run: Session, usual: Figures) -> bool:
    """It was a ride, or the GPS failed."""
    speed, beats = speed_share(run, usual) or 0, pulse_share(run, usual)
    if beats is None:
        return speed > INCREDIBLE_SPEED
    return (speed > INCREDIBLE_SPEED and beats < HARD_PULSE) or (speed > INCREDIBLE_SPEED_AT_A_LOW_PULSE and beats < 1)


def _in_training(run: Session, usual: Figures) -> Effort | None:
    speed, beats, rpe = speed_share(run, usual), pulse_share(run, usual), run.signals.rpe
    if sum(lap.moving_s for lap in fast_laps(run, usual)) >= WORKOUT_FAST_S or has_surges_of_pulse(run, usual):
        return Effort.WORKOUT
    if speed and beats:
        if (speed >= FAST_SPEED and beats >= RAISED_PULSE) or (speed >= BRISK_SPEED and beats >= HARD_PULSE):
            return Effort.STEADY if is_below(HARD_FROM_OF_THE_PEAK, run, usual) else Effort.WORKOUT
        if speed >= BRISK_SPEED and beats >= RAISED_PULSE:
            return Effort.STEADY
    elif speed and speed >= STEADY_SPEED_ALONE:
        return Effort.WORKOUT if speed >= FAST_SPEED else Effort.STEADY
    if beats and beats >= STEADY_PULSE:
        return _by_the_pulse_alone(rpe)
    if rpe and rpe >= HARD_RPE:
        return Effort.WORKOUT if fast_laps(run, usual) else Effort.STEADY
    return Effort.EASY if speed or beats or (rpe and rpe <= EASY_RPE) else None


def _by_the_pulse_alone(rpe: float | None) -> Effort:
    """Where the pace is usual, the athlete's own rating outranks the sensor."""
    if rpe is None or EASY_RPE < rpe < HARD_RPE:
        return Effort.STEADY
    return Effort.EASY if rpe <= EASY_RPE else Effort.WORKOUT

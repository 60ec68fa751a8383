"""The figures of a run that can be trusted. Each is None where the sensor or the setting makes it doubtful."""

from stridewatch.domain.ability.records import record_s
from stridewatch.domain.training.recording import Lap
from stridewatch.domain.training.session import Session

FLAT_M_PER_CLIMB_M = 4  # what a metre of climb costs on a route that comes down again
LOCKED_WITHIN_BEATS = 3  # a wrist sensor may count steps in place of heartbeats
REAL_PULSE_SWINGS_BY = 20
LOWEST_RUNNING_PULSE = 90
LOWEST_RUNNING_CADENCE = 140
HOT_FROM_C = 25
SHORTEST_RECORD_M = 800
ALWAYS_POSSIBLE_M_S = 4.5  # this spares most laps the slower test


def pulse(run: Session) -> float | None:
    beats = run.heart_rate
    return None if beats is None or beats < LOWEST_RUNNING_PULSE or is_locked(run) else beats


def is_locked(run: Session) -> bool:
    """A pulse that rises and falls with the repeats is real, even where its mean equals the cadence."""
    beats, steps = run.heart_rate, run.signals.steps_a_minute
    if not (beats and steps and steps >= LOWEST_RUNNING_CADENCE and abs(beats - steps) <= LOCKED_WITHIN_BEATS):
        return False
    later = [lap.heart_rate for lap in run.laps[1:] if lap.heart_rate]
    return max(later, default=0) - min(later, default=0) < REAL_PULSE_SWINGS_BY


def is_indoors(run: Session) -> bool:
    return run.signals.is_indoors or run.sport == "VirtualRun"


def is_hot(run: Session) -> bool:
    return (run.signals.temp_c or 0) >= HOT_FROM_C


def speed(run: Session) -> float | None:
    """On a treadmill the watch guesses the distance."""
    if is_indoors(run) or not (run.distance_m and run.moving_s):
        return None
    return run.distance_m / run.moving_s if is_humanly_possible(run.distance_m, run.moving_s) else None


def flat_speed(run: Session) -> float | None:
    """Returns the speed that the same effort would have given on the flat."""
    m_s = speed(run)
    if not (m_s and run.distance_m):
        return None
    return run.signals.flat_m_s or m_s * (1 + FLAT_M_PER_CLIMB_M * (run.climb_m or 0) / run.distance_m)


def lap_speed(lap: Lap) -> float:
    """It is 0 for standing, and for a jump of the GPS."""
    if not (lap.distance_m and lap.moving_s) or not is_humanly_possible(lap.distance_m, lap.moving_s):
        return 0
    return lap.distance_m / lap.moving_s


def is_humanly_possible(distance_m: float, time_s: float) -> bool:
    if distance_m / time_s <= ALWAYS_POSSIBLE_M_S:
        return True
    measured_m = max(distance_m, SHORTEST_RECORD_M)
    return distance_m / time_s <= measured_m / record_s(measured_m)

"""Finds the hard running among a run's laps, without knowing what was planned. Its figures are conventions."""

from collections.abc import Callable
from itertools import groupby

from stridewatch.domain.ability.measures import lap_speed, pulse, speed
from stridewatch.domain.ability.usual import BRISK_SPEED, FAST_SPEED, HARD_PULSE, RAISED_PULSE, STEADY_PULSE, Figures
from stridewatch.domain.training.recording import Lap
from stridewatch.domain.training.session import Session

SHORTEST_FAST_LAP_S = 25  # shorter ones are strides
SURGE_OF_PULSE = 1.17  # of the usual one
FEWEST_SURGES = 4  # a sensor that locks on to the cadence does so less often


def fast_laps(run: Session, usual: Figures) -> list[Lap]:
    if speed(run) is None or _was_even_and_easy(run, usual):
        return []
    return [lap for lap in run.laps if _is_fast(lap, usual, trusts_the_pulse=pulse(run) is not None)]


def count_fast_stretches(run: Session, usual: Figures) -> int:
    return _count_stretches(run, fast_laps(run, usual).__contains__)


def has_surges_of_pulse(run: Session, usual: Figures) -> bool:
    """Repeats show in the pulse where the pace hides them, as on a hill or a treadmill."""
    if not (usual.pulse and pulse(run)) or run.sport == "TrailRun":
        return False
    least = SURGE_OF_PULSE * usual.pulse
    return _count_stretches(run, lambda lap: (lap.heart_rate or 0) >= least) >= FEWEST_SURGES


def _count_stretches(run: Session, counts: Callable[[Lap], bool]) -> int:
    return sum(is_counted for is_counted, _ in groupby(run.laps, key=counts))


def _was_even_and_easy(run: Session, usual: Figures) -> bool:
    """Speed that never lifts the pulse is fitness, as in a beginner who improves by the week."""
    if not (usual.pulse and pulse(run)):
        return False
    is_even = all(lap_speed(lap) < BRISK_SPEED * (speed(run) or 0) for lap in run.laps)
    return is_even and all((lap.heart_rate or 0) < RAISED_PULSE * usual.pulse for lap in run.laps)


def _is_fast(lap: Lap, usual: Figures, trusts_the_pulse: bool) -> bool:
    m_s = lap_speed(lap)
    if lap.moving_s < SHORTEST_FAST_LAP_S or not (m_s and usual.m_s and usual.flat_m_s):
        return False
    on_the_clock, on_the_flat = m_s / usual.m_s, (lap.flat_m_s or m_s) / usual.flat_m_s
    if on_the_clock >= FAST_SPEED:
        return on_the_flat >= BRISK_SPEED or lap.flat_m_s is None  # or else it went downhill
    beats = lap.heart_rate / usual.pulse if trusts_the_pulse and lap.heart_rate and usual.pulse else 0
    is_a_hill_repeat = on_the_flat >= FAST_SPEED and beats >= STEADY_PULSE
    return is_a_hill_repeat or (on_the_clock >= BRISK_SPEED and beats >= HARD_PULSE)

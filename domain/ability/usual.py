"""The athlete's usual run, against which each one is judged. The profile's thresholds are often stale, and go unused."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import median
from typing import Self

from stridewatch.domain.ability.measures import flat_speed, is_indoors, pulse, speed
from stridewatch.domain.training.session import Session

# These shares of the usual figures are conventions, tried on one athlete's own tags.
FAST_SPEED = 1.13
BRISK_SPEED = 1.06
STEADY_SPEED_ALONE = 1.10  # where no pulse is known
HARD_PULSE = 1.12
STEADY_PULSE = 1.08
RAISED_PULSE = 1.04

FEWEST_FIGURES = 4
SHORTEST_USUAL_M = 2000
PEAKS_KEPT = 200
FEWEST_PEAKS = 20
PEAK_RANK = 0.95  # the highest few are a sensor's spikes
# Heat and a treadmill raise the pulse at the same effort. These shares are conventions.
PULSE_PER_DEGREE = 0.006
MILD_C = 15
PULSE_INDOORS = 0.05


@dataclass(frozen=True, slots=True)
class Figures:
    """These are those of one run, or the medians of several."""

    m_s: float | None = None
    flat_m_s: float | None = None
    pulse: float | None = None
    temp_c: float | None = None
    peak_pulse: float | None = None  # about the highest that the athlete reaches

    @classmethod
    def of(cls, run: Session) -> Self:
        if run.distance_m and run.distance_m < SHORTEST_USUAL_M:
            return cls()
        return cls(speed(run), flat_speed(run), pulse(run), run.signals.temp_c)


class Peaks:
    def __init__(self) -> None:
        self._latest: deque[float] = deque(maxlen=PEAKS_KEPT)

    def add(self, run: Session) -> None:
        if run.signals.peak_heart_rate:
            self._latest.append(run.signals.peak_heart_rate)

    @property
    def own_peak(self) -> float | None:
        if len(self._latest) < FEWEST_PEAKS:
            return None
        return sorted(self._latest)[int(PEAK_RANK * len(self._latest))]


def usual_of(runs: Sequence[Figures], peak_pulse: float | None) -> Figures:
    return Figures(
        m_s=_median(run.m_s for run in runs),
        flat_m_s=_median(run.flat_m_s for run in runs),
        pulse=_median(run.pulse for run in runs),
        temp_c=_median(run.temp_c for run in runs),
        peak_pulse=peak_pulse,
    )


def speed_share(run: Session, usual: Figures) -> float | None:
    """A run counts as fast only as far as it is so both on the clock and allowing for its hills."""
    m_s, flat_m_s = speed(run), flat_speed(run)
    if not (m_s and flat_m_s and usual.m_s and usual.flat_m_s):
        return None
    return min(m_s / usual.m_s, flat_m_s / usual.flat_m_s)


def pulse_share(run: Session, usual: Figures) -> float | None:
    """This is the pulse as a share of the usual one, less what heat or a treadmill explains."""
    beats = pulse(run)
    if not (beats and usual.pulse):
        return None
    if is_indoors(run):
        return beats / usual.pulse - PULSE_INDOORS
    degrees_warmer = (run.signals.temp_c or MILD_C) - max(usual.temp_c or MILD_C, MILD_C)
    return beats / usual.pulse - PULSE_PER_DEGREE * max(0, degrees_warmer)


def is_below(share_of_the_peak: float, run: Session, usual: Figures) -> bool:
    """Someone whose usual run is very easy can go far faster without working hard."""
    beats = pulse(run)
    return bool(beats and usual.peak_pulse and beats < share_of_the_peak * usual.peak_pulse)


def _median(figures: Iterable[float | None]) -> float | None:
    known = [figure for figure in figures if figure is not None]
    return median(known) if len(known) >= FEWEST_FIGURES else None

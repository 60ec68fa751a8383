"""The pace at one easy heart rate shows fitness between races."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from statistics import median

from stridewatch.domain.ability.effort import Effort
from stridewatch.domain.ability.estimate import STEEPEST, Logbook
from stridewatch.domain.ability.measures import pulse
from stridewatch.domain.ability.usual import MILD_C, PULSE_PER_DEGREE
from stridewatch.domain.core.days import WEEK, Days

# All of these are conventions.
TAKEN_OVER = 4 * WEEK
FEWEST_RUNS = 5
STANDING_PULSE = 60  # speed is taken to rise in step with the pulse above it
PULSE_STEP = 5


@dataclass(frozen=True, slots=True)
class EasyPaces:
    pulse: int
    m_s: tuple[float | None, ...]  # for each day asked for; None where there are too few runs
    as_run_m_s: tuple[float | None, ...]  # the same, at whatever pulse they were run


def easy_paces(logbook: Logbook, days: Sequence[date]) -> EasyPaces | None:
    """Each is that of the four weeks before its day, allowing for climb and warmth. All are for the latest usual pulse."""
    periods = [_easy_runs(logbook, Days.before(day, TAKEN_OVER.days)) for day in days]
    latest = next((runs for runs in reversed(periods) if runs), None)
    if latest is None:
        return None
    easy_pulse = PULSE_STEP * round(median(beats for beats, _ in latest) / PULSE_STEP)

    def at_the_easy_pulse(runs: Sequence[tuple[float, float]]) -> float:
        return median(m_s * (easy_pulse - STANDING_PULSE) / (beats - STANDING_PULSE) for beats, m_s in runs)

    return EasyPaces(
        easy_pulse,
        m_s=tuple(at_the_easy_pulse(runs) if runs else None for runs in periods),
        as_run_m_s=tuple(median(m_s for _, m_s in runs) if runs else None for runs in periods),
    )


def _easy_runs(logbook: Logbook, days: Days) -> list[tuple[float, float]]:
    """Returns the pulse and the speed of each, or nothing if they are too few."""
    known = []
    for one in logbook.during(days):
        beats, whole = pulse(one.run), one.performance
        is_easy_on_a_road = one.effort is Effort.EASY and one.run.sport != "TrailRun"
        if is_easy_on_a_road and beats and whole and whole.steepness < STEEPEST and one.run.moving_s:
            warmth = PULSE_PER_DEGREE * max(0, (one.run.signals.temp_c or MILD_C) - MILD_C)
            known.append((beats / (1 + warmth), replace(whole, time_s=one.run.moving_s).flat_m_s))
    return known if len(known) >= FEWEST_RUNS else []

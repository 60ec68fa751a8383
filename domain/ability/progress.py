"""Finds what has improved in eight weeks. A gain is news only in a week that sets a new high."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from math import inf
from statistics import fmean

from stridewatch.domain.ability.easy_pace import EasyPaces, easy_paces
from stridewatch.domain.ability.estimate import Ability, Logbook
from stridewatch.domain.ability.performance import STANDARD_M
from stridewatch.domain.ability.prediction import predict
from stridewatch.domain.core.days import WEEK

WEEKS_COMPARED = 8
# Smaller gains are within the noise. These are conventions.
EASY_PACE_GAINS_FROM = 0.03
PREDICTION_GAINS_FROM = 0.02
PREDICTION_GAINS_UP_TO = 0.1  # more comes from what is known of the runner
NEW_HIGH_BY = 0.005


@dataclass(frozen=True, slots=True)
class Gain:
    before_m_s: float
    m_s: float


@dataclass(frozen=True, slots=True)
class Progress:
    easy_pulse: int | None = None
    at_the_easy_pulse: Gain | None = None
    in_a_race: dict[float, Gain] = field(default_factory=dict)  # by distance


def progress(logbook: Logbook, this_week: date, ability: Ability | None) -> Progress:
    """It knows only of gains. A loss has too many innocent causes, such as heat, a taper or a rest."""
    weeks = [this_week - back * WEEK for back in range(WEEKS_COMPARED, 0, -1)]
    in_a_race = _predicted_gains([*map(logbook.ability, weeks), ability])
    if easy := easy_paces(logbook, [*weeks, this_week]):
        return Progress(easy.pulse, _gain_at_the_easy_pulse(easy), in_a_race)
    return Progress(in_a_race=in_a_race)


def _gain_at_the_easy_pulse(easy: EasyPaces) -> Gain | None:
    """A lower pulse counts half, since sleep, the season and the sensor all move it by a few beats."""
    gain = _gain(easy.m_s, EASY_PACE_GAINS_FROM)
    first_m_s, *_, latest_m_s = easy.as_run_m_s
    if not (gain and first_m_s and latest_m_s):
        return None
    halfway = fmean([gain.m_s / gain.before_m_s, latest_m_s / first_m_s])
    return gain if halfway - 1 >= EASY_PACE_GAINS_FROM else None


def _predicted_gains(abilities: Sequence[Ability | None]) -> dict[float, Gain]:
    """A first hard effort changes what is known, and not the runner."""
    gains = {}
    for distance_m in STANDARD_M:
        speeds = [distance_m / predict(one, distance_m).time_s if one and one.is_tested else None for one in abilities]
        if gain := _gain(speeds, PREDICTION_GAINS_FROM, PREDICTION_GAINS_UP_TO):
            gains[distance_m] = gain
    return gains


def _gain(weekly_m_s: Sequence[float | None], least: float, most: float = inf) -> Gain | None:
    first, *between, latest = weekly_m_s
    if not (first and latest) or not least <= latest / first - 1 <= most:
        return None
    is_a_new_high = all(latest >= (1 + NEW_HIGH_BY) * m_s for m_s in between if m_s)
    return Gain(first, latest) if is_a_new_high else None

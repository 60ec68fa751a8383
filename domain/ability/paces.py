"""Training paces follow from the predicted 10 km, by the formulas of Daniels and Gilbert 1979."""

from dataclasses import dataclass
from math import exp, log, sqrt

from stridewatch.domain.ability.estimate import Ability
from stridewatch.domain.ability.performance import FIVE_K_M, TEN_K_M
from stridewatch.domain.ability.prediction import predict
from stridewatch.domain.training.target import Pace
from stridewatch.domain.workout.race_name import HALF_MARATHON_M, MARATHON_M

MOVES_BY = 0.02  # a smaller change of ability leaves the paces as they are
# The slow and the fast end of each, as shares of the aerobic capacity (VDOT).
SHARES_OF_CAPACITY = {
    Pace.EASY: (0.62, 0.72),
    Pace.STEADY: (0.73, 0.79),
    Pace.TEMPO: (0.82, 0.88),
    Pace.THRESHOLD: (0.86, 0.89),
    Pace.INTERVAL: (0.96, 1.0),
    Pace.REPETITION: (1.04, 1.09),
}
RACE_PACES = {Pace.FIVE_K: FIVE_K_M, Pace.TEN_K: TEN_K_M, Pace.HALF: HALF_MARATHON_M, Pace.MARATHON: MARATHON_M}
EASY_UNDER_MARATHON = 0.97  # on little training, the marathon is run at what the formulas call easy
EASY_SLOW_END = 0.92
RACE_PACE_WITHIN = 0.01
# The oxygen cost of a speed in m/min is a parabola with these coefficients.
_AT_REST, _BY_SPEED, _BY_ITS_SQUARE = -4.60, 0.182258, 0.000104


@dataclass(frozen=True, slots=True)
class Speeds:
    slow_m_s: float
    fast_m_s: float

    @property
    def middle_m_s(self) -> float:
        return (self.slow_m_s + self.fast_m_s) / 2


@dataclass(frozen=True, slots=True)
class Paces:
    race_m_s: dict[Pace, float]
    goal: tuple[Pace, float] | None = None  # a goal's speed stands in for that one race pace

    def of(self, pace: Pace) -> Speeds | None:
        if m_s := self.goal[1] if self.goal and self.goal[0] is pace else self.race_m_s.get(pace):
            return Speeds((1 - RACE_PACE_WITHIN) * m_s, (1 + RACE_PACE_WITHIN) * m_s)
        if pace not in SHARES_OF_CAPACITY:
            return None
        capacity = vdot(TEN_K_M, TEN_K_M / self.race_m_s[Pace.TEN_K])
        slow_m_s, fast_m_s = (_speed_at(share * capacity) for share in SHARES_OF_CAPACITY[pace])
        if pace is Pace.EASY:
            fast_m_s = min(fast_m_s, EASY_UNDER_MARATHON * self.race_m_s[Pace.MARATHON])
            slow_m_s = min(slow_m_s, EASY_SLOW_END * fast_m_s)
        return Speeds(slow_m_s, fast_m_s)


def paces_for(ability: Ability | None, before: Paces | None = None) -> Paces | None:
    """Easy running alone does not show how fast to train, so it gives none."""
    if ability is None or not ability.is_tested:
        return None
    now = {pace: distance_m / predict(ability, distance_m).time_s for pace, distance_m in RACE_PACES.items()}
    if before and all(abs(log(m_s / before.race_m_s[pace])) < MOVES_BY for pace, m_s in now.items()):
        return before
    return Paces(now)


def vdot(distance_m: float, time_s: float) -> float:
    """Returns the aerobic capacity that a race implies."""
    minutes = time_s / 60
    m_per_min = distance_m / minutes
    oxygen_cost = _AT_REST + _BY_SPEED * m_per_min + _BY_ITS_SQUARE * m_per_min**2
    sustainable_share = 0.8 + 0.1894393 * exp(-0.012778 * minutes) + 0.2989558 * exp(-0.1932605 * minutes)
    return oxygen_cost / sustainable_share


def _speed_at(oxygen_cost: float) -> float:
    root = sqrt(_BY_SPEED**2 + 4 * _BY_ITS_SQUARE * (oxygen_cost - _AT_REST))
    m_per_min = (root - _BY_SPEED) / (2 * _BY_ITS_SQUARE)
    return m_per_min / 60

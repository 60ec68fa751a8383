"""Turns a step's target into speeds for this athlete, and says where the profile disagrees with the evidence."""

from dataclasses import dataclass

from stridewatch.domain.ability.paces import Paces, Speeds
from stridewatch.domain.ability.usual import Figures
from stridewatch.domain.training.target import Band, Pace, Scale, Target

# All of these are conventions.
THRESHOLD_AGREES_WITHIN = 0.05
THRESHOLD_OVER_USUAL = (1.05, 1.32)  # what is believable where no race or hard run shows it
PACE_ZONES_PCT = (70, 77.5, 87.7, 94.3, 100, 103.4, 111.5, 125)  # the bounds that Intervals.icu starts with


@dataclass(frozen=True, slots=True)
class Yardsticks:
    """A run is held against these."""

    usual: Figures
    paces: Paces | None = None
    threshold_m_s: float | None = None  # of the profile
    race_pulse: float | None = None

    def speeds(self, target: Target | None) -> Speeds | None:
        if isinstance(target, Pace):
            return self.paces.of(target) if self.paces else None
        if target is None or target.low <= 0:
            return None
        if target.scale is Scale.S_PER_KM:
            return Speeds(1000 / target.high, 1000 / target.low)
        shares = _shares_of_threshold(target)
        if not (shares and self.threshold_m_s):
            return None
        return Speeds(*(share * self.threshold_m_s for share in shares))

    @property
    def threshold_is_off_by(self) -> float:
        """It is above 0 where the profile's threshold is faster than the evidence allows, and below where slower."""
        if not self.threshold_m_s:
            return 0
        if self.paces and (shown := self.paces.of(Pace.THRESHOLD)):
            off_by = self.threshold_m_s / shown.middle_m_s - 1
            return off_by if abs(off_by) > THRESHOLD_AGREES_WITHIN else 0
        if not self.usual.m_s:
            return 0
        least, most = THRESHOLD_OVER_USUAL
        share = self.threshold_m_s / self.usual.m_s
        return share / max(least, min(share, most)) - 1


def follows_the_profile(target: Target | None) -> bool:
    return isinstance(target, Band) and target.scale in (Scale.PACE_PCT, Scale.PACE_ZONE)


def _shares_of_threshold(target: Band) -> tuple[float, float] | None:
    if target.scale is Scale.PACE_PCT:
        return target.low / 100, target.high / 100
    if target.scale is Scale.PACE_ZONE and 1 <= target.low <= target.high < len(PACE_ZONES_PCT):
        return PACE_ZONES_PCT[int(target.low) - 1] / 100, PACE_ZONES_PCT[int(target.high)] / 100
    return None

"""Turns a step's target into speeds for this athlete, and says where the profile disagrees with the evidence."""

from dataclasses import dataclass
from math import log

from stridewatch.domain.ability.paces import Paces, Speeds
from stridewatch.domain.ability.usual import Figures
from stridewatch.domain.core.units import MILE_M
from stridewatch.domain.training.target import Band, Pace, Scale, Split, Target
from stridewatch.domain.workout.tree import Step

# All of these are conventions.
THRESHOLD_AGREES_WITHIN = 0.05
THRESHOLD_OVER_USUAL = (1.05, 1.32)  # what is believable where no race shows it
SPLIT_OVER_USUAL = (0.8, 1.7)  # what a written time can mean, as a share of the usual speed
LIKELIEST_OVER_USUAL = 1.2
PACE_ZONES_PCT = (70, 77.5, 87.7, 94.3, 100, 103.4, 111.5, 125)  # the bounds that Intervals.icu starts with


@dataclass(frozen=True, slots=True)
class Yardsticks:
    """A run is held against these."""

    usual: Figures
    paces: Paces | None = None
    threshold_m_s: float | None = None  # of the profile
    race_pulse: float | None = None
    heart_zones: tuple[int, ...] = ()  # of the profile
    are_paces_from_a_race: bool = False

    def pulses(self, step: Step) -> tuple[float, float] | None:
        target = step.target
        if not isinstance(target, Band):
            return None
        if target.scale is Scale.HEART_ZONE and 1 <= target.low <= target.high <= len(self.heart_zones):
            bounds = (0, *self.heart_zones)
            return bounds[int(target.low) - 1], bounds[int(target.high)]
        return (target.low, target.high) if target.scale is Scale.BPM else None

    def speeds(self, step: Step) -> Speeds | None:
        """A pace in figures outranks the name beside it."""
        if isinstance(step.aim, Split):
            return self._of_a_split(step.aim, step) or self._of_a_target(step.target)
        return self._of_a_target(step.aim or step.target)

    def _of_a_split(self, split: Split, step: Step) -> Speeds | None:
        if not (self.usual.m_s and split.low_s):
            return None
        usual_m_s = self.usual.m_s
        lengths_m = filter(None, (1000, MILE_M, step.length.distance_m))
        meant_m = min(lengths_m, key=lambda one_m: abs(log(one_m / split.low_s / usual_m_s / LIKELIEST_OVER_USUAL)))
        least, most = SPLIT_OVER_USUAL
        is_believable = least <= meant_m / split.low_s / usual_m_s <= most
        return Speeds(meant_m / split.high_s, meant_m / split.low_s) if is_believable else None

    def _of_a_target(self, target: Target | None) -> Speeds | None:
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
        if self.paces and self.are_paces_from_a_race and (shown := self.paces.of(Pace.THRESHOLD)):
            off_by = self.threshold_m_s / shown.middle_m_s - 1
            return off_by if abs(off_by) > THRESHOLD_AGREES_WITHIN else 0
        if not self.usual.m_s:
            return 0
        least, most = THRESHOLD_OVER_USUAL
        share = self.threshold_m_s / self.usual.m_s
        return share / max(least, min(share, most)) - 1


def is_in_figures(step: Step) -> bool:
    return step.aim is not None or isinstance(step.target, Band)


def follows_the_profile(target: Target | None) -> bool:
    return isinstance(target, Band) and target.scale in (Scale.PACE_PCT, Scale.PACE_ZONE)


def _shares_of_threshold(target: Band) -> tuple[float, float] | None:
    if target.scale is Scale.PACE_PCT:
        return target.low / 100, target.high / 100
    if target.scale is Scale.PACE_ZONE and 1 <= target.low <= target.high < len(PACE_ZONES_PCT):
        return PACE_ZONES_PCT[int(target.low) - 1] / 100, PACE_ZONES_PCT[int(target.high)] / 100
    return None

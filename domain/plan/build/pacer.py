"""Knows how fast this runner runs each step: to give it a target, and to estimate how long it takes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from stridewatch.domain.ability.paces import Paces, Speeds
from stridewatch.domain.ability.repacing import band_of
from stridewatch.domain.plan.build.guide import Zones, zone_of
from stridewatch.domain.training.athlete import Level
from stridewatch.domain.training.target import Band, Pace
from stridewatch.domain.workout.tree import Node, Role, Step, Tree, steps_of, with_each_step

# Where nothing is known of the runner, durations are estimated from these conventions.
EASY_S_PER_KM = {Level.BEGINNER: 405, Level.INTERMEDIATE: 355, Level.ADVANCED: 315}
SPEED_OVER_EASY = {
    Pace.MARATHON: 1.1,
    Pace.HALF: 1.17,
    Pace.TEMPO: 1.17,
    Pace.THRESHOLD: 1.2,
    Pace.TEN_K: 1.23,
    Pace.FIVE_K: 1.28,
    Pace.INTERVAL: 1.3,
    Pace.REPETITION: 1.38,
}
RECOVERY_SPEED_OVER_EASY = 0.85


@dataclass(frozen=True, slots=True)
class Pacer:
    easy_m_s: float
    zones: Zones
    paces: Paces | None = None  # without them, steps go by the profile's zones, or by effort

    def speeds(self, pace: Pace) -> Speeds | None:
        return self.paces.of(pace) if self.paces else None

    def with_targets(self, steps: Tree) -> Tree:
        return with_each_step(steps, lambda step: replace(step, aim=self.target(step)))

    def target(self, step: Step) -> Band | None:
        """Hills, strides and recoveries go by feel."""
        pace = Pace.EASY if step.role in (Role.WARM_UP, Role.COOL_DOWN) else step.target
        if not isinstance(pace, Pace):
            return None
        if speeds := self.speeds(pace):
            return band_of(speeds)
        return zone_of(step, self.zones)

    def time_s(self, steps: Sequence[Node]) -> float:
        return sum(
            times * (step.length.timed_s + step.length.distance_m / self._m_s(step)) for step, times in steps_of(steps)
        )

    def distance_m(self, steps: Tree) -> float:
        return sum(
            times * (step.length.distance_m + step.length.timed_s * self._m_s(step)) for step, times in steps_of(steps)
        )

    def _m_s(self, step: Step) -> float:
        if step.role is Role.RECOVERY:
            return RECOVERY_SPEED_OVER_EASY * self.easy_m_s
        if not isinstance(step.target, Pace) or step.target not in SPEED_OVER_EASY:
            return self.easy_m_s
        speeds = self.speeds(step.target)
        return speeds.middle_m_s if speeds else SPEED_OVER_EASY[step.target] * self.easy_m_s

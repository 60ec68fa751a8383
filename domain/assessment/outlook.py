"""The days ahead that have a plan of their own: races, hikes, long runs in hard weather, and programmes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from stridewatch.domain.ability.prediction import Prediction
from stridewatch.domain.hike.plan import HikePlan
from stridewatch.domain.outdoors.weather import Conditions
from stridewatch.domain.programme.journey import Commute
from stridewatch.domain.programme.learner import Learner
from stridewatch.domain.race.strategy import Strategy, StrategyRecord
from stridewatch.domain.workout.planned import Workout


@dataclass(frozen=True, slots=True)
class Prospect:
    """This is what is to be expected of the next A race."""

    day: date
    prediction: Prediction
    goal_s: int | None


@dataclass(frozen=True, slots=True)
class Aim:
    """A result is held against this."""

    distance_m: float | None = None
    goal_s: int | None = None
    card: StrategyRecord | None = None  # as it last stood before the race


@dataclass(frozen=True, slots=True)
class Outlook:
    strategies: Mapping[date, Strategy] = field(default_factory=dict)
    aims: Mapping[date, Aim] = field(default_factory=dict)  # of the races lately run too
    hikes: Mapping[date, HikePlan] = field(default_factory=dict)
    long_runs: Mapping[date, Conditions] = field(default_factory=dict)
    learners: Sequence[Learner] = ()
    commutes: Mapping[str, Commute] = field(default_factory=dict)  # by programme
    prospect: Prospect | None = None

    def aim_of(self, race: Workout) -> Aim:
        return self.aims.get(race.day) or Aim(race.amount.whole_distance_m)

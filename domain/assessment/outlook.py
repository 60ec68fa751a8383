"""The days ahead that have a plan of their own: races, hikes, long runs in hard weather, and programmes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from stridewatch.domain.ability.prediction import Prediction
from stridewatch.domain.hike.timetable import Timetable
from stridewatch.domain.outdoors.weather import Conditions
from stridewatch.domain.programme.journey import Commute
from stridewatch.domain.programme.learner import Learner
from stridewatch.domain.race.strategy import Strategy


@dataclass(frozen=True, slots=True)
class Prospect:
    """This is what is to be expected of the next A race."""

    day: date
    prediction: Prediction
    goal_s: int | None


@dataclass(frozen=True, slots=True)
class Outlook:
    strategies: Mapping[date, Strategy] = field(default_factory=dict)
    goals_s: Mapping[date, int] = field(default_factory=dict)  # of the races lately run too
    hikes: Mapping[date, tuple[Timetable, Conditions | None]] = field(default_factory=dict)
    long_runs: Mapping[date, Conditions] = field(default_factory=dict)
    learners: Sequence[Learner] = ()
    commutes: Mapping[str, Commute] = field(default_factory=dict)  # by programme
    prospect: Prospect | None = None

"""What a person says about a plan and its runner, as they type it."""

import re
from dataclasses import dataclass

from stridewatch.domain.core.units import MILE_M, Units
from stridewatch.domain.errors import InputError
from stridewatch.domain.plan.reading import Reading
from stridewatch.domain.plan.written import Runner
from stridewatch.domain.race.goal import race_m
from stridewatch.domain.training.athlete import Level
from stridewatch.domain.workout.race_name import HALF_MARATHON_M, MARATHON_M

FASTEST_PACE_S_PER_KM = 2 * 60
SLOWEST_PACE_S_PER_KM = 30 * 60

_AS_IN_PLANS = {HALF_MARATHON_M: 21_100, MARATHON_M: 42_200}  # the plan rules state these two to one decimal
_PACE = re.compile(r"(?P<minutes>\d{1,2}):(?P<seconds>[0-5]\d) ?(?:min)?(?:/ ?(?P<unit>km|k|mi|mile))?")
_METRES_IN = {"km": 1000, "k": 1000, "mi": MILE_M, "mile": MILE_M}


@dataclass(frozen=True, slots=True)
class AboutTheRunner:
    """The race and the pace stay text until the plan's own unit is known."""

    race: str | None = None
    level: Level = Level.INTERMEDIATE
    current_km: float | None = None
    pace: str | None = None

    def in_units(self, units: Units) -> Runner:
        return Runner(
            level=self.level,
            race_m=None if self.race is None else plan_race_m(self.race, units),
            current_m=None if self.current_km is None else 1000 * self.current_km,
            pace_s_per_km=None if self.pace is None else pace_s_per_km(self.pace, units),
        )


def plan_race_m(text: str, units: Units | None) -> float:
    distance_m = race_m(text, units)
    return _AS_IN_PLANS.get(distance_m, distance_m)


def pace_s_per_km(text: str, units: Units) -> float:
    if match := _PACE.fullmatch(text.strip().lower()):
        seconds = 60 * int(match["minutes"]) + int(match["seconds"])
        pace = seconds * 1000 / _METRES_IN.get(match["unit"], units.metres)
        if FASTEST_PACE_S_PER_KM <= pace <= SLOWEST_PACE_S_PER_KM:
            return pace
    raise InputError(f"{text[:40]!r} is not a pace of 2:00 to 30:00 a km. Write it as 5:30, 5:30/km or 8:50/mi.")


def require_days(reading: Reading) -> None:
    if not reading.plan.has_days:
        raise InputError(
            "The plan gives only weekly totals. Add its days, or make a new one with `stridewatch plan build`."
        )

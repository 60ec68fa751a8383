"""A brief says what a plan is built for, and picks the recipe for that race. The figures are coaching conventions."""

from collections.abc import Sequence
from dataclasses import dataclass

from stridewatch.domain.core.units import Units
from stridewatch.domain.plan.week import LONGEST_ROAD_RACE_M
from stridewatch.domain.training.athlete import Level

TUESDAY = 1


@dataclass(frozen=True, slots=True)
class Recipe:
    up_to_m: float  # the longest race that it is for
    taper: tuple[float, ...]  # shares of the peak, race week last
    long_run_m: int  # the longest that the long run gets
    peak_m: int  # the biggest week, for an intermediate runner


# The first four are for a 5K, a 10K, a half marathon and a marathon, and the others are for ultras.
RECIPES = (
    Recipe(up_to_m=7100, taper=(0.5,), long_run_m=10_000, peak_m=32_000),
    Recipe(up_to_m=14_500, taper=(0.5,), long_run_m=14_000, peak_m=42_000),
    Recipe(up_to_m=29_800, taper=(0.7, 0.45), long_run_m=20_000, peak_m=54_000),
    Recipe(up_to_m=LONGEST_ROAD_RACE_M, taper=(0.8, 0.65, 0.4), long_run_m=32_000, peak_m=76_000),
    Recipe(up_to_m=60_000, taper=(0.8, 0.6, 0.3), long_run_m=34_000, peak_m=80_000),
    Recipe(up_to_m=90_000, taper=(0.8, 0.6, 0.3), long_run_m=42_000, peak_m=92_000),
    Recipe(up_to_m=float("inf"), taper=(0.8, 0.6, 0.25), long_run_m=50_000, peak_m=110_000),
)


@dataclass(frozen=True, slots=True)
class Brief:
    race_m: float
    weeks: int
    current_m: float
    level: Level
    days: Sequence[int]  # with Monday as 0
    longest_m: float | None = None  # the longest recent run
    race_day: int | None = None  # None: the last of the days
    units: Units = Units.KM

    @property
    def recipe(self) -> Recipe:
        return next(recipe for recipe in RECIPES if self.race_m <= recipe.up_to_m)

    @property
    def is_for_an_ultra(self) -> bool:
        return self.race_m > LONGEST_ROAD_RACE_M

    @property
    def day_of_the_race(self) -> int:
        return self.run_days[-1] if self.race_day is None else self.race_day

    @property
    def taper(self) -> tuple[float, ...]:
        """A short plan gets only the end of the taper, so that one ordinary week comes before it."""
        shares = self.recipe.taper
        if self.day_of_the_race <= TUESDAY:
            shares += (shares[-1],)  # the week before so early a race has to be as light as race week
        most_weeks = max(1, self.weeks - 1)
        return shares[-most_weeks:]

    @property
    def run_days(self) -> list[int]:
        days = sorted(set(self.days))
        if len(days) == 7 and self.level is not Level.ADVANCED:
            return days[1:]  # Monday becomes the rest day
        return days

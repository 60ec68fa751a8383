"""A brief says what a plan is built for, and picks the recipe for that race. The figures are coaching conventions."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from stridewatch.domain.core.days import DAY, NOTHING_BLOCKED, SATURDAY, WEEK, Blocked
from stridewatch.domain.core.units import Units
from stridewatch.domain.plan.week import LAST_DAY, LONGEST_ROAD_RACE_M, is_trail
from stridewatch.domain.training.athlete import Level
from stridewatch.domain.training.target import Pace

TUESDAY = 1
HILLY_ULTRA_FROM_M_PER_KM = 10


@dataclass(frozen=True, slots=True)
class Recipe:
    """In a plan by time, a kilometre here stands for six minutes."""

    up_to_m: float  # the longest race that it is for
    menu: str
    race_pace: Pace
    taper: tuple[float, ...]  # shares of the peak, race week last
    long_run_m: int  # the longest that the long run gets, for an intermediate runner
    peak_m: int  # the biggest week, for the same


RECIPES = (
    Recipe(7100, "five_k", Pace.FIVE_K, taper=(0.5,), long_run_m=14_000, peak_m=52_000),
    Recipe(14_500, "ten_k", Pace.TEN_K, taper=(0.5,), long_run_m=17_000, peak_m=58_000),
    Recipe(29_800, "half", Pace.HALF, taper=(0.72, 0.45), long_run_m=20_000, peak_m=64_000),
    Recipe(LONGEST_ROAD_RACE_M, "marathon", Pace.MARATHON, taper=(0.8, 0.65, 0.38), long_run_m=32_000, peak_m=88_000),
    Recipe(60_000, "flat_ultra", Pace.EASY, taper=(0.75, 0.55, 0.25), long_run_m=40_000, peak_m=88_000),
    Recipe(90_000, "flat_ultra", Pace.EASY, taper=(0.75, 0.55, 0.22), long_run_m=52_500, peak_m=105_000),
    Recipe(float("inf"), "flat_ultra", Pace.EASY, taper=(0.72, 0.5, 0.2), long_run_m=62_500, peak_m=125_000),
)


def recipe_for(race_m: float) -> Recipe:
    return next(recipe for recipe in RECIPES if race_m <= recipe.up_to_m)


@dataclass(frozen=True, slots=True)
class TuneUp:
    """This is another race that is on the calendar already."""

    day: date
    name: str
    distance_m: float


@dataclass(frozen=True, slots=True)
class Brief:
    race_m: float
    weeks: int
    current_m: float
    level: Level
    days: Sequence[int]  # with Monday as 0
    longest_m: float | None = None  # the longest recent run
    race_date: date | None = None  # without it, the race is on the last of the days
    units: Units = Units.KM
    climb_m: float = 0  # of the race
    usual_long_day: int | None = None
    current_climb_m: float | None = None  # a week
    does_workouts: bool = False
    blocked: Blocked = NOTHING_BLOCKED
    tune_ups: Sequence[TuneUp] = ()

    @property
    def recipe(self) -> Recipe:
        return recipe_for(self.race_m)

    @property
    def is_for_an_ultra(self) -> bool:
        return self.race_m > LONGEST_ROAD_RACE_M

    @property
    def is_by_time(self) -> bool:
        return is_trail(self.race_m, self.climb_m)

    @property
    def menu(self) -> str:
        is_hilly = 1000 * self.climb_m / self.race_m >= HILLY_ULTRA_FROM_M_PER_KM
        return "trail" if self.is_by_time and is_hilly else self.recipe.menu

    @property
    def race_day(self) -> int:
        return self.race_date.weekday() if self.race_date else self.run_days[-1]

    @property
    def taper(self) -> tuple[float, ...]:
        """A short plan gets only the end of the taper, so that one ordinary week comes before it."""
        shares = self.recipe.taper
        if self.race_day <= TUESDAY:
            shares += (shares[-1],)  # the week before so early a race has to be as light as race week
        return shares[-max(1, self.weeks - 1) :]

    @property
    def run_days(self) -> list[int]:
        days = sorted(set(self.days))
        if len(days) == 7 and self.level is not Level.ADVANCED:
            long_day = LAST_DAY if self.usual_long_day is None else self.usual_long_day
            days.remove((long_day + 1) % 7)  # the day after it is for rest
        return days

    @property
    def long_day(self) -> int:
        """It is the day with most time, then the usual one, then one at the weekend."""

        def suitability(day: int) -> tuple[float, bool, bool, int]:
            return self.blocked.most_s(day, None), day == self.usual_long_day, day >= SATURDAY, day

        return max(self.run_days, key=suitability)

    def date_of(self, week: int, day: int) -> date | None:
        if self.race_date is None:
            return None
        return self.race_date - (self.weeks - week) * WEEK + (day - self.race_day) * DAY

    def days_to_the_race(self, week: int, day: int) -> int:
        return 7 * (self.weeks - week) + self.race_day - day

"""The rules on the build-up to a goal race. The thresholds are coaching conventions."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import log

from stridewatch.domain.finding import Severity
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.title import HALF_MARATHON_M, MARATHON_M
from stridewatch.domain.plan.week import Plan
from stridewatch.domain.wording import capital, percent

TAPER_PCT = 60
LONGEST_ROAD_RACE_M = 45_000


@dataclass(frozen=True, slots=True)
class RaceClass:
    name: str
    distance_m: float
    long_run_m: int  # the least that the longest run should reach
    weekly_m: int  # the least that the weeks before the taper should average

    @property
    def is_long(self) -> bool:
        return self.distance_m >= HALF_MARATHON_M


ROAD_CLASSES = (
    RaceClass("a 5K", 5_000, long_run_m=6_000, weekly_m=10_000),
    RaceClass("a 10K", 10_000, long_run_m=10_000, weekly_m=15_000),
    RaceClass("a half marathon", HALF_MARATHON_M, long_run_m=16_000, weekly_m=25_000),
    RaceClass("a marathon", MARATHON_M, long_run_m=28_000, weekly_m=40_000),
)
ULTRA_CLASSES = (
    RaceClass("an ultra", 60_000, long_run_m=30_000, weekly_m=40_000),
    RaceClass("an ultra", 90_000, long_run_m=40_000, weekly_m=40_000),
    RaceClass("an ultra", float("inf"), long_run_m=50_000, weekly_m=40_000),
)


def race_class(distance_m: float) -> RaceClass:
    if distance_m > LONGEST_ROAD_RACE_M:
        return next(ultra for ultra in ULTRA_CLASSES if distance_m <= ultra.distance_m)
    return min(ROAD_CLASSES, key=lambda road: abs(log(distance_m / road.distance_m)))


def long_run_too_short(plan: Plan) -> Iterator[Breach]:
    if plan.race_m is None:
        return
    race, before_race, distance = race_class(plan.race_m), plan.build_up[:-1], plan.units.distance
    longest_m = max((week.longest_m for week in before_race), default=0)
    if longest_m < race.long_run_m:
        yield Breach(
            "long_run_too_short",
            Severity.HIGH if race.is_long else Severity.WARN,
            None,
            f"long run only {distance(longest_m)}",
            f"The longest run before race week is {distance(longest_m)}; {race.name} asks for "
            f"{distance(race.long_run_m)}.",
            "Extend the long runs step by step, or choose a later or shorter race.",
            tuple(before_race),
        )


def peak_too_late(plan: Plan) -> Iterator[Breach]:
    weeks, peak = plan.build_up, plan.peak
    if plan.race_m is None or not race_class(plan.race_m).is_long or len(weeks) < 3 or peak is None:
        return
    if peak.training_m and peak.number >= weeks[-2].number:
        which = "race week itself" if peak is weeks[-1] else "the one before race week"
        yield Breach(
            "peak_too_late",
            Severity.HIGH,
            peak,
            "the peak comes too late",
            f"{capital(peak.name)} is the biggest, at {peak.volume(plan.units)}, and it is {which}.",
            "Put the biggest week 2 to 3 weeks out and lower those after it.",
            tuple(weeks[:-2]),
        )


def taper_too_heavy(plan: Plan) -> Iterator[Breach]:
    weeks, peak = plan.build_up, plan.peak
    if plan.race_index is None or len(weeks) < 2 or peak is None:
        return
    race_week, distance = weeks[-1], plan.units.distance
    if peak.training_m and 100 * race_week.training_m > TAPER_PCT * peak.training_m:
        yield Breach(
            "taper_too_heavy",
            Severity.WARN,
            race_week,
            "race week is too heavy",
            f"Race week has {race_week.volume(plan.units)} besides the race, "
            f"{percent(race_week.training_m / peak.training_m)} of the peak ({distance(peak.training_m)}); "
            f"the limit is {TAPER_PCT}%.",
            f"Shorten it to {distance(peak.training_m * TAPER_PCT / 100)} or less.",
            tuple(weeks[:-1]),
        )


def no_race_session(plan: Plan) -> Iterator[Breach]:
    if plan.race_index is None:
        return
    race_week = plan.weeks[plan.race_index]
    if not any(run.is_goal_race and run.distance_m for run in race_week.runs):
        yield Breach(
            "no_race_session",
            Severity.INFO,
            race_week,
            "no race distance found",
            f"{capital(race_week.name)} is taken as race week, but it holds no race with a distance.",
            "Add the race with its distance.",
        )

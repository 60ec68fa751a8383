"""The rules on the build-up to a goal race. The thresholds are coaching conventions."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import log

from stridewatch.domain.core.finding import Severity
from stridewatch.domain.core.units import ByTime, nominal_m
from stridewatch.domain.core.wording import capital, percent
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.week import LONGEST_ROAD_RACE_M, Plan, Week
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.title import HALF_MARATHON_M, MARATHON_M

TAPER_PCT = 60


@dataclass(frozen=True, slots=True)
class RaceClass:
    name: str
    distance_m: float
    long_run_m: int  # the least that the longest run should reach
    weekly_m: int  # the least that the weeks before the taper should average
    long_run_min: int  # the same minimum, for a plan written in time

    @property
    def is_long(self) -> bool:
        return self.distance_m >= HALF_MARATHON_M


ROAD_CLASSES = (
    RaceClass("a 5K", 5_000, long_run_m=6_000, weekly_m=10_000, long_run_min=40),
    RaceClass("a 10K", 10_000, long_run_m=10_000, weekly_m=15_000, long_run_min=60),
    RaceClass("a half marathon", HALF_MARATHON_M, long_run_m=16_000, weekly_m=25_000, long_run_min=100),
    RaceClass("a marathon", MARATHON_M, long_run_m=28_000, weekly_m=40_000, long_run_min=170),
)
ULTRA_CLASSES = (
    RaceClass("an ultra", 60_000, long_run_m=30_000, weekly_m=40_000, long_run_min=210),
    RaceClass("an ultra", 90_000, long_run_m=40_000, weekly_m=40_000, long_run_min=270),
    RaceClass("an ultra", float("inf"), long_run_m=50_000, weekly_m=40_000, long_run_min=360),
)


def race_class(distance_m: float) -> RaceClass:
    if distance_m > LONGEST_ROAD_RACE_M:
        return next(ultra for ultra in ULTRA_CLASSES if distance_m <= ultra.distance_m)
    return min(ROAD_CLASSES, key=lambda road: abs(log(distance_m / road.distance_m)))


def long_run_needed_m(plan: Plan) -> int:
    assert plan.race_m
    race = race_class(plan.race_m)
    return round(nominal_m(60 * race.long_run_min)) if isinstance(plan.units, ByTime) else race.long_run_m


def long_effort_m(week: Week, plan: Plan) -> int:
    """The week's longest run. For an ultra, two long days in a row count together, and so does enough time."""
    if not (plan.race_m and plan.is_for_an_ultra):
        return week.longest_m
    long_runs = [run for run in week.runs if run.kind is Kind.LONG]
    efforts = [[run] for run in week.runs if not run.lumped]
    efforts += [[one, other] for one in long_runs for other in long_runs if other.day == one.day + 1]
    needed_s = 60 * race_class(plan.race_m).long_run_min
    by_time_m = long_run_needed_m(plan) * any(sum(run.time_s for run in runs) >= needed_s for runs in efforts)
    return max([by_time_m, *(sum(run.distance_m for run in runs) for runs in efforts)])


def long_run_too_short(plan: Plan) -> Iterator[Breach]:
    if plan.race_m is None:
        return
    race, before_race, distance = race_class(plan.race_m), plan.build_up[:-1], plan.units.distance
    longest_m = max((long_effort_m(week, plan) for week in before_race), default=0)
    if longest_m < long_run_needed_m(plan):
        yield Breach(
            "long_run_too_short",
            Severity.HIGH if race.is_long else Severity.WARN,
            None,
            f"long run only {distance(longest_m)}",
            f"The longest run before race week is {distance(longest_m)}; {race.name} asks for "
            f"{distance(long_run_needed_m(plan))}.",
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
            peak.training_m * TAPER_PCT / 100,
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

"""These rules judge the build-up to a goal race. The thresholds are coaching conventions."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import log

from stridewatch.domain.core.finding import Severity
from stridewatch.domain.core.units import ByTime, nominal_m
from stridewatch.domain.core.wording import capitalised, percent
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.week import LONGEST_ROAD_RACE_M, Plan, Week
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.race_name import HALF_MARATHON_M, MARATHON_M

TAPER_PCT = 60  # the most of the peak that race week may hold, besides the race
LONGEST_USEFUL_RUN_S = 185 * 60  # on the road, this is enough for a slow runner, however far it goes
LIGHTER_WEEKS = 2  # before a long race, the peak may not be in so many last weeks


@dataclass(frozen=True, slots=True)
class RaceClass:
    name: str
    distance_m: float  # for an ultra, the longest race of the class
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
    """A road race belongs to the class that is nearest by ratio."""
    if distance_m > LONGEST_ROAD_RACE_M:
        return next(ultra for ultra in ULTRA_CLASSES if distance_m <= ultra.distance_m)
    return min(ROAD_CLASSES, key=lambda road: abs(log(distance_m / road.distance_m)))


def needs_its_long_runs(plan: Plan) -> bool:
    return bool(plan.race_m and race_class(plan.race_m).is_long)


def long_run_needed_m(plan: Plan) -> int:
    assert plan.race_m
    race = race_class(plan.race_m)
    if isinstance(plan.units, ByTime):
        return round(nominal_m(60 * race.long_run_min))
    return race.long_run_m


def long_effort_m(week: Week, plan: Plan) -> int:
    """Measures the week's longest run. Enough time will do, and for an ultra two long days in a row count together."""
    if not (plan.race_m and plan.is_for_an_ultra):
        is_long_enough = any(run.time_s >= LONGEST_USEFUL_RUN_S and not run.lumped for run in week.runs)
        return max(week.longest_m, long_run_needed_m(plan)) if is_long_enough and plan.race_m else week.longest_m
    long_runs = [run for run in week.runs if run.kind is Kind.LONG]
    efforts = [[run] for run in week.runs if not run.lumped]
    efforts += [[first, second] for first in long_runs for second in long_runs if second.day == first.day + 1]
    longest_m = max((sum(run.distance_m for run in effort) for effort in efforts), default=0)
    longest_s = max((sum(run.time_s for run in effort) for effort in efforts), default=0)
    if longest_s >= 60 * race_class(plan.race_m).long_run_min:
        return max(longest_m, long_run_needed_m(plan))
    return longest_m


def long_run_too_short(plan: Plan) -> Iterator[Breach]:
    if plan.race_m is None:
        return
    race = race_class(plan.race_m)
    before_race = plan.build_up[:-1]
    longest_m = max((long_effort_m(week, plan) for week in before_race), default=0)
    needed_m = long_run_needed_m(plan)
    if longest_m < needed_m:
        longest = plan.units.distance(longest_m)
        needed = plan.units.distance(needed_m)
        yield Breach(
            code="long_run_too_short",
            severity=Severity.HIGH if race.is_long else Severity.WARN,
            week=None,
            headline=f"long run only {longest}",
            detail=f"The longest run before race week is {longest}; {race.name} asks for {needed}.",
            advice="Extend the long runs step by step, or choose a later or shorter race.",
            basis=tuple(before_race),
        )


def peak_too_late(plan: Plan) -> Iterator[Breach]:
    if not needs_its_long_runs(plan):
        return
    weeks = plan.build_up
    earlier = weeks[:-LIGHTER_WEEKS]
    peak = plan.peak
    if not earlier or peak is None or not peak.training_m:
        return
    if peak.number >= weeks[-LIGHTER_WEEKS].number:
        which = "race week itself" if peak is weeks[-1] else "the one before race week"
        yield Breach(
            code="peak_too_late",
            severity=Severity.HIGH,
            week=peak,
            headline="the peak comes too late",
            detail=f"{capitalised(peak.name)} is the biggest, at {peak.volume(plan.units)}, and it is {which}.",
            advice="Put the biggest week 2 to 3 weeks out and lower those after it.",
            basis=tuple(earlier),
        )


def taper_too_heavy(plan: Plan) -> Iterator[Breach]:
    if plan.race_index is None:
        return
    *earlier, race_week = plan.build_up
    peak_m = plan.peak.training_m if plan.peak else 0
    if earlier and peak_m and 100 * race_week.training_m > TAPER_PCT * peak_m:
        allowed_m = peak_m * TAPER_PCT / 100
        yield Breach(
            code="taper_too_heavy",
            severity=Severity.WARN,
            week=race_week,
            headline="race week is too heavy",
            detail=f"Race week has {race_week.volume(plan.units)} besides the race, "
            f"{percent(race_week.training_m / peak_m)} of the peak ({plan.units.distance(peak_m)}); "
            f"the limit is {TAPER_PCT}%.",
            advice=f"Shorten it to {plan.units.distance(allowed_m)} or less.",
            basis=tuple(earlier),
            allowed_m=allowed_m,
        )


def no_race_session(plan: Plan) -> Iterator[Breach]:
    if plan.race_index is None:
        return
    race_week = plan.weeks[plan.race_index]
    if not any(run.is_goal_race and run.distance_m for run in race_week.runs):
        yield Breach(
            code="no_race_session",
            severity=Severity.INFO,
            week=race_week,
            headline="no race distance found",
            detail=f"{capitalised(race_week.name)} is taken as race week, but it holds no race with a distance.",
            advice="Add the race with its distance.",
        )

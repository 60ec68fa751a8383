"""Decides each week's phase, and aims for its volume and its long run. The figures are coaching conventions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from stridewatch.domain.core.days import HOUR_S
from stridewatch.domain.core.units import nominal_m
from stridewatch.domain.plan.build.brief import Brief
from stridewatch.domain.plan.build.days import OTHER_RUN_SHARE, capacity_m, longest_on
from stridewatch.domain.plan.build.library import Phase
from stridewatch.domain.plan.build.ruler import Ruler
from stridewatch.domain.plan.rules.limits import FREE_RISE_M, LIMITS, long_run_allowed_after
from stridewatch.domain.plan.rules.mountain import hours_minimum
from stridewatch.domain.plan.rules.race import race_class
from stridewatch.domain.training.athlete import Level

FIRST_WEEK_M = 8000  # of someone who does not run yet
# The peak is at most twice a small start, and one and a half times a big one.
SMALL_START_GROWS = 2
BIG_START_GROWS = 1.5
BIG_START_FROM_M = 40_000
AT_LEAST_GROWS = 1.08  # for a runner who is at the race's usual peak already
PEAK_BY_LEVEL = {Level.BEGINNER: 0.7, Level.INTERMEDIATE: 1.0, Level.ADVANCED: 1.3}
LONG_RUN_BY_LEVEL = {Level.BEGINNER: 0.85, Level.INTERMEDIATE: 1.0, Level.ADVANCED: 1.05}
RISE_MARGIN_POINTS = 2  # under the rule's limit
LEAST_RISE_M = 1000  # a week, since a share of very little is nothing
HURRIED_RISE_M = 2500  # a week, where the usual rise would not reach what the race needs

CUTBACK_EVERY_WEEKS = 4
CUTBACK_SHARE = 0.78
BASE_SHARE = 0.3  # of the weeks before the taper
SHORT_BASE_SHARE = 0.2  # for a runner who does workouts already
BASE_FROM_WEEKS = 7
BUILD_FROM_WEEKS = 4

FIRST_LONG_RUN_SHARE = 0.35  # of the first week, where the longest recent run is not known
MOST_LONG_RUN_SHARE = 0.55  # of a week, which sets the least peak that a race needs
FIRST_LONG_RUN_OF_THE_TOP = 0.78  # at most, so that the long runs have somewhere to go
PEAK_LONG_RUN_SHARE = 0.46  # of the peak week: what published marathon plans give their longest run
LONGEST_RUNS = 3  # may have that share
LONG_RUN_STEP_M = FREE_RISE_M - 500
LONG_RUN_GROWS = 1.15
VERY_LONG_M = 28_000
MOST_VERY_LONG_RUNS = 5  # in a road plan
TOP_REACHED_WEEKS_EARLY = 2
SHORT_RACE_LONG_RUN_SHARE = 0.25  # of a week, for those who run much
LONG_OVER_THE_MEAN_RUN = 1.15
RELAXED_SHARE = 0.75  # of the steepest climb that the long runs could take
OVER_THE_LEAST_HOURS = 1.2
SAFELY_OVER = 1.03
SHORTER_LONG_RUN_SHARE = 0.82  # in the weeks between the longest ones
CUTBACK_LONG_RUN_SHARE = 0.7
TAPER_LONG_RUN_SHARE = 0.88  # times the week's share of the peak


@dataclass(frozen=True, slots=True)
class Aim:
    """A week may fall short of it, as its days and the weeks before it allow."""

    number: int
    phase: Phase
    volume_m: float
    long_m: float = 0
    needed_long_m: float = 0  # to stay on course for what the race asks
    is_cutback: bool = False
    is_between: bool = False  # its long run is a shorter one, and may end fast
    share_of_the_peak: float = 1

    @property
    def is_lighter(self) -> bool:
        return self.is_cutback or self.phase is Phase.TAPER


def needed_long_m(brief: Brief, ruler: Ruler) -> float:
    race = race_class(brief.race_m)
    needed_m = nominal_m(60 * race.long_run_min) if ruler.is_by_time else race.long_run_m
    return ruler.up(needed_m)


def opening_m(brief: Brief, ruler: Ruler) -> float:
    """A plan by time opens at no more than the rules take the current distance for."""
    if brief.current_m:
        current_m = min(brief.current_m, ruler.of_distance(brief.current_m))
        usual_m = max(current_m, ruler.shortest_m)
    else:
        usual_m = FIRST_WEEK_M
    if brief.longest_m:
        # On fewer days than the runner is used to, their volume would need runs that they have never done.
        one_run_m = max(ruler.shortest_m, long_run_allowed_after(round(brief.longest_m)))
        usual_m = min(usual_m, len(brief.run_days) * one_run_m)
    return usual_m


def wanted_peak_m(brief: Brief, ruler: Ruler) -> float:
    """This is before the days and the weeks have their say."""
    start_m = opening_m(brief, ruler)
    grown_m = max(
        BIG_START_GROWS * start_m,
        SMALL_START_GROWS * min(start_m, BIG_START_FROM_M * BIG_START_GROWS / SMALL_START_GROWS),
    )
    usual_m = max(brief.recipe.peak_m * PEAK_BY_LEVEL[brief.level], AT_LEAST_GROWS * start_m)
    return max(min(grown_m, usual_m), _needed_peak_m(brief, ruler))


def longest_m(brief: Brief, ruler: Ruler) -> float:
    wanted_m = max(brief.recipe.long_run_m * LONG_RUN_BY_LEVEL[brief.level], needed_long_m(brief, ruler))
    if not race_class(brief.race_m).is_long:
        wanted_m = max(wanted_m, min(2 * wanted_m, SHORT_RACE_LONG_RUN_SHARE * opening_m(brief, ruler)))
    return ruler.down(min(wanted_m, longest_on(brief.long_day, None, brief, ruler, is_long=True)))


def outline(brief: Brief, ruler: Ruler) -> list[Aim]:
    count = brief.weeks - len(brief.taper)
    cutbacks = _cutbacks(count)
    building = [number for number in range(1, count + 1) if number not in cutbacks]
    phases = _phases(brief, count)
    volumes_m = _volumes_m(brief, ruler, len(building))
    built = dict(zip(building, _building_weeks(brief, ruler, building, phases, volumes_m), strict=True))

    aims = []
    latest = Aim(0, Phase.BASE, opening_m(brief, ruler), _first_long_m(brief, ruler))
    for number, phase in enumerate(phases, 1):
        if number in built:
            latest = built[number]
            aims.append(latest)
        else:
            long_m = CUTBACK_LONG_RUN_SHARE * latest.long_m
            aims.append(Aim(number, phase, CUTBACK_SHARE * latest.volume_m, long_m, is_cutback=True))
    for number, share in enumerate(brief.taper, count + 1):
        long_m = TAPER_LONG_RUN_SHARE * share * latest.long_m
        aims.append(Aim(number, Phase.TAPER, share * latest.volume_m, long_m, share_of_the_peak=share))
    return aims


def _building_weeks(
    brief: Brief, ruler: Ruler, numbers: Sequence[int], phases: Sequence[Phase], volumes_m: Sequence[float]
) -> Iterator[Aim]:
    top_m = longest_m(brief, ruler)
    first_m = _first_long_m(brief, ruler)
    needed_m = min(top_m, max(needed_long_m(brief, ruler), ruler.down(PEAK_LONG_RUN_SHARE * max(volumes_m, default=0))))
    # A week can be spared for a shorter run only if the longest ones are near enough to each other without it.
    has_time = _steps_below(needed_m, int(RELAXED_SHARE * (len(numbers) - 1))) <= first_m
    between = {
        number
        for number in numbers
        if has_time and phases[number - 1] is not Phase.BASE and (len(phases) - number) % CUTBACK_EVERY_WEEKS == 1
    }
    for done, (number, volume_m) in enumerate(zip(numbers, volumes_m, strict=True)):
        progress = min(1, done / max(1, len(numbers) - 1 - TOP_REACHED_WEEKS_EARLY))
        long_m = first_m + (top_m - first_m) * progress
        longest_left = len(set(numbers[done + 1 :]) - between)
        if longest_left >= MOST_VERY_LONG_RUNS and not brief.is_by_time:
            long_m = min(long_m, VERY_LONG_M)
        if number in between:
            yield Aim(number, phases[number - 1], volume_m, SHORTER_LONG_RUN_SHARE * long_m, is_between=True)
        else:
            is_a_key_week = phases[number - 1] is Phase.SPECIFIC and longest_left < LONGEST_RUNS
            stretched_m = ruler.down(min(long_m, PEAK_LONG_RUN_SHARE * volume_m)) if is_a_key_week else 0
            on_course_m = max(stretched_m, _steps_below(needed_m, longest_left))
            yield Aim(number, phases[number - 1], volume_m, long_m, on_course_m)


def _steps_below(long_m: float, steps: int) -> float:
    """Returns the shortest long run from which that one is reached in so many steps."""
    for _ in range(steps):
        long_m = min(long_m - LONG_RUN_STEP_M, long_m / LONG_RUN_GROWS)
    return long_m


def _least_hours_m(brief: Brief) -> float:
    return nominal_m(HOUR_S * hours_minimum(brief.race_m).hours) if brief.is_for_an_ultra else 0


def _needed_peak_m(brief: Brief, ruler: Ruler) -> float:
    return max(needed_long_m(brief, ruler) / MOST_LONG_RUN_SHARE, OVER_THE_LEAST_HOURS * _least_hours_m(brief))


def _volumes_m(brief: Brief, ruler: Ruler, count: int) -> Sequence[float]:
    """They rise evenly to the peak, unless that is too steep at the start."""
    peak_m = min(wanted_peak_m(brief, ruler), capacity_m(brief, ruler, longest_m(brief, ruler)))
    start_m = opening_m(brief, ruler)
    if start_m > peak_m:
        start_m = peak_m / AT_LEAST_GROWS
    rise = (LIMITS[brief.level].warn_rise_pct - RISE_MARGIN_POINTS) / 100
    is_hurried = start_m * (1 + rise) ** (count - 1) < min(peak_m, _needed_peak_m(brief, ruler))
    volumes = [start_m]
    for left in range(count - 1, 0, -1):
        most_m = max(rise * volumes[-1], HURRIED_RISE_M if is_hurried else LEAST_RISE_M)
        # An ultra's least hours have to be held for some weeks, and so are due before the peak.
        due_in = max(1, left - hours_minimum(brief.race_m).weeks + 1)
        to_the_hours_m = (min(peak_m, SAFELY_OVER * _least_hours_m(brief)) - volumes[-1]) / due_in
        volumes.append(volumes[-1] + min(most_m, max((peak_m - volumes[-1]) / left, to_the_hours_m)))
    return volumes[:count]


def _first_long_m(brief: Brief, ruler: Ruler) -> float:
    if brief.longest_m:
        usual_m = min(ruler.of_distance(brief.longest_m), brief.longest_m)
    else:
        usual_m = max(FIRST_LONG_RUN_SHARE, LONG_OVER_THE_MEAN_RUN / len(brief.run_days)) * opening_m(brief, ruler)
    has_room_to_grow = brief.weeks - len(brief.taper) >= BASE_FROM_WEEKS
    top_m = longest_m(brief, ruler)
    # The other runs are shorter than the long one, and have to hold the rest of the week.
    carrying_m = opening_m(brief, ruler) / (1 + OTHER_RUN_SHARE * (len(brief.run_days) - 1)) + ruler.step_m
    return min(usual_m, top_m, max(carrying_m, (FIRST_LONG_RUN_OF_THE_TOP if has_room_to_grow else 1) * top_m))


def _cutbacks(count: int) -> set[int]:
    """They are counted back from the taper, so that three building weeks lead into it."""
    numbers = range(count - CUTBACK_EVERY_WEEKS + 1, 1, -CUTBACK_EVERY_WEEKS)
    return {max(number, CUTBACK_EVERY_WEEKS - 1) for number in numbers}


def _phases(brief: Brief, count: int) -> list[Phase]:
    """A short run-up drops the early phases."""
    base = round((SHORT_BASE_SHARE if brief.does_workouts else BASE_SHARE) * count) if count >= BASE_FROM_WEEKS else 0
    build = (count - base) // 2 if count >= BUILD_FROM_WEEKS else 0
    return [Phase.BASE] * base + [Phase.BUILD] * build + [Phase.SPECIFIC] * (count - base - build)

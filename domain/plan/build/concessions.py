"""Says what gave way, where a wish could not be met in full."""

from collections.abc import Iterator, Sequence

from stridewatch.domain.core.days import WEEKDAYS
from stridewatch.domain.core.finding import Severity
from stridewatch.domain.core.wording import capitalised, count, duration, listed
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.build.builder import Built
from stridewatch.domain.plan.build.days import capacity_m
from stridewatch.domain.plan.build.library import Phase
from stridewatch.domain.plan.build.outline import longest_m, wanted_peak_m
from stridewatch.domain.plan.repair.explanation import why_it_stays
from stridewatch.domain.plan.repair.search import TOO_LITTLE_TIME
from stridewatch.domain.plan.rules.race import LONGEST_USEFUL_RUN_S, race_class
from stridewatch.domain.workout.kind import Kind

NOTICEABLY_LESS = 0.88
FEWEST_DAYS = 3
TUNE_UPS = {"half": ("A 10 km race", 10_000), "marathon": ("A half marathon", 21_000)}
TUNE_UP_WEEKS_OUT = (3, 6)


def concessions(built: Built, breaches: Sequence[Breach]) -> Iterator[str]:
    brief, ruler = built.brief, built.ruler
    rounded = ruler.measure.rounded
    for breach in breaches:
        if breach.code not in TOO_LITTLE_TIME:
            continue
        if breach.severity is Severity.HIGH:
            yield f"This plan does not make you ready to race. {breach.detail} {why_it_stays(breach, built.plan)}"
        else:
            yield f"The build-up is thin for this race. {breach.detail} More weeks or more days would help."

    race = race_class(brief.race_m)
    days = count(len(brief.run_days), "day")
    if race.is_long and len(brief.run_days) < FEWEST_DAYS:
        yield f"{capitalised(days)} a week cannot carry {race.name}, however late it is. It takes three."
    longest = max((one for week in built.weeks for one in week.training), key=lambda one: one.size_m, default=None)
    if longest and not ruler.is_by_time and longest.time_s >= LONGEST_USEFUL_RUN_S and longest.size_m < race.long_run_m:
        yield (
            f"The longest run stops at {rounded(longest.size_m)}, which takes you {duration(longest.time_s)}: longer costs "
            "more than it gives. Race day will be far longer, so take walk breaks from the start, and practise them."
        )

    peak_m, wanted_m = max(week.size_m for week in built.weeks), wanted_peak_m(brief, ruler)
    if peak_m < NOTICEABLY_LESS * wanted_m:
        shortfall = f"The biggest week is {rounded(peak_m)}, and not {rounded(wanted_m)}"
        if capacity_m(brief, ruler, longest_m(brief, ruler)) < NOTICEABLY_LESS * wanted_m:
            yield f"{shortfall}: {days} cannot hold more in runs of a sensible length. Another day would help."
        else:
            yield f"{shortfall}: {count(brief.weeks, 'week')} are too few to build up further. More weeks would help."
    if left_out := set(brief.days) - set(brief.run_days):
        yield f"{listed(WEEKDAYS[day] for day in left_out)} stays free, since seven days of running are for advanced runners."
    first = built.weeks[0]
    is_small = first.size_m < len(brief.run_days) * 1.5 * ruler.shortest_m
    if is_small and len(first.workouts) < len(brief.run_days) and brief.weeks > 1:
        yield "Small weeks use fewer days than you offered, so that each run is worth going out for."
    if Phase.BASE not in {week.aim.phase for week in built.weeks}:
        yield "There is no time for a base phase, so the plan sharpens the fitness that you have."


def suggested_tune_up(built: Built) -> str | None:
    """Only the runner can enter a race, so none is put into the plan."""
    brief = built.brief
    nearest, furthest = TUNE_UP_WEEKS_OUT
    lighter = [
        week.aim.number
        for week in built.weeks
        if week.aim.is_cutback and nearest <= brief.weeks - week.aim.number <= furthest
    ]
    has_one = any(one.kind is Kind.RACE for week in built.weeks for one in week.training)
    if has_one or not lighter or brief.menu not in TUNE_UPS:
        return None
    name, distance_m = TUNE_UPS[brief.menu]
    is_within_reach = any(week.longest_m >= distance_m for week in built.weeks[: lighter[-1]])
    return f"{name} in place of the long run of week {lighter[-1]} would show your form." if is_within_reach else None

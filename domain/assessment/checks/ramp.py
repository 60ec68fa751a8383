"""This check finds a steep rise in fitness, which is the load of all sports.

Coaches take 3 to 5 points a week as sustainable.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date

from stridewatch.domain.assessment.timeline import Timeline
from stridewatch.domain.core.days import DAY, WEEK, Days
from stridewatch.domain.core.finding import Finding, Severity, plan_subject
from stridewatch.domain.core.wording import short_date
from stridewatch.domain.training.event import WORKOUT
from stridewatch.domain.training.fitness import Fitness
from stridewatch.domain.training.wellness import Wellness

# These are in points of fitness.
INFO_ABOVE_RISE = 5
WARN_ABOVE_RISE = 8
SETTLED_FROM = 20  # a new account's fitness climbs from zero, whatever the athlete does


def fitness_ramps(line: Timeline, wellness: Sequence[Wellness], yesterday: Fitness | None) -> Iterator[Finding]:
    """Judges the running week and the next by their planned loads. Without those, judge the week that has ended."""
    recorded = {row.day: row.fitness for row in wellness if row.fitness is not None}
    fitness_on = recorded | _projected(line, yesterday)
    this_week = Days.week(line.history.this_week)
    for week in (this_week, Days.week(this_week.first + WEEK)):
        is_past = week == this_week and week.last not in fitness_on
        judged = Days.week(week.first - WEEK) if is_past else week
        before = fitness_on.get(judged.first - DAY)
        after = fitness_on.get(judged.last)
        if before is None or after is None or before < SETTLED_FROM:
            continue
        rise = after - before
        if rise > INFO_ABOVE_RISE:
            rose = "rose" if is_past else "would rise"
            yield Finding(
                code="fitness_ramp",
                severity=Severity.WARN if rise > WARN_ABOVE_RISE else Severity.INFO,
                subject=plan_subject(week.first),
                day=week.first,
                last_day=week.last,
                headline=f"fitness load up {rise:.0f} in a week",
                detail=(
                    f"In the week of {short_date(judged.first)} fitness {rose} from {before:.0f} to {after:.0f}, "
                    "over all sports; 3 to 5 a week is thought sustainable."
                ),
                advice="Keep this week no harder than usual." if is_past else "Take some load out of it.",
            )


def _projected(line: Timeline, yesterday: Fitness | None) -> dict[date, float]:
    """Returns the fitness that the planned loads would give on each day up to the end of next week."""
    today = line.history.today
    loads: dict[date, float] = defaultdict(float)
    for event in line.events:
        if event.category == WORKOUT and event.day >= today:
            loads[event.day] += event.load or 0
    if yesterday is None or yesterday.day != today - DAY or not any(loads.values()):
        return {}
    done_today = sum(session.load or 0 for session in line.history.during(Days(today, today)))
    loads[today] = max(loads[today], done_today)

    next_week = Days.week(line.history.this_week + WEEK)
    state = yesterday
    fitness_on = {}
    for day in Days(today, next_week.last):
        state = state.next_day(loads[day], loads[day])
        fitness_on[day] = state.fitness
    return fitness_on

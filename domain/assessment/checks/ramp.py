"""A steep rise in fitness, which is the load of all sports. Coaches take 3 to 5 points a week as sustainable."""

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

BANDS = ((8, Severity.WARN), (5, Severity.INFO))
SETTLED_FROM = 20  # a new account's fitness climbs from zero, whatever the athlete does


def fitness_ramps(line: Timeline, wellness: Sequence[Wellness], yesterday: Fitness | None) -> Iterator[Finding]:
    """Of the running week and the next, by their planned loads. Without those, of the week that has ended."""
    this_week = line.history.this_week
    figures = {row.day: row.fitness for row in wellness if row.fitness is not None} | _projected(line, yesterday)
    for start in (this_week, this_week + WEEK):
        is_past = start == this_week and start + 6 * DAY not in figures
        days = Days.week(start - WEEK if is_past else start)
        before, after = figures.get(days.first - DAY), figures.get(days.last)
        if before is None or after is None or before < SETTLED_FROM:
            continue
        if severity := next((severity for above, severity in BANDS if after - before > above), None):
            yield Finding(
                "fitness_ramp",
                severity,
                plan_subject(start),
                start,
                start + 6 * DAY,
                f"fitness load up {after - before:.0f} in a week",
                f"In the week of {short_date(days.first)} fitness {'rose' if is_past else 'would rise'} from "
                f"{before:.0f} to {after:.0f}, over all sports; 3 to 5 a week is thought sustainable.",
                "Keep this week no harder than usual." if is_past else "Take some load out of it.",
            )


def _projected(line: Timeline, state: Fitness | None) -> dict[date, float]:
    today, loads = line.history.today, defaultdict[date, float](float)
    planned = [event for event in line.events if event.category == WORKOUT and event.day >= today]
    for event in planned:
        loads[event.day] += event.load or 0
    if state is None or state.day != today - DAY or not any(loads.values()):
        return {}
    loads[today] = max(loads[today], sum(session.load or 0 for session in line.history.during(Days(today, today))))
    figures = {}
    for day in Days(today, line.history.this_week + 13 * DAY):
        state = state.next_day(loads[day], loads[day])
        figures[day] = state.fitness
    return figures

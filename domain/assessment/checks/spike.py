"""One run against the longest of the 30 days before it.

The bands are those of Frandsen et al. 2025 (doi:10.1136/bjsports-2024-109380). Their severities are our convention.
"""

from collections.abc import Iterator, Sequence
from datetime import date

from stridewatch.domain.assessment.checks.caveats import with_caveats
from stridewatch.domain.assessment.timeline import Timeline, days_of
from stridewatch.domain.core.days import DAY, Days
from stridewatch.domain.core.finding import Finding, Severity, plan_subject
from stridewatch.domain.core.wording import day_name, percent
from stridewatch.domain.plan.week import Run
from stridewatch.domain.training.baseline import LONGEST_RUN_DAYS

BANDS = ((1.0, Severity.HIGH), (0.3, Severity.WARN), (0.1, Severity.INFO))
SMALLEST_RISE_M = 1000


def session_spikes(line: Timeline) -> Iterator[Finding]:
    """The worst run still to come in each week."""
    dated = [
        (start + run.day * DAY, run) for week in line.weeks for start in [days_of(week).first] for run in week.runs
    ]
    days, runs = [day for day, _ in dated], [run for _, run in dated]
    for index, week in enumerate(line.ahead, len(line.past)):
        if sum(earlier.partial for earlier in line.weeks[index - 4 : index]) > 1:
            continue  # most of the days before are not planned yet
        longest_so_far_m = 0
        spikes = []
        for run in week.runs:
            # A run that is no longer than an earlier one of its week cannot be a spike.
            if run.distance_m > longest_so_far_m and not (run.done or run.is_goal_race):
                day = days_of(week).first + run.day * DAY
                spikes += _spike(run, day, Days.before(day, LONGEST_RUN_DAYS).of(runs, days), line)
            longest_so_far_m = max(longest_so_far_m, run.distance_m)
        if spikes:
            yield max(reversed(spikes), key=lambda spike: spike.severity.rank)


def _spike(run: Run, day: date, before: Sequence[Run], line: Timeline) -> list[Finding]:
    longest_m = max((earlier.distance_m for earlier in before), default=0)
    if longest_m >= run.distance_m:
        return []
    basis, distance = Days.before(day, LONGEST_RUN_DAYS), line.measure.distance
    planned = f"{day_name(day)} has a run of {'about ' if run.estimated else ''}{distance(run.distance_m)}"
    if not longest_m:
        severity, headline = Severity.INFO, "no baseline for a run"
        detail = f"{planned}, with no baseline: there is no measured run in the 30 days before."
        advice = "Start short and easy."
    else:
        rise_m = run.distance_m - longest_m
        band = next((severity for above, severity in BANDS if rise_m > above * longest_m), None)
        if band is None or rise_m < SMALLEST_RISE_M:
            return []
        rise = percent(rise_m / longest_m)
        severity, headline = band, f"{distance(run.distance_m)} run is up {rise}"
        detail = f"{planned}, {rise} beyond the longest run or workout of the 30 days before ({distance(longest_m)})."
        advice = f"Keep it near {distance(longest_m * 1.1)}."
    subject = plan_subject(line.history.athlete.week_start(day))
    finding = Finding("session_spike", severity, subject, day, day, headline, detail, advice)
    return [with_caveats(finding, line, basis, before, run.estimated)]

"""This check holds each planned run against the longest of the 30 days before it.

The bands are those of Frandsen et al. 2025 (doi:10.1136/bjsports-2024-109380). Their severities are our convention.
"""

from collections.abc import Iterator, Sequence
from datetime import date

from stridewatch.domain.assessment.checks.caveats import with_caveats
from stridewatch.domain.assessment.timeline import Timeline, date_of
from stridewatch.domain.core.days import Days
from stridewatch.domain.core.finding import Finding, Severity, plan_subject
from stridewatch.domain.core.wording import day_name, percent
from stridewatch.domain.plan.rules.limits import SPIKE_HIGH_SHARE, SPIKE_INFO_SHARE, SPIKE_WARN_SHARE
from stridewatch.domain.plan.week import Run, Week
from stridewatch.domain.training.baseline import LONGEST_RUN_DAYS
from stridewatch.domain.workout.kind import Kind

SMALLEST_RISE_M = 1000
SPIKE_BROUGHT_TO = 1.2  # of the longest run of 30 days, where it is a warning

FOR_A_BIG_TUNE_UP = (
    "That race is a big step. Go in rested, run it well within yourself, and take a light week after it."
)
WEEKS_LOOKED_BACK = 4
MOST_PARTIAL_WEEKS = 1  # among those; with more, too many of the days before are not planned yet


def session_spikes(line: Timeline) -> Iterator[Finding]:
    """Yields the worst spike among the runs still to come in each week, and the latest one among equals."""
    all_runs = [run for week in line.weeks for run in week.runs]
    their_days = [date_of(run, week) for week in line.weeks for run in week.runs]
    for index, week in enumerate(line.ahead, len(line.past)):
        partial_weeks = [earlier for earlier in line.weeks[index - WEEKS_LOOKED_BACK : index] if earlier.partial]
        if len(partial_weeks) > MOST_PARTIAL_WEEKS:
            continue
        spikes = []
        for run in _candidates(week):
            day = date_of(run, week)
            basis = Days.before(day, LONGEST_RUN_DAYS)
            before = basis.of(all_runs, their_days)
            if spike := _spike(run, day, before, line):
                spikes.append(with_caveats(spike, line, basis, before, run.estimated))
        if spikes:
            # A warning of a run that can be shortened goes before one of a race.
            to_shorten = [spike for spike in spikes if spike.cap_m and spike.severity is not Severity.INFO]
            yield max(reversed(to_shorten or spikes), key=lambda spike: spike.severity.rank)


def _candidates(week: Week) -> Iterator[Run]:
    """A run that is no longer than an earlier one of its week cannot be a spike."""
    longest_so_far_m = 0
    for run in week.runs:
        if run.distance_m > longest_so_far_m and not (run.done or run.is_goal_race):
            yield run
        longest_so_far_m = max(longest_so_far_m, run.base_m)


def _spike(run: Run, day: date, before: Sequence[Run], line: Timeline) -> Finding | None:
    longest_m = max((earlier.base_m for earlier in before), default=0)
    rise_m = run.distance_m - longest_m
    severity = _severity(rise_m, longest_m)
    if severity is None:
        return None
    cap_m = longest_m * (1 + SPIKE_INFO_SHARE if severity is Severity.INFO else SPIKE_BROUGHT_TO)
    distance = line.measure.distance
    about = "about " if run.estimated else ""
    planned = f"{day_name(day)} has a run of {about}{distance(run.distance_m)}"
    if longest_m:
        rise = percent(rise_m / longest_m)
        headline = f"{distance(run.distance_m)} run is up {rise}"
        detail = f"{planned}, {rise} beyond the longest run or workout of the 30 days before ({distance(longest_m)})."
        if any(earlier.distance_m > longest_m for earlier in before):
            detail += " One oversized run does not count."
        advice = f"Keep that run near {distance(cap_m)}."
    else:
        headline = "no baseline for a run"
        detail = f"{planned}, with no baseline: there is no measured run in the 30 days before."
        advice = "Start short and easy."
    if run.kind is Kind.RACE:
        headline, cap_m = "a race goes beyond your longest run", 0
        advice = "Start it gently." if severity is Severity.INFO else FOR_A_BIG_TUNE_UP
    return Finding(
        code="session_spike",
        severity=severity,
        subject=plan_subject(line.history.athlete.week_start(day)),
        day=day,
        last_day=day,
        headline=headline,
        detail=detail,
        advice=advice,
        cap_m=cap_m or None,
    )


def _severity(rise_m: int, longest_m: int) -> Severity | None:
    if not longest_m:
        return Severity.INFO  # with nothing to compare, any run is worth a word
    if rise_m < SMALLEST_RISE_M:
        return None
    if rise_m > SPIKE_HIGH_SHARE * longest_m:
        return Severity.HIGH
    if rise_m > SPIKE_WARN_SHARE * longest_m:
        return Severity.WARN
    if rise_m > SPIKE_INFO_SHARE * longest_m:
        return Severity.INFO
    return None

"""Adds what a finding has to admit: estimates, marked absences, and training that could not be read."""

from collections.abc import Sequence
from dataclasses import replace

from stridewatch.domain.assessment.timeline import Timeline
from stridewatch.domain.core.days import DAY, Days
from stridewatch.domain.core.finding import Finding, Severity
from stridewatch.domain.core.wording import count, listed
from stridewatch.domain.plan.week import Run
from stridewatch.domain.training.absence import absences, describe_absence
from stridewatch.domain.training.means import WHOEVER_RUNS_IT, Means
from stridewatch.domain.training.recording import Unread


def cure_for(unread: Unread, means: Means) -> str:
    if unread is Unread.BAD_ROW:
        return "open them in Intervals.icu and check their figures"
    if unread is Unread.WITHHELD:
        return "they are only on Strava, whose data no assistant may see, so link your watch straight to Intervals.icu"
    if unread is Unread.EXPIRED:
        return (
            "connect Strava again, or import its export"
            if means.has_commands
            else f"ask {WHOEVER_RUNS_IT} to connect Strava again"
        )
    if_never_runs = " (if they are never runs, switch off the setting athlete.stubs_are_runs)"
    return f"link your watch straight to Intervals.icu{if_never_runs if means.has_commands else ''}"


def with_caveats(finding: Finding, line: Timeline, basis: Days, runs: Sequence[Run], estimated: bool) -> Finding:
    """`basis` and `runs` are the days and runs that it was measured against."""
    history = line.history
    pace = history.usual_pace_s_per_km
    remarks = []
    if estimated and pace:
        converted = "Distances" if line.sizing.by_time else "Times"
        remarks.append(f"{converted} count at your usual {history.athlete.units.pace(pace)} (an estimate).")
    if away := absences(line.marked, basis):
        remarks.append(f"Those weeks include days {listed(map(describe_absence, away))}.")
    if condition := _condition(line, basis, runs):
        # It may stand only because of what we cannot see, so it is never more than a warning.
        milder = Severity.WARN if finding.severity is Severity.HIGH else finding.severity
        finding = replace(finding, severity=milder, conditional=True)
        remarks.append(condition)
    return replace(finding, detail=" ".join([finding.detail, *remarks]))


def _condition(line: Timeline, basis: Days, runs: Sequence[Run]) -> str | None:
    """Says what must be true of the training that we cannot see for the finding to hold."""
    history = line.history
    # Today is never complete, so missing only that changes nothing.
    if history.count_unread_days(Days(basis.first, min(basis.last, history.today - DAY))):
        return "This holds only if you ran nothing more on the days that could not be read."
    if unread := history.unread_runs(basis):
        cure = cure_for(unread[0].unread or Unread.STUB, history.athlete.means)
        activities = count(len(unread), "unreadable activity", "unreadable activities")
        return f"This holds only if {activities} held no running. To settle it, {cure}."
    if unmeasured := [run for run in runs if run.at_least]:
        left_out = count(len(unmeasured), "run")
        return f"This leaves out all or part of {left_out} with no distance or time; add those to be sure."
    if not history.sessions and basis.first < history.today:
        return "No activities are on record. If you do train, link your watch to Intervals.icu."
    return None

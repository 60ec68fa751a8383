"""This check judges what was run as the others judge what is planned. It is done, so the advice looks ahead."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from stridewatch.domain.assessment.bases import planned_m, trained_m
from stridewatch.domain.assessment.respite import Respite
from stridewatch.domain.assessment.timeline import Timeline, date_of, days_of
from stridewatch.domain.core.days import DAY, WEEK, Days
from stridewatch.domain.core.finding import Finding, Severity, plan_subject
from stridewatch.domain.core.wording import day_name, percent
from stridewatch.domain.plan.rules.limits import SPIKE_HIGH_SHARE
from stridewatch.domain.plan.week import Run, Week

OVERSHOOT = "overshoot"
EASY_FOR = 3 * DAY  # a convention


@dataclass(frozen=True, slots=True)
class Overshoot:
    last_day: date  # of the week or the run that went too far
    severity: Severity
    headline: str
    detail: str
    build_on: str  # what to go on from

    @property
    def respite(self) -> Respite:
        days = Days(self.last_day + DAY, self.last_day + EASY_FOR)
        return Respite(OVERSHOOT, days, days.last, self.detail, f"Run only easy up to {day_name(days.last)}.")

    def as_finding(self, line: Timeline) -> Finding:
        history, respite = line.history, self.respite
        return Finding(
            code=OVERSHOOT,
            severity=self.severity,
            subject=plan_subject(history.this_week),
            day=max(self.last_day, history.this_week),
            last_day=self.last_day + WEEK,
            headline=self.headline,
            detail=self.detail,
            advice=f"{respite.advice} {self.build_on}" if history.today <= respite.days.last else self.build_on,
        )


def overshoot(line: Timeline) -> Overshoot | None:
    """Finds the latest one of the last seven days. A week is told in place of a run within it."""
    found = [one for week in (line.past[-1], line.ahead[0]) for one in _overshoots(week, line)]
    lately = [one for one in found if line.history.today <= one.last_day + WEEK]
    return max(lately, key=lambda one: one.last_day, default=None)


def _overshoots(week: Week, line: Timeline) -> Iterator[Overshoot]:
    if week.meant_m:
        yield _of_a_week(week, week.meant_m, line)
    for run in week.runs:
        if run.meant_m:
            yield _of_a_run(run, run.meant_m, date_of(run, week), line)


def _of_a_week(week: Week, meant_m: int, line: Timeline) -> Overshoot:
    rounded = line.measure.rounded
    done_m, plan_m = trained_m(week), planned_m(week, line)
    is_over = week.number < 0
    opening = f"Last week you ran {rounded(done_m)}" if is_over else f"This week you have run {rounded(done_m)}"
    against = "the plan, and far above the weeks before" if plan_m == meant_m else "you had built up to"
    latest_run = max(date_of(run, week) for run in week.runs if run.done)
    return Overshoot(
        last_day=days_of(week).last if is_over else latest_run,
        severity=Severity.HIGH if plan_m else Severity.WARN,
        headline=f"{rounded(done_m)} {'last' if is_over else 'this'} week was a big jump",
        detail=f"{opening}, {percent(done_m / meant_m - 1)} more than {against}.",
        build_on=f"Build on from {rounded(meant_m)} a week, not from {rounded(done_m)}.",
    )


def _of_a_run(run: Run, meant_m: int, day: date, line: Timeline) -> Overshoot:
    rounded = line.measure.rounded
    rise = run.distance_m / meant_m - 1
    was_planned = bool(line.planned(Days(day, day)))
    against = "both the plan and your longest run of 30 days" if was_planned else "your longest run of 30 days"
    return Overshoot(
        last_day=day,
        severity=Severity.HIGH if rise > SPIKE_HIGH_SHARE and was_planned else Severity.WARN,
        headline=f"{rounded(run.distance_m)} on {day:%a} was a big jump",
        detail=f"On {day_name(day)} you ran {rounded(run.distance_m)}, {percent(rise)} beyond {against}.",
        build_on=f"Build the long run on from {rounded(meant_m)}, not from {rounded(run.distance_m)}.",
    )

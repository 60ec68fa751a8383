"""This check judges what was run as the others judge what is planned. It is done, so the advice looks ahead."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from stridewatch.domain.ability.effort import Effort
from stridewatch.domain.assessment.bases import climbed_m, is_far_beyond, planned_m, trained_m
from stridewatch.domain.assessment.comeback import Comeback
from stridewatch.domain.assessment.respite import Respite
from stridewatch.domain.assessment.timeline import Timeline, date_of, days_of
from stridewatch.domain.core.days import DAY, WEEK, Days
from stridewatch.domain.core.finding import Finding, Severity, plan_subject
from stridewatch.domain.core.wording import day_name, percent
from stridewatch.domain.plan.rules.limits import SPIKE_HIGH_SHARE
from stridewatch.domain.plan.sizing import UNNAMED_LONG_RUN_M
from stridewatch.domain.plan.week import Run, Week
from stridewatch.domain.workout.kind import Kind

OVERSHOOT = "overshoot"
# All of these are conventions.
EASY_FOR = 3 * DAY
EASY_FOR_A_WEEK_ABOVE_SHARE = 2 / 3  # of a week's rise
SHORTEST_RECOVERY_JUDGED = 4  # days, as after a race of 15 km


@dataclass(frozen=True, slots=True)
class Overshoot:
    last_day: date  # of the week or the run that went too far
    severity: Severity
    headline: str
    detail: str
    build_on: str  # what to go on from
    easy_for: timedelta = EASY_FOR
    begins_with_rest: bool = False

    @property
    def respite(self) -> Respite:
        days = Days(self.last_day + DAY, self.last_day + self.easy_for)
        only_easy = f"only easy up to {day_name(days.last)}."
        if self.begins_with_rest:
            advice = f"Rest on {day_name(days.first)}, and run {only_easy}"
            return Respite(OVERSHOOT, days, days.last, self.detail, advice, rest_until=days.first)
        return Respite(OVERSHOOT, days, days.last, self.detail, f"Run {only_easy}")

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


def overshoot(line: Timeline, comeback: Comeback | None, around_races: Sequence[Respite]) -> Overshoot | None:
    """Finds the latest one of the last seven days. A week is told in place of a run within it."""
    weeks = (line.past[-1], line.ahead[0])
    found = [one for week in weeks for one in _overshoots(week, line)]
    found += [one for week in weeks for one in _too_soon(week, line, comeback, around_races)]
    lately = [one for one in found if line.history.today <= one.last_day + WEEK]
    return max(lately, key=lambda one: one.last_day, default=None)


def _overshoots(week: Week, line: Timeline) -> Iterator[Overshoot]:
    if week.meant_m:
        yield _of_a_week(week, week.meant_m, line)
    elif week.meant_climb_m and not any(run.meant_m for run in week.runs):
        yield _of_its_climb(week, week.meant_climb_m, line)
    for run in week.runs:
        if run.meant_m:
            yield _of_a_run(run, run.meant_m, date_of(run, week), line)


def _too_soon(
    week: Week, line: Timeline, comeback: Comeback | None, around_races: Sequence[Respite]
) -> Iterator[Overshoot]:
    """Finds long or hard runs on days that were meant for recovery. Hard goes by the effort, and never by a title."""
    for run in week.runs:
        day = date_of(run, week)
        if not run.done or run.kind is Kind.RACE:
            continue
        if comeback and day in comeback.easy_days:
            is_long = comeback.usual_m and is_far_beyond(run, comeback.usual_m)
            if is_long or _was_hard(run, line):
                yield _of_a_run_too_soon(run, day, "your break", comeback.easy_days, line)
        for respite in around_races:
            if _is_too_soon_after_a_race(run, day, respite, line):
                yield _of_a_run_too_soon(run, day, "your race", respite.days, line)


def _was_hard(run: Run, line: Timeline) -> bool:
    reading = line.portrait.readings.get(run.ref or "")
    return reading is not None and reading.effort is Effort.WORKOUT


def _is_too_soon_after_a_race(run: Run, day: date, recovery: Respite, line: Timeline) -> bool:
    """It judges the first half of the recovery. Many run long but easy soon after a race that called for no rest."""
    if len(recovery.days) < SHORTEST_RECOVERY_JUDGED or not recovery.days.first <= day <= recovery.no_long_run_until:
        return False
    called_for_rest = recovery.rest_until in recovery.days
    return _was_hard(run, line) or (called_for_rest and run.distance_m >= UNNAMED_LONG_RUN_M)


def _of_a_run_too_soon(run: Run, day: date, after: str, recovery: Days, line: Timeline) -> Overshoot:
    distance = line.measure.rounded(run.distance_m)
    return Overshoot(
        last_day=day,
        severity=Severity.WARN,
        headline=f"{distance} on {day:%a} came too soon",
        detail=f"On {day_name(day)} you ran {distance}{' hard' if _was_hard(run, line) else ''}, which is a lot so soon after {after}.",
        build_on="If anything hurts or you feel unwell, say so.",
        easy_for=max(EASY_FOR, recovery.last - day),
    )


def _of_a_week(week: Week, meant_m: int, line: Timeline) -> Overshoot:
    rounded = line.measure.rounded
    done_m, plan_m = trained_m(week), planned_m(week, line)
    is_over = week.number < 0
    opening = f"Last week you ran {rounded(done_m)}" if is_over else f"This week you have run {rounded(done_m)}"
    against = "the plan, and far above the weeks before" if plan_m == meant_m else "you had built up to"
    rise = done_m / meant_m - 1
    latest_run = max(date_of(run, week) for run in week.runs if run.done)
    return Overshoot(
        last_day=days_of(week).last if is_over else latest_run,
        severity=Severity.HIGH if plan_m else Severity.WARN,
        headline=f"{rounded(done_m)} {'last' if is_over else 'this'} week was a big jump",
        detail=f"{opening}, {percent(rise)} more than {against}.",
        build_on=f"Build on from {rounded(meant_m)} a week, not from {rounded(done_m)}.",
        easy_for=WEEK if rise > EASY_FOR_A_WEEK_ABOVE_SHARE else EASY_FOR,
        begins_with_rest=latest_run == days_of(week).last or not is_over,
    )


def _of_its_climb(week: Week, meant_m: float, line: Timeline) -> Overshoot:
    climb, is_over = line.measure.climb, week.number < 0
    which = "last" if is_over else "this"
    return Overshoot(
        last_day=days_of(week).last if is_over else max(date_of(run, week) for run in week.runs if run.done),
        severity=Severity.WARN,
        headline=f"the climb {which} week was a big jump",
        detail=f"You climbed {climb(climbed_m(week))} {which} week, over twice as much as in any of the weeks before.",
        build_on=f"Keep the next runs flat, and build on from {climb(meant_m)} a week.",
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

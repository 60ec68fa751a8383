"""Options that only take load away: for a health concern, a return, or a respite."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.checks.return_too_fast import RETURN_TOO_FAST
from stridewatch.domain.assessment.timeline import Timeline
from stridewatch.domain.core.days import DAY, Days
from stridewatch.domain.core.finding import plan_subject
from stridewatch.domain.plan.repair.resize import is_resizable, round_down, shortened
from stridewatch.domain.plan.repair.search import Edit
from stridewatch.domain.plan.week import Run
from stridewatch.domain.proposals.proposal import Alteration
from stridewatch.domain.proposals.rewrite import alteration, is_rewritable
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.planned import Workout

REST_DAYS = 7  # offered when running is ruled out
EASY_DAYS = 3  # offered for a lesser health concern
# Where a run has to be short and easy, it keeps this share of its length. Both are conventions.
HARD_RUN_SHARE = 0.7
LONG_RUN_SHARE = 0.5

Easing = Callable[[Run, date], Run | None]  # gives what a run of that day becomes; None is rest


def changes_for_health(assessment: Assessment) -> list[Alteration]:
    """Offers some days of rest, or some without a hard or long run."""
    line, today = assessment.timeline, assessment.history.today
    must_rest = assessment.health.rules_out_running
    days = Days(today, today + ((REST_DAYS if must_rest else EASY_DAYS) - 1) * DAY)
    workouts = [workout for workout in line.still_to_run if workout.day in days]
    return _changes(line, workouts, lambda run, _: None if must_rest else _gentler(run, line))


def changes_for_easy_days(assessment: Assessment, subject: str) -> list[Alteration]:
    """Makes that week's runs fit a return or a respite, if one of them is too much for it."""
    line, comeback = assessment.timeline, assessment.comeback
    codes = {finding.code for finding in assessment.findings if finding.subject == subject}
    respites = [respite for respite in assessment.respites if respite.code in codes]
    is_returning = RETURN_TOO_FAST in codes

    def eased(run: Run, day: date) -> Run | None:
        if any(respite.calls_for_rest(day) for respite in respites):
            return None
        if comeback and is_returning and day in comeback.easy_days:
            return _short_and_easy(run, comeback.longest_m(day) or run.distance_m, line)
        return _gentler(run, line) if any(respite.rules_out(run, day) for respite in respites) else run

    week_start = line.history.athlete.week_start
    return _changes(line, (one for one in line.still_to_run if plan_subject(week_start(one.day)) == subject), eased)


def _changes(line: Timeline, workouts: Iterable[Workout], eased: Easing) -> list[Alteration]:
    """Races are the athlete's to cancel, so they stay."""
    changes = []
    for workout in workouts:
        run = line.in_its_week(workout)
        after = eased(run, workout.day)
        if after != run and run.can_change and is_rewritable(workout.event):
            edit = Edit(line.weeks[line.index_of(workout.day)], before=run, after=after, code="")
            changes.append(alteration(edit, workout.event, line))
    return changes


def _gentler(run: Run, line: Timeline) -> Run:
    if not run.kind.is_key:
        return run
    share = LONG_RUN_SHARE if run.kind is Kind.LONG else HARD_RUN_SHARE
    return _short_and_easy(run, round_down(share * run.distance_m, line.measure.metres), line)


def _short_and_easy(run: Run, longest_m: int, line: Timeline) -> Run:
    if is_resizable(run):
        run = shortened(run, longest_m, line.measure.metres)
    return replace(run, kind=Kind.EASY)

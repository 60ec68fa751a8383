"""Takes load away: for a health concern, a return, a respite, or after key runs that fell short."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import date

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.checks.compliance import MISSED_LONG_RUNS
from stridewatch.domain.assessment.checks.execution import STRUGGLING
from stridewatch.domain.assessment.checks.return_too_fast import RETURN_TOO_FAST
from stridewatch.domain.assessment.comeback import LAST_STAGE
from stridewatch.domain.assessment.timeline import Timeline, date_of
from stridewatch.domain.core.days import DAY, Days
from stridewatch.domain.plan.repair.resize import is_resizable, round_down, shortened, with_runs
from stridewatch.domain.plan.repair.search import Edit
from stridewatch.domain.plan.week import Run, Week
from stridewatch.domain.proposals.proposal import Alteration
from stridewatch.domain.proposals.rewrite import alteration, is_rewritable
from stridewatch.domain.training.absence import absences
from stridewatch.domain.workout.kind import Kind

REST_DAYS = 7  # offered when running is ruled out
EASY_DAYS = 3  # offered for a lesser health concern
# Where a run has to be short and easy, it keeps this share of its length. Both are conventions.
HARD_RUN_SHARE = 0.7
LONG_RUN_SHARE = 0.5
LIGHTER_SHARE = 0.7  # of the first key run after a break, or after two that fell short
LONG_BREAK_DAYS = 5  # from here, the first long run is lighter too
LONG_RUN_LOST_A_DAY = 0.03  # as a share of the longest before the break


def changes_for_health(assessment: Assessment) -> list[Alteration]:
    """Offers some days of rest, or some without a hard or long run. Races are the athlete's to cancel, so they stay.

    A hidden workout stays too, since the athlete reads this offer.
    """
    line, today = assessment.timeline, assessment.history.today
    must_rest = assessment.health.rules_out_running
    days = Days(today, today + ((REST_DAYS if must_rest else EASY_DAYS) - 1) * DAY)
    changes = []
    for workout in line.still_to_run:
        is_marked = workout.day < today + REST_DAYS * DAY and absences(
            line.marked, Days(workout.day, workout.day), unwell=True
        )
        if workout.event.is_hidden or not (is_marked or workout.day in days):
            continue
        run = line.in_its_week(workout)
        after = None if must_rest or is_marked else _gentler(run, line)
        if after != run and run.can_change and is_rewritable(workout.event):
            edit = Edit(line.weeks[line.index_of(workout.day)], before=run, after=after, code="")
            changes.append(alteration(edit, workout.event, line))
    return changes


def eased(weeks: Sequence[Week], assessment: Assessment, codes: Collection[str], spared: Collection[str]) -> list[Week]:
    """`codes` are the warnings to answer. The `spared` runs were made lighter before, and are not again."""
    line, comeback = assessment.timeline, assessment.comeback
    respites = [respite for respite in assessment.respites if respite.code in codes]
    lighter = {
        ref: most_m
        for ref, most_m in _lighter_ones(weeks, assessment, codes)
        if ref not in spared or MISSED_LONG_RUNS in codes
    }

    def eased_run(run: Run, day: date) -> Run | None:
        if any(respite.calls_for_rest(day) for respite in respites):
            return None
        if comeback and RETURN_TOO_FAST in codes and day in comeback.easy_days:
            return _short_and_easy(run, comeback.longest_m(day) or run.distance_m, line)
        if any(respite.rules_out(run, day) for respite in respites):
            return _gentler(run, line)
        if run.ref in lighter and is_resizable(run):
            return shortened(run, round_down(lighter[run.ref], line.measure.metres), line.measure.metres)
        return run

    def eased_week(week: Week) -> Week:
        runs = (eased_run(run, date_of(run, week)) if run.can_change else run for run in week.runs)
        return with_runs(week, filter(None, runs))

    return [eased_week(week) for week in weeks]


def _lighter_ones(weeks: Sequence[Week], assessment: Assessment, codes: Collection[str]) -> Iterator[tuple[str, float]]:
    """Names the key runs that keep their kind at a smaller size, each with that size."""
    key_runs = [(run, date_of(run, week)) for week in weeks for run in week.runs if run.kind.is_key and run.can_change]
    if STRUGGLING in codes:
        yield from ((run.ref, LIGHTER_SHARE * run.distance_m) for run, _ in key_runs[:1])
    longest_m = max(week.longest_base_m for week in assessment.timeline.past)
    if MISSED_LONG_RUNS in codes:
        yield from [(run.ref, float(longest_m)) for run, _ in key_runs if run.kind is Kind.LONG][:1]
    comeback = assessment.comeback
    if comeback is None or RETURN_TOO_FAST not in codes:
        return
    last_stage = Days(comeback.easy_days.last + DAY, comeback.easy_days.last + LAST_STAGE)
    first = {run.kind: run for run, day in reversed(key_runs) if day in last_stage}
    if hard := first.get(Kind.HARD):
        yield hard.ref, LIGHTER_SHARE * hard.distance_m
    if (long := first.get(Kind.LONG)) and longest_m and len(comeback.easy_days) >= LONG_BREAK_DAYS:
        yield long.ref, (1 - LONG_RUN_LOST_A_DAY * len(comeback.easy_days)) * longest_m


def _gentler(run: Run, line: Timeline) -> Run:
    if not run.kind.is_key:
        return run
    share = LONG_RUN_SHARE if run.kind is Kind.LONG else HARD_RUN_SHARE
    return _short_and_easy(run, round_down(share * run.distance_m, line.measure.metres), line)


def _short_and_easy(run: Run, longest_m: int, line: Timeline) -> Run:
    if is_resizable(run):
        run = shortened(run, longest_m, line.measure.metres)
    return replace(run, kind=Kind.EASY)

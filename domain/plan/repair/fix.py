"""Repairs a plan in a file. It keeps the plan's character, and each changed run's words agree with its length."""

from dataclasses import replace

from stridewatch.domain.core.units import NOMINAL_PACE_S_PER_KM
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.repair.resize import with_runs
from stridewatch.domain.plan.repair.search import Edit, Repair, repair
from stridewatch.domain.plan.rules.catalogue import check
from stridewatch.domain.plan.rules.weight import is_a_choice_of_method
from stridewatch.domain.plan.sizing import Sizing
from stridewatch.domain.plan.week import Plan, Run
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.resizing import Wording, resized_wording, with_climb
from stridewatch.domain.workout.step_text import read_steps
from stridewatch.domain.workout.title import read_title


def fix(plan: Plan, pace_s_per_km: float | None) -> Repair:
    found = check(plan)
    choices = [breach for breach in found if is_a_choice_of_method(breach, plan)]
    # A repair shifts the count of weeks, and the same lack of cutbacks would then pass for a new fault.
    ignored = {breach.code for breach in choices} & {"no_cutback"}

    def judge(changed: Plan) -> list[Breach]:
        return [breach for breach in check(changed) if breach.code not in ignored]

    result = repair(plan, judge, leave={breach.key for breach in choices})
    edits = [_reworded(edit, plan, pace_s_per_km or NOMINAL_PACE_S_PER_KM) for edit in result.edits]
    runs = {edit.after.ref: edit.after for edit in edits if edit.after}
    weeks = [with_runs(week, (runs.get(run.ref, run) for run in week.runs)) for week in result.plan.weeks]
    fixed = result.plan.with_weeks(weeks)
    return Repair(plan=fixed, found=found, left=check(fixed), edits=edits)


def _reworded(edit: Edit, plan: Plan, pace_s_per_km: float) -> Edit:
    old, new = edit.before, edit.after
    if old is None or new is None:
        return edit
    wording = Wording(old.title, old.text) if new.kind is old.kind else None
    if wording and new.distance_m != old.distance_m:
        old_m = Sizing(pace_s_per_km).size_m(old.amount)
        total = plan.units.distance(new.distance_m)
        wording = resized_wording(wording, old_m, new.distance_m / old.distance_m, pace_s_per_km, total)
    return replace(edit, after=_with_wording(new, wording))


def _with_wording(run: Run, wording: Wording | None) -> Run:
    if wording is None:
        return replace(run, kind=Kind.EASY if run.kind is Kind.HARD else run.kind, title="", text="", steps=())
    title = wording.name if run.climb_m is None else with_climb(wording.name, run.climb_m)
    steps = read_steps(wording.description) or read_title(title).steps
    return replace(run, title=title, text=wording.description, steps=steps)

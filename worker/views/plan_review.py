"""The review that goes with a repaired or a new plan."""

from collections.abc import Sequence
from datetime import date
from itertools import groupby
from typing import Any

from stridewatch.domain.core.days import WEEKDAYS
from stridewatch.domain.core.finding import Severity
from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import count, day_name, listed
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.build.guide import SCREEN, Paces, guide
from stridewatch.domain.plan.build.recipe import Brief
from stridewatch.domain.plan.reading import Reading
from stridewatch.domain.plan.repair.explanation import what_changes, why_it_stays
from stridewatch.domain.plan.repair.remedies import REMEDIES
from stridewatch.domain.plan.repair.search import Repair
from stridewatch.domain.plan.rules.race import race_class
from stridewatch.domain.plan.week import Plan
from stridewatch.domain.plan.written import Runner, as_written, week_totals
from stridewatch.domain.workout.kind import Kind
from stridewatch.providers.files.plans.writing import plan_rows
from stridewatch.worker.views.blocks import Block, Bullets, Heading, Table
from stridewatch.worker.views.plan import breach_document, findings_list, how_it_was_read, weeks_table

WHEN_LIFE_HAPPENS = (
    "One run missed: let it go. Do not add it to another day.",
    "One week missed: repeat the last week that you completed, and go on from there.",
    "Two or more missed: go back two weeks further. After four, rebuild from what you really ran. Keep the taper.",
    "Tired or sore for over two days: make the hard run easy, or rest.",
)
SAFETY = (
    "Chest pain, fainting, unusual breathlessness, an uneven heartbeat, confusion: stop, and get urgent care.",
    "Sharp or growing pain, pain at one point of a bone, or a limp: stop, and have it looked at.",
    "Fever, or illness below the neck: do not train. In heat, at altitude and on hills, go by effort.",
    "The rules are coaching conventions. This is no diagnosis, and the plan can always wait.",
)


def fix_review(reading: Reading, runner: Runner, result: Repair) -> list[Block]:
    plan, units = result.plan, reading.plan.units
    now = "not given (--current-km)" if runner.current_m is None else f"{units.distance(runner.current_m)} a week"
    blocked = [WEEKDAYS[day] for day in sorted(runner.blocked.weekdays)]
    return [
        Heading(f"Plan review{_goal(plan, units)}"),
        f"Runner: {runner.level}; running now: {now}. {count(len(plan.weeks), 'week')}, "
        f"{f'with {listed(blocked)} kept free' if blocked else 'with every day usable'}.",
        how_it_was_read(reading, runner, plan),
        Heading("Findings before"),
        findings_list(result.found),
        Heading("Changes"),
        Bullets(changes, numbered=True) if (changes := _changes(result)) else "None.",
        *_the_plan(plan, units, runner.pace_s_per_km),
        *_closing(plan, result.left, new_to_running=runner.current_m == 0),
    ]


def fix_document(result: Repair) -> dict[str, Any]:
    return {"findings_before": [breach_document(breach) for breach in result.found], "changes": _changes(result)}


def build_review(
    brief: Brief, plan: Plan, breaches: Sequence[Breach], paces: Paces, race_day: date | None
) -> list[Block]:
    units, days = brief.units, listed(WEEKDAYS[day] for day in brief.run_days)
    when = f" on {day_name(race_day)} {race_day.year}" if race_day else ""
    longest = {run.kind: run for week in plan.weeks for run in sorted(week.runs, key=lambda run: run.distance_m)}
    kinds = [guide(longest[kind], paces) for kind in (Kind.EASY, Kind.LONG, Kind.HARD) if kind in longest]
    return [
        Heading(f"A plan{_goal(plan, units)}{when}"),
        f"Runner: {brief.level}, now {units.distance(brief.current_m)} a week. "
        f"{count(brief.weeks, 'week')}, on {days}. Durations are estimates at {units.pace(paces.easy_s_per_km)}.",
        Heading("Before you start"),
        "You are starting from no running, so a check with a doctor is wise. It is also wise if:"
        if paces.run_walk
        else "See a doctor before you start if:",
        Bullets(SCREEN[paces.run_walk :]),
        Heading("The workouts"),
        Bullets(
            [" ".join(filter(None, (f"{t.name}:", t.purpose, t.effort, t.target and f"{t.target}."))) for t in kinds]
        ),
        *_the_plan(plan, units, None, paces),
        *_closing(plan, breaches, new_to_running=False),
    ]


def _goal(plan: Plan, units: Units) -> str:
    return f" for {race_class(plan.race_m).name} ({units.distance(plan.race_m)})" if plan.race_m else ""


def _changes(result: Repair) -> list[str]:
    lines = []
    for (week, code), edits in groupby(
        sorted(result.edits, key=lambda edit: (edit.week.number, edit.code)), lambda edit: (edit.week.number, edit.code)
    ):
        changes = "; ".join(what_changes(edit, result.plan.units) for edit in edits)
        lines.append(f"Week {week}: {changes}. For {code}: {REMEDIES[code][1]}.")
    return lines


def _the_plan(plan: Plan, units: Units, pace_s_per_km: float | None, paces: Paces | None = None) -> list[Block]:
    header, *rows = plan_rows(plan, units, paces)
    # Purpose and effort are told once for each kind of workout.
    shown = [column for column, name in enumerate(header) if name not in ("purpose", "effort", "target")]
    return [
        Heading("The plan"),
        weeks_table(plan, week_totals(as_written(plan), pace_s_per_km), units),
        Table([header[column] for column in shown], [[row[column] for column in shown] for row in rows]),
    ]


def _closing(plan: Plan, left: Sequence[Breach], new_to_running: bool) -> list[Block]:
    kept = [
        f"{b.severity.upper()} {b.code}: {b.detail} "
        + (b.advice if b.severity is Severity.INFO else why_it_stays(b, plan))
        for b in left
    ]
    first_steps = (
        ["You are new to running: begin with run-walk, and consider a check with a doctor."] if new_to_running else []
    )
    return [
        Heading("Findings after"),
        Bullets(kept) if kept else "None.",
        Heading("When life happens"),
        Bullets(WHEN_LIFE_HAPPENS),
        Heading("Safety"),
        Bullets([*first_steps, *SAFETY]),
    ]

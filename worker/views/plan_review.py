"""A review goes with every repaired or new plan, and tells the runner how to use it."""

from collections.abc import Sequence
from typing import Any

from stridewatch.domain.core.days import WEEKDAYS
from stridewatch.domain.core.finding import Severity
from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import count, listed
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.reading import Reading
from stridewatch.domain.plan.repair.explanation import what_changes, why_it_stays
from stridewatch.domain.plan.repair.remedies import REMEDIES
from stridewatch.domain.plan.repair.search import Repair
from stridewatch.domain.plan.rules.race import race_class
from stridewatch.domain.plan.rules.weight import is_a_choice_of_method
from stridewatch.domain.plan.week import Plan
from stridewatch.domain.plan.written import Runner, as_written, week_totals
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
    plan = result.plan
    units = reading.plan.units
    changes = _changes(result)
    choices = {breach.key for breach in result.left if is_a_choice_of_method(breach, plan)}
    return [
        Heading(f"Plan review{for_the_goal(plan, units)}"),
        _about_the_runner(runner, plan, units),
        how_it_was_read(reading, runner, plan),
        Heading("Findings before"),
        findings_list([breach for breach in result.found if breach.key not in choices]),
        Heading("Changes"),
        Bullets(changes, numbered=True) if changes else "None.",
        *_the_plan(plan, units, pace_s_per_km=runner.pace_s_per_km),
        *closing(plan, result.left, new_to_running=runner.current_m == 0),
    ]


def fix_document(result: Repair) -> dict[str, Any]:
    return {"findings_before": [breach_document(breach) for breach in result.found], "changes": _changes(result)}


def for_the_goal(plan: Plan, units: Units) -> str:
    if not plan.race_m:
        return ""
    return f" for {race_class(plan.race_m).name} ({units.distance(plan.race_m)})"


def _about_the_runner(runner: Runner, plan: Plan, units: Units) -> str:
    now = "not given (--current-km)" if runner.current_m is None else f"{units.distance(runner.current_m)} a week"
    blocked = [WEEKDAYS[day] for day in sorted(runner.blocked.weekdays)]
    days = f"with {listed(blocked)} kept free" if blocked else "with every day usable"
    return f"Runner: {runner.level}; running now: {now}. {count(len(plan.weeks), 'week')}, {days}."


def _changes(result: Repair) -> list[str]:
    """There is one line for each week and each rule that changed it."""
    groups: dict[tuple[int, str], list[str]] = {}
    for edit in result.edits:
        groups.setdefault((edit.week.number, edit.code), []).append(what_changes(edit, result.plan.units))
    lines = []
    for (week, code), changes in sorted(groups.items()):
        reason = REMEDIES[code].reason
        lines.append(f"Week {week}: {'; '.join(changes)}. For {code}: {reason}.")
    return lines


def _the_plan(plan: Plan, units: Units, pace_s_per_km: float | None) -> list[Block]:
    header, *rows = plan_rows(plan, units)
    return [
        Heading("The plan"),
        weeks_table(plan, week_totals(as_written(plan), pace_s_per_km), units),
        Table(header, rows).with_only([index for index, name in enumerate(header) if name != "steps"]),
    ]


def closing(plan: Plan, left: Sequence[Breach], new_to_running: bool) -> list[Block]:
    safety = list(SAFETY)
    if new_to_running:
        safety.insert(0, "You are new to running: begin with run-walk, and consider a check with a doctor.")
    return [
        Heading("Findings after"),
        Bullets([_finding_left(breach, plan) for breach in left]) if left else "None.",
        Heading("When life happens"),
        Bullets(WHEN_LIFE_HAPPENS),
        Heading("Safety"),
        Bullets(safety),
    ]


def _finding_left(breach: Breach, plan: Plan) -> str:
    if breach.severity is not Severity.INFO and is_a_choice_of_method(breach, plan):
        return (
            f"{breach.severity.upper()} {breach.code}: {breach.detail} It stays, as respected plans commonly do this."
        )
    comment = breach.advice if breach.severity is Severity.INFO else why_it_stays(breach, plan)
    return f"{breach.severity.upper()} {breach.code}: {breach.detail} {comment}"

"""A checked plan is shown as its weeks and its findings, in blocks or as JSON."""

from collections.abc import Mapping, Sequence
from typing import Any

from stridewatch.domain.core.units import EFFORT_M_PER_CLIMB_M, NOMINAL_PACE_S_PER_KM, ByTime, Units
from stridewatch.domain.core.wording import count, duration, listed
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.reading import Reading
from stridewatch.domain.plan.rules.weight import Weight, closing_race_m, weight_of
from stridewatch.domain.plan.week import Plan, Week
from stridewatch.domain.plan.written import Runner, WeekTotals
from stridewatch.worker.views.blocks import Block, Bullets, Heading, Table

BAR_COLUMN = ""  # the bars need no heading
BAR_WIDTH = 24  # characters, for the biggest week
COMPARED_WEEKS = 3  # a week's change is against the best of these, as in the volume_jump rule

_HEADINGS = {Weight.CHANGE: "To change", Weight.CONSIDER: "To consider"}


def plan_document(weeks: Sequence[WeekTotals], breaches: Sequence[Breach]) -> dict[str, Any]:
    return {
        "weeks": [
            {
                "week": week.week,
                "km": round(week.distance_m / 1000, 2),
                "long_km": round(week.longest_m / 1000, 2),
                "minutes": round(week.time_s / 60, 1),
                "unmeasured": week.unmeasured,
                "hard_km": round(week.hard_m / 1000, 2),
                "at_least": week.at_least,
                "climb_m": None if week.climb_m is None else round(week.climb_m),
            }
            for week in weeks
        ],
        "findings": [breach_document(breach) for breach in breaches],
    }


def breach_document(breach: Breach) -> dict[str, Any]:
    return {"code": breach.code, "severity": breach.severity, "week": _week_number(breach), "message": breach.message}


def check_report(
    reading: Reading, runner: Runner, plan: Plan, weeks: Sequence[WeekTotals], breaches: Sequence[Breach]
) -> list[Block]:
    by_weight = {weight: [one for one in breaches if weight_of(one, plan) is weight] for weight in Weight}
    blocks: list[Block] = [_in_short(by_weight, weeks)]
    if race_m := closing_race_m(plan):
        race = reading.plan.units.distance(race_m)
        blocks.insert(0, f'Its last run of {race} looks like a race, but is judged as training. Add --race "{race}".')
    for weight, heading in _HEADINGS.items():
        if by_weight[weight]:
            blocks += [Heading(heading), findings_list(by_weight[weight])]
    if by_weight[Weight.COMMON]:
        blocks += [Heading("Common in respected plans"), _common_list(by_weight[Weight.COMMON])]
    blocks += [
        Heading("The weeks"),
        how_it_was_read(reading, runner, plan),
        weeks_table(plan, weeks, reading.plan.units),
    ]
    if not runner.race_m:
        blocks.append("Add --race to check the long run, the peak and the taper too.")
    return blocks


def _in_short(by_weight: Mapping[Weight, Sequence[Breach]], weeks: Sequence[WeekTotals]) -> str:
    if not any(week.distance_m or week.time_s for week in weeks):
        return "No run could be measured, so the plan was not checked. Give each run a distance or a time."
    if to_change := by_weight[Weight.CHANGE]:
        return f"Change this plan before you follow it. First: {_placed(to_change[0])}."
    if to_consider := by_weight[Weight.CONSIDER]:
        return f"Nothing is grave, but look at this: {_placed(to_consider[0])}."
    if unmeasured := sum(week.unmeasured for week in weeks):
        return f"Nothing in what could be read calls for a change. {count(unmeasured, 'run')} had no whole length."
    if by_weight[Weight.COMMON]:
        return "Nothing calls for a change. Where the plan passes a cautious limit, respected plans do so too."
    return "Nothing calls for a change."


def _placed(breach: Breach) -> str:
    return f"{breach.headline} in week {breach.week.number}" if breach.week else breach.headline


def _common_list(breaches: Sequence[Breach]) -> Bullets:
    """Each rule has one short line, without advice."""
    by_rule: dict[str, list[Breach]] = {}
    for breach in breaches:
        by_rule.setdefault(breach.code, []).append(breach)
    return Bullets([f"{code}: {first.detail}{_also(repeats)}" for code, (first, *repeats) in by_rule.items()])


def how_it_was_read(reading: Reading, runner: Runner, plan: Plan) -> str:
    units = reading.plan.units
    measure = "time" if isinstance(plan.units, ByTime) else units
    sentences = [f"Read as {reading.shape}. Checked in {measure}, at {runner.level} level.", *reading.remarks]
    if any(week.estimated for week in plan.weeks):
        nominal = f"{units.pace(NOMINAL_PACE_S_PER_KM)}, unless you give --pace"
        pace = units.pace(runner.pace_s_per_km) if runner.pace_s_per_km else nominal
        sentences.append(f"The rules convert between time and distance at {pace} (an estimate).")
    return " ".join(sentences)


def weeks_table(plan: Plan, totals: Sequence[WeekTotals], units: Units) -> Table:
    """Every week of the file has a row. One that the rules did not judge shows only its totals."""
    columns = ["Week", ">Volume", ">Change", ">Longest"]
    if any(total.climb_m for total in totals):
        columns += [">Climb", ">Effort"]
    if not any(run.lumped for week in plan.weeks for run in week.runs):
        columns += [">Runs", ">Hard"]
    columns.append(BAR_COLUMN)

    judged = {week.number: week for week in plan.weeks}
    biggest_m = max(1, *(week.distance_m for week in plan.weeks))
    rows = []
    for total in totals:
        cells = _cells_of_totals(total, units)
        if week := judged.get(total.week):
            cells |= _cells_of_judged_week(week, plan, biggest_m)
        rows.append([cells.get(column, "") for column in columns])
    return Table(columns, rows)


def findings_list(breaches: Sequence[Breach]) -> Block:
    """Each rule is listed once for each severity, with the weeks that repeat it."""
    groups: dict[tuple[str, str], list[Breach]] = {}
    for breach in breaches:
        groups.setdefault((breach.code, breach.severity), []).append(breach)
    lines = []
    for first, *repeats in groups.values():
        lines.append(f"{first.severity.upper()} {first.code}: {first.message}{_also(repeats)}")
    return Bullets(lines) if lines else "None."


def _also(repeats: Sequence[Breach]) -> str:
    return f" Also in week {listed(str(_week_number(other)) for other in repeats)}." if repeats else ""


def _week_number(breach: Breach) -> int | None:
    return breach.week.number if breach.week else None


def _cells_of_totals(total: WeekTotals, units: Units) -> dict[str, str]:
    climb_m = total.climb_m or 0
    return {
        "Week": str(total.week),
        ">Volume": _volume(total, units),
        ">Climb": units.climb(climb_m),
        ">Effort": units.rounded(total.distance_m + EFFORT_M_PER_CLIMB_M * climb_m),
    }


def _cells_of_judged_week(week: Week, plan: Plan, biggest_m: int) -> dict[str, str]:
    return {
        "Week": f"{week.number} race" if week.is_race_week else str(week.number),
        ">Change": _change(week, plan),
        ">Longest": plan.units.distance(week.longest_m) if week.longest_m else "",
        ">Runs": str(len(week.runs)),
        ">Hard": str(len(week.hard_days)),
        BAR_COLUMN: "█" * round(BAR_WIDTH * week.distance_m / biggest_m),
    }


def _change(week: Week, plan: Plan) -> str:
    before = plan.before(plan.index_of(week), COMPARED_WEEKS)
    best_m = max((earlier.training_m for earlier in before), default=0)
    return f"{week.training_m / best_m - 1:+.0%}" if best_m else ""


def _volume(total: WeekTotals, units: Units) -> str:
    if not total.unconverted_s:
        volume = units.distance(total.distance_m)
    elif not total.distance_m:
        volume = duration(total.unconverted_s)
    else:
        volume = f"{units.distance(total.distance_m)} + {duration(total.unconverted_s)}"
    return f"at least {volume}" if total.unmeasured else volume

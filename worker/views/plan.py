"""A plan's weeks and findings."""

from collections.abc import Sequence
from typing import Any

from stridewatch.domain.core.units import NOMINAL_PACE_S_PER_KM, ByTime, Units
from stridewatch.domain.core.wording import duration, listed
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.reading import Reading
from stridewatch.domain.plan.sizing import EFFORT_M_PER_CLIMB_M
from stridewatch.domain.plan.week import Plan
from stridewatch.domain.plan.written import Runner, WeekTotals
from stridewatch.worker.views.blocks import Block, Bullets, Heading, Table

BAR_WIDTH = 24


def plan_document(weeks: Sequence[WeekTotals], breaches: Sequence[Breach]) -> dict[str, Any]:
    return {
        "weeks": [
            {
                "week": week.week,
                "km": round(week.distance_m / 1000, 2),
                "long_km": round(week.longest_m / 1000, 2),
                "minutes": round(week.time_s / 60, 1),
                "unmeasured": week.unmeasured,
                "at_least": week.at_least,
                "climb_m": None if week.climb_m is None else round(week.climb_m),
            }
            for week in weeks
        ],
        "findings": [breach_document(breach) for breach in breaches],
    }


def breach_document(breach: Breach) -> dict[str, Any]:
    return {"code": breach.code, "severity": breach.severity, "week": breach.key[1], "message": breach.message}


def check_report(
    reading: Reading, runner: Runner, plan: Plan, weeks: Sequence[WeekTotals], breaches: Sequence[Breach]
) -> list[Block]:
    return [
        how_it_was_read(reading, runner, plan),
        weeks_table(plan, weeks, reading.plan.units),
        Heading("Findings"),
        findings_list(breaches),
        *([] if runner.race_m else ["Add --race to check the long run, the peak and the taper too."]),
    ]


def how_it_was_read(reading: Reading, runner: Runner, plan: Plan) -> str:
    units, sentences = reading.plan.units, list(reading.remarks)
    nominal = units.pace(NOMINAL_PACE_S_PER_KM)
    if any(week.estimated for week in plan.weeks):
        pace = units.pace(runner.pace_s_per_km) if runner.pace_s_per_km else f"{nominal}, unless you give --pace"
        sentences.append(f"The rules convert between time and distance at {pace} (an estimate).")
    by = "time" if isinstance(plan.units, ByTime) else units
    return " ".join([f"Read as {reading.shape}. Checked in {by}, at {runner.level} level.", *sentences])


def weeks_table(plan: Plan, totals: Sequence[WeekTotals], units: Units) -> Table:
    biggest_m, judged = max(1, *(week.distance_m for week in plan.weeks)), {week.number: week for week in plan.weeks}
    has_climb, has_days = any(total.climb_m for total in totals), not any(r.lumped for w in plan.weeks for r in w.runs)
    rows = []
    for total in totals:
        week = judged.get(total.week)
        best_m = max((earlier.training_m for earlier in plan.before(plan.index_of(week), 3)), default=0) if week else 0
        climb = [
            units.climb(total.climb_m or 0),
            units.rounded(total.distance_m + EFFORT_M_PER_CLIMB_M * (total.climb_m or 0)),
        ]
        rows.append(
            [
                f"{total.week}{' race' if week and week.is_race_week else ''}",
                _volume(total, units),
                f"{week.training_m / best_m - 1:+.0%}" if week and best_m else "",
                plan.units.distance(week.longest_m) if week and week.longest_m else "",
                *(climb if has_climb else []),
                *(
                    [str(len(week.runs)), str(len(week.hard_days))]
                    if week and has_days
                    else (["", ""] if has_days else [])
                ),
                "█" * round(BAR_WIDTH * week.distance_m / biggest_m) if week else "",
            ]
        )
    columns = (
        "Week",
        ">Volume",
        ">Change",
        ">Longest",
        *((">Climb", ">Effort") if has_climb else ()),
        *((">Runs", ">Hard") if has_days else ()),
        "",
    )
    return Table(columns, rows)


def findings_list(breaches: Sequence[Breach]) -> Block:
    """Each rule once for each severity, with its repeats."""
    groups: dict[tuple[str, str], list[Breach]] = {}
    for breach in breaches:
        groups.setdefault((breach.code, breach.severity), []).append(breach)
    lines = []
    for first, *repeats in groups.values():
        also = f" Also in week {listed(str(other.key[1]) for other in repeats)}." if repeats else ""
        lines.append(f"{first.severity.upper()} {first.code}: {first.message}{also}")
    return Bullets(lines) if lines else "None."


def _volume(total: WeekTotals, units: Units) -> str:
    parts = [units.distance(total.distance_m)] if total.distance_m or not total.unconverted_s else []
    parts += [duration(total.unconverted_s)] if total.unconverted_s else []
    return ("at least " if total.unmeasured else "") + " + ".join(parts)

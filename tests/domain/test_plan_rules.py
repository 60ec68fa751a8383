import csv
from collections import Counter

import pytest

from stridewatch.domain.athlete import Level
from stridewatch.domain.plan.kind import Kind
from stridewatch.domain.plan.rules import NumberedRun, check, numbered_plan
from stridewatch.domain.plan.title import read_title
from stridewatch.domain.plan.week import Run
from tests.real_data import needs_real_data, read_lines

DAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]


def breaches(*weeks, **options):
    """Each week is seven cells such as "8", "h10" (hard), "l20" (long), "r21.1" (race) or "-"."""
    kinds = {"h": Kind.HARD, "l": Kind.LONG, "r": Kind.RACE}
    runs = [
        NumberedRun(number, Run(day, kinds.get(cell[0], Kind.EASY), round(1000 * float(cell.lstrip("hlr")))))
        for number, week in enumerate(weeks, 1)
        for day, cell in enumerate(week.split())
        if cell != "-"
    ]
    return {(b.code, b.severity, b.week and b.week.number) for b in check(numbered_plan(runs, **options))}


STEADY = "- 10 - 10 - 10 10"


@pytest.mark.parametrize(
    ("weeks", "options", "expected"),
    [
        ([STEADY, "- 11.2 - 11.2 - 11.2 11.2"], {}, set()),
        ([STEADY, "- 11.3 - 11.2 - 11.2 11.2"], {}, {("volume_jump", "warn", 2)}),
        ([STEADY, "3 12 3 12 - 12 11"], {}, {("volume_jump", "high", 2)}),
        ([STEADY, "- 5 - 5 - 5 5", STEADY], {}, set()),
        (["- 8 - 8 - - l24"], {}, {("long_run_share", "warn", 1)}),
        ([STEADY, "- 9 - 9 - 8 14"], {}, {("long_run_jump", "warn", 2)}),
        (["h10 - h10 - h10 - 10"], {}, {("too_many_hard_days", "warn", 1)}),
        (["- 10 - 10 - 10 l10", "h10 - 10 - 10 - 10"], {}, {("back_to_back", "warn", 2)}),
        (["5 5 5 5 5 5 5"], {}, {("no_rest_day", "warn", 1)}),
        (["5 5 5 5 5 5 5"], {"level": Level.ADVANCED}, set()),
        ([STEADY] * 5, {}, {("no_cutback", "warn", 5)}),
        ([STEADY], {"current_m": 0}, {("start_too_high", "high", 1)}),
        ([STEADY, "- 5 - - - - r21.1"], {"race_m": 21_100}, {("long_run_too_short", "high", None)}),
        (
            ["- 9 - 9 - 9 16", "- 9 - 9 - 10 16", "- 5 - - - - r21.1"],
            {"race_m": 21_100},
            {("peak_too_late", "high", 2)},
        ),
        ([STEADY, "- 10 - 10 - 5 r10"], {"race_m": 10_000}, {("taper_too_heavy", "warn", 2)}),
        ([STEADY, "- 5 - 5 - 5 -"], {"race_m": 10_000}, {("no_race_session", "info", 2)}),
    ],
)
def test_each_rule_fires_just_past_its_limit(weeks, options, expected):
    assert breaches(*weeks, **options) == expected


@needs_real_data
@pytest.mark.parametrize("case", read_lines("vectors/plans.jsonl"), ids=lambda case: case["name"])
def test_reference_plans(case):
    runs = []
    for row in csv.DictReader(case["csv"].splitlines()):
        kind, day = read_title(row["type"]).kind or Kind.EASY, row["day"].lower()
        if kind.is_run and float(row["km"] or 0):
            weekday = int(day) - 1 if day.isdigit() else DAYS.index(day[:3])
            runs.append(NumberedRun(int(row["week"]), Run(weekday, kind, round(1000 * float(row["km"])))))
    race_m = {"5k": 5000, "10k": 10_000, "half": 21_100, "marathon": 42_200}.get(case["race"])
    current_m = None if case["current_km"] is None else 1000 * case["current_km"]
    plan = numbered_plan(runs, Level(case["level"] or "intermediate"), race_m, current_m)

    assert Counter((b.code, b.severity, b.week and b.week.number) for b in check(plan)) == Counter(
        (f["code"], f["severity"], f["week"]) for f in case["findings"]
    )

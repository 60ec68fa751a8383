"""Our marathon plans beside published ones that start from the same volume, all measured by the same code."""

import re
from statistics import median

import pytest
import yaml

from stridewatch.domain.core.units import MILE_M
from stridewatch.domain.plan.build.brief import Brief
from stridewatch.domain.training.athlete import Level
from stridewatch.domain.training.target import Pace
from stridewatch.domain.workout.title import read_title
from stridewatch.domain.workout.tree import has_hard_running, steps_of
from tests.bench.timing import median_s, report
from tests.domain.plan.test_build import MARATHON, built_from
from tests.real_data import ROOT, needs_real_data

PUBLISHED = ("higdon_int_mara1", "hansons_adv_mara", "boston_level_two")
# Over 13 published plans of 16 to 20 weeks. The other rows are held against the three that are at hand.
KNOWN_RANGES = {
    "quality sessions": (0, 43),
    "distinct workouts": (0, 39),
    "% at race pace": (0, 14),
    "longest run, km": (26, 35),
    "runs over 28 km": (0, 6),
    "long runs with quality": (0, 13),
    "repeated weeks": (0, 0),
}


def published(name):
    plan = yaml.safe_load((ROOT / f"data/plans/{name}.yaml").read_text(encoding="utf-8"))
    unit_km = MILE_M / 1000 if plan["units"] == "mi" else 1

    def run(workout):
        stated = workout["distance"]
        title = re.sub(r"\{([^:}]+)[^}]*\}", rf"\1 {plan['units']}", workout["title"])
        return title, unit_km * (median(stated) if isinstance(stated, list) else stated)

    return [[run(one) for one in week["workouts"] if one.get("distance")] for week in plan["schedule"]]


def ours_for(weeks):
    days = {4: (1, 3, 5, 6), 5: (1, 2, 3, 5, 6), 6: range(1, 7)}[min(6, round(median(map(len, weeks))))]
    built = built_from(Brief(MARATHON, len(weeks), 1000 * sum(km for _, km in weeks[0]), Level.INTERMEDIATE, days))
    return [[(one.title, one.distance_m / 1000) for one in week.workouts] for week in built.weeks]


def at_race_pace_km(title):
    steps = [(step, times) for step, times in steps_of(read_title(title).steps)]
    steps += [pair for step, _ in steps for pair in steps_of(step.parts)]
    return (
        sum(step.length.distance_m * times for step, times in steps if step.target in (Pace.MARATHON, Pace.RACE)) / 1000
    )


def shape(weeks):
    weeks = [[(title, km) for title, km in week if km < 42] for week in weeks]
    runs, totals = [run for week in weeks for run in week], [sum(km for _, km in week) for week in weeks]
    quality = [(title, km) for title, km in runs if has_hard_running(read_title(title).steps)]
    longest = [max(week, key=lambda run: run[1]) for week in weeks[:-1]]
    return {
        "quality sessions": len(quality),
        "distinct workouts": len({title for title, _ in quality}),
        "% at race pace": 100 * sum(at_race_pace_km(title) for title, _ in quality) / sum(totals),
        "longest run, km": max(km for _, km in runs),
        "runs over 28 km": sum(km > 28.05 for _, km in runs),
        "long runs with quality": sum(run in quality and run[1] >= 18 for run in longest),
        "peak week, km": max(totals),
        "peak, weeks before the race": totals[::-1].index(max(totals)),
        "repeated weeks": len(weeks) - len(set(map(tuple, weeks))),
        **{f"week {back} from the end, % of peak": 100 * totals[-back] / max(totals) for back in (3, 2, 1)},
    }


@needs_real_data
def test_our_plans_lie_within_the_range_of_published_ones():
    plans = [published(name) for name in PUBLISHED]
    theirs, ours = [shape(plan) for plan in plans], [shape(ours_for(plan)) for plan in plans]
    print(f"\n{'':32}{'Higdon':>8}{'Hansons':>8}{'Boston':>8} |{'ours, from the same starts':>27} | range")
    outside = []
    for row in theirs[0]:
        figures = [one[row] for one in theirs]
        low, high = KNOWN_RANGES.get(row, (min(figures), max(figures)))
        cells = ["".join(f"{one[row]:8.0f}" for one in side) for side in (theirs, ours)]
        print(f"{row:32}{cells[0]} |   {cells[1]} | {low:.0f} to {high:.0f}")
        judged = [one[row] for one in ours] if row in KNOWN_RANGES else [median(one[row] for one in ours)]
        outside += [row for figure in judged if not round(low) <= round(figure) <= round(high)]
    assert outside == []


@pytest.mark.parametrize("race_m", [MARATHON, 160_934])
def test_building_the_biggest_plan(race_m):
    brief = Brief(race_m, 30, 120_000, Level.ADVANCED, range(7), climb_m=0 if race_m == MARATHON else 8000)
    report(
        f"Build 30 weeks of 7 days for {race_m / 1000:.0f} km", 1000 * median_s(lambda: built_from(brief).plan), "ms"
    )

"""Whole blocks, lived day by day."""

import re
from collections import Counter
from datetime import UTC, timedelta

import pytest
import yaml

from stridewatch.domain.core.days import DAY, WEEK
from stridewatch.domain.core.units import MILE_M
from stridewatch.providers.files.tables.values import as_csv
from stridewatch.providers.sandbox.sample import sample_marathoner
from tests.planned_seasons import day_of
from tests.real_data import ROOT, needs_real_data
from tests.world import MONDAY, at, done

PUBLISHED = ["hansons_adv_mara", "higdon_int_mara1", "boston_level_two"]


def follow_the_plan(world, days):
    """Syncs each morning and then runs what is planned. Returns the keys of the notes that were created."""
    created = []
    for _ in range(days):
        created += [key for kind, key, _ in done(world.sync()) if kind == "create"]
        for event in list(world.account.events.values()):
            if event["start_date_local"][:10] == str(world.now.date()) and event["distance"]:
                world.account.upload(at(world.now.date(), "17:00"), event["distance"] / 1000)
        world.now += timedelta(days=1)
    return created


def put_on_the_calendar(world, name):
    """A published plan from this Monday, for an athlete who has been running its opening week. Returns its weeks."""
    plan = yaml.safe_load((ROOT / f"data/plans/{name}.yaml").read_text(encoding="utf-8"))
    unit_km, weeks = MILE_M / 1000 if plan["units"] == "mi" else 1, []
    for number, week in enumerate(plan["schedule"]):
        weeks.append([])
        for weekday, workout in enumerate(week["workouts"]):
            day, stated = MONDAY + number * WEEK + weekday * DAY, workout.get("distance") or 0
            km = unit_km * (sum(stated) / len(stated) if isinstance(stated, list) else stated)
            title = re.sub(r"\{([^:}]+)[^}]*\}", rf"\1 {plan['units']}", workout["title"])
            is_race = week is plan["schedule"][-1] and km > 42
            weeks[-1].append(world.account.plan(day, title, km, category="RACE_A" if is_race else "WORKOUT"))
            for back in range(1, 7) if km and not number else ():
                world.account.upload(at(day - back * WEEK), km)
    return weeks


def test_an_athlete_who_follows_a_sound_plan_gets_one_note_a_week(world):
    world.now = at(MONDAY, "06:00").replace(tzinfo=UTC)
    world.account = sample_marathoner(world.sandbox, world.now, risky=False)
    kinds = Counter(key.partition(":")[0] for key in follow_the_plan(world, 12 * 7))
    assert kinds == {"week": 12, "race": 1}


@needs_real_data
@pytest.mark.parametrize("name", PUBLISHED)
def test_a_published_plan_that_is_followed_gets_three_plan_notes_at_most(world, name):
    weeks = put_on_the_calendar(world, name)
    created = follow_the_plan(world, 7 * len(weeks))
    assert len([key for key in created if key.startswith("plan:")]) <= 3, created


@needs_real_data
@pytest.mark.parametrize("name", PUBLISHED)
def test_a_week_raised_by_two_fifths_is_flagged_before_it_starts(world, name):
    weeks = put_on_the_calendar(world, name)
    raised = max(range(3, 10), key=lambda number: sum(workout["distance"] for workout in weeks[number]))
    for workout in weeks[raised]:
        workout["distance"] *= 1.4
    follow_the_plan(world, 7 * raised - 1)
    assert world.notes(f"plan:{MONDAY + raised * WEEK}")


@needs_real_data
@pytest.mark.parametrize("name", ["hansons_adv_mara", "boston_level_two"])
def test_plan_fix_leaves_a_published_plan_nearly_as_it_is(world, cli, tmp_path, name):
    weeks = put_on_the_calendar(world, name)
    rows = [
        (number, day_of(event).strftime("%a"), event["name"].partition("\n")[0], event["distance"] / 1000)
        for number, week in enumerate(weeks, 1)
        for event in week
        if event["distance"]
    ]
    (tmp_path / "plan.csv").write_text(as_csv([("week", "day", "type", "km"), *rows]))
    fixed = cli.now("plan", "fix", tmp_path / "plan.csv", "--race=marathon", "--level=advanced", "--json")
    assert len(fixed.json["changes"]) <= 2

"""The cycle on real histories, served over HTTP, against sums made without any of our code."""

from datetime import UTC, date, datetime, timedelta
from itertools import pairwise

import pytest

from stridewatch.domain.training.fitness import Fitness
from tests.real_data import needs_real_data, read_csv, rows

pytestmark = needs_real_data

HISTORIES = {
    "athletes/a/activities.json": ("America/Sao_Paulo", ["2026-02-16"]),
    "athletes/b/activities.json": ("Europe/Berlin", ["2023-10-02", "2024-10-07", "2025-06-02", "2026-04-27"]),
    "athletes/d/activities.csv": ("Europe/London", ["2018-11-05", "2023-05-22", "2026-01-05"]),
    "strava/api_1.json": ("Europe/London", ["2020-06-01", "2021-09-06"]),
    "strava/api_2.json": ("America/Los_Angeles", ["2023-06-26", "2024-11-11"]),
}


def load_history(world, name):
    world.account.timezone = HISTORIES[name][0]
    if name.startswith("strava"):
        world.account.strava_activities = rows(name)
        world.link_strava()
    else:
        world.account.activities, world.account.wellness = rows(name), rows(name.replace("activities", "wellness"))


def runs_once(name):
    """The runs, less the shorter of each pair that is labelled as one session."""
    by_id = {str(row["id"]): row for row in rows(name)}
    for pair in read_csv("data/duplicates.csv"):
        both = [by_id.get(pair["id_a"]), by_id.get(pair["id_b"])]
        if pair["file"] == name and pair["label"] in ("duplicate", "partial") and all(both):
            del by_id[str(min(both, key=lambda row: row.get("distance") or 0)["id"])]
    return [row for row in by_id.values() if row.get("type") in ("Run", "TrailRun", "VirtualRun")]


@pytest.mark.parametrize(("name", "today"), [(name, day) for name, (_, days) in HISTORIES.items() for day in days])
def test_weekly_totals_equal_independent_sums(world, cli, name, today):
    load_history(world, name)
    cli.connect(world)
    world.now = datetime.fromisoformat(today).replace(hour=12, tzinfo=UTC)
    result = cli.now("sync", "--json")
    assert (result.code, result.err) == (0, "")
    assert result.json["baseline"]["window"]["runs"]
    for week in result.json["baseline"]["weeks"]:
        end = str(date.fromisoformat(week["start"]) + timedelta(days=7))
        runs = [row for row in runs_once(name) if week["start"] <= row["start_date_local"] < end]
        assert week["runs"] == len(runs)
        assert (week["distance_m"] or 0) == pytest.approx(sum(row.get("distance") or 0 for row in runs), abs=1)
        assert week["moving_s"] == sum(row["moving_time"] for row in runs)

    yesterday = str(date.fromisoformat(today) - timedelta(days=1))
    for row in world.account.wellness:
        if row["id"] == yesterday:
            assert result.json["baseline"]["fitness"] == pytest.approx(row["ctl"], abs=0.1)
    assert cli.now("sync", "--json").json["actions"] == []


@pytest.mark.parametrize("athlete", "abf")
def test_our_recurrence_follows_the_providers_fitness_from_its_daily_loads(athlete):
    days = sorted(rows(f"athletes/{athlete}/wellness.json"), key=lambda row: row["id"])
    ours = Fitness(date.fromisoformat(days[0]["id"]), days[0]["ctl"], days[0]["atl"])
    assert len(days) > 28
    for _, row in pairwise(days):
        ours = ours.next_day(row["ctlLoad"], row["atlLoad"])
        assert (str(ours.day), ours.fitness, ours.fatigue) == (
            row["id"],
            pytest.approx(row["ctl"], abs=0.1),
            pytest.approx(row["atl"], abs=0.1),
        )

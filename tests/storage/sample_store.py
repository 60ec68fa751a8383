"""Writes a store of made-up data, with the calendar that goes with it, into released/.

Run it once for each new schema, with `pytest tests/storage/sample_store.py`. The earlier ones never change.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

from stridewatch.domain.core.days import DAY, WEEK
from stridewatch.storage.schema import REVISIONS
from tests.beginners import CYCLIST, ROUTES, options
from tests.soak import life
from tests.world import LAST_WEEK, MONDAY, at

RELEASED = Path(__file__).with_name("released")


def test_write_it(world, cli, tmp_path):
    account, race_day = world.account, MONDAY + 4 * WEEK + 6 * DAY
    world.link_strava()
    cli.connect(world)
    world.plan_a_jump()
    account.upload_to_strava(at(LAST_WEEK + DAY), 9.9)
    account.plan(race_day, "Sample half, goal 1:50", 21.1, category="RACE_A")
    account.wellness += [
        {"id": str(MONDAY - back * DAY), "hrv": 60 + back, "restingHR": 50, "ctl": 40, "atl": 42} for back in range(3)
    ]
    account.coaches = [world.sandbox.add_account().id]
    world.sandbox.weather.today_s = world.now.timestamp()
    world.sync()
    life.approve(world, Random(0))
    world.note("week")["description"] += "\nthanks"
    (tmp_path / "legs.csv").write_text("name,km,up_m,down_m,terrain,water_at_end\nHut,4,600,0,trail,no\n")
    commands = [
        ("tell", "blocked", "mon"),
        ("tell", "symptom", "soreness", "--severity", 2),
        ("race", "set", "--goal", "1:49", "--start", "09:00", "--place", "38.7,-9.1", "--fuel", "gels"),
        ("hike", tmp_path / "legs.csv", "--start", "08:00", "--date", MONDAY + 4 * DAY, "--save"),
        ("programme", "start", "bike-commute", *options(CYCLIST, ROUTES)),
        ("programme", "log", "--done", "--note", "a dry day"),
    ]
    for words in commands:
        result = cli.now(*words)
        assert result.code == 0, result.text
    assert (
        cli(
            "sessions",
            "split",
            f"intervals:{account.activities[0]['id']}",
            f"strava:{account.strava_activities[0]['id']}",
        ).code
        == 0
    )
    assert world.sync()["status"] == "ok"
    assert cli("athletes", "discover", "--add").code == 0

    exported = cli("export", "--json", "--athlete", account.id).json
    world.restart()
    with closing(sqlite3.connect(world.home / "stridewatch.db")) as connection:
        (RELEASED / f"{REVISIONS[-1]}.sql").write_text("\n".join(connection.iterdump()) + "\n")
    at_the_providers = {
        "events": list(account.events.values()),
        "activities": account.activities,
        "wellness": account.wellness,
    }
    (RELEASED / f"{REVISIONS[-1]}.json").write_text(json.dumps({"export": exported, **at_the_providers}) + "\n")

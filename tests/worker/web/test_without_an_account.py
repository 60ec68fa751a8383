from dataclasses import dataclass
from pathlib import Path

import pytest

from stridewatch.domain.core.days import DAY, WEEK, Days
from stridewatch.storage.store import Store
from stridewatch.worker.config.file import read_config
from stridewatch.worker.load_settings import load_settings
from stridewatch.worker.runtime import Runtime
from tests.pages import send, served, text_of
from tests.world import MONDAY, NEXT_WEEK, RUN_DAYS

EXPORT_HEADER = "id,start_date_local,type,name,distance,moving_time,icu_training_load\n"


@dataclass
class Files:
    plan: Path
    feed: Path


@pytest.fixture
def files(world, offline, tmp_path):
    """Six weeks of 40 km in an export, and a plan that leaps to 60."""
    offline.world = world
    export, plan = tmp_path / "activities.csv", tmp_path / "plan.csv"
    days = [MONDAY - back * WEEK + day * DAY for back in range(1, 7) for day in RUN_DAYS]
    export.write_text(
        EXPORT_HEADER + "".join(f"i{n},{day}T07:00:00,Run,Run,10000,3300,55\n" for n, day in enumerate(days))
    )
    rows = [f"{monday + day * DAY},easy,{km}\n" for monday, km in ((MONDAY, 10), (NEXT_WEEK, 15)) for day in RUN_DAYS]
    plan.write_text("date,type,km\n" + "".join(rows))
    offline.set(files={"plan": plan}, write_notes=True, athlete={"timezone": "UTC"})
    assert offline.now("import", export).code == offline.now("sync").code == 0
    return Files(plan, world.home / "notes.ics")


def next_weeks_km(offline):
    assert offline.now("sync").code == 0
    with Runtime(load_settings()) as runtime:
        return (
            sum(
                event.distance_m
                for event in Store(runtime.database, "local").pulled.events(Days.week(NEXT_WEEK))
                if not event.note_key
            )
            / 1000
        )


def test_an_option_is_applied_to_the_stored_plan_and_the_file_stays_as_it_is(world, offline, files):
    written = files.plan.read_bytes()
    assert "use your Plan page" in files.feed.read_text().replace("\n ", "")
    with Runtime(load_settings()) as runtime, served(world, runtime) as site, site.client() as client:
        applied = send(client, client.get("local/plan"), "apply")
        assert 36 <= next_weeks_km(offline) <= 45
        assert (files.plan.read_bytes(), "up 50%" in files.feed.read_text()) == (written, False)
        send(client, applied, "undo")
        assert next_weeks_km(offline) == 60

        send(client, client.get("local/today"), "tap", tap="fever")
        offline.now("sync")
        assert "Health: no running for now" in files.feed.read_text()


def test_an_entry_that_is_edited_in_the_file_afterwards_wins(offline, files):
    [proposal] = offline("proposals", "--json").json
    assert offline.now("proposals", "approve", proposal["id"]).code == 0
    files.plan.write_text(files.plan.read_text().replace(",15", ",9"))
    assert next_weeks_km(offline) == 36
    assert offline.now("proposals", "undo", proposal["id"]).code == 2


def test_a_plan_can_be_built_without_any_file(world, offline, files):
    offline.set(files={"plan": None})
    assert next_weeks_km(offline) == 0
    with Runtime(load_settings()) as runtime, served(world, runtime) as site, site.client() as client:
        wish = {"race": "10k", "race_date": str(MONDAY + 48 * DAY), "days": ["1", "3", "6"]}
        preview = send(client, client.get("local/new-plan"), "build", **wish)
        applied = send(client, preview, "apply")
        assert next_weeks_km(offline) > 25
        assert "Race card" in text_of(client.get("local/race"))
        send(client, applied, "undo")
        assert next_weeks_km(offline) == 0


def test_init_asks_for_the_race_date_of_a_plan_without_dates(world, offline, tmp_path):
    offline.world = world
    plan = tmp_path / "plan.csv"
    plan.write_text("week,day,type,km\n1,Tue,easy,5\n1,Sun,long,8\n2,Tue,easy,5\n2,Sun,race,10\n")
    started = offline.now("init", "--write", stdin=f"\n\n{plan}\nnext spring\n2026-03-08\n")
    assert (started.code, "is not a date" in started.text) == (0, True)
    assert read_config(world.home)["files"]["race_date"] == "2026-03-08"
    assert "Goal:" in offline("status").text

"""A runner whose runs come from Strava's export, for good or after its API has lapsed."""

import pytest

from stridewatch.domain.core.days import DAY, WEEK
from tests.providers.files.test_imports import export
from tests.world import LAST_WEEK, MONDAY, RUN_DAYS, at


def import_runs(cli, tmp_path, *runs):
    (tmp_path / "activities.csv").write_text(export(*runs))
    assert cli.now("import", tmp_path / "activities.csv").code == 0


def last_week(world):
    week = world.sync()["baseline"]["latest_week"]
    return week["distance_m"], week["unread"]


def test_an_export_brings_back_what_a_revocation_erased(world, cli, tmp_path):
    world.link_strava()
    runs = [world.account.upload_to_strava(at(LAST_WEEK + day * DAY), 10) for day in (1, 3)]
    world.sync()
    world.account.revoked = True
    world.wait(hours=7)
    assert last_week(world)[1] == 2
    import_runs(cli, tmp_path, (runs[0]["id"], LAST_WEEK + DAY, 10))
    assert last_week(world) == (10_000, 1)


def test_an_export_from_before_a_run_does_not_stand_in_for_it(world, cli, tmp_path):
    world.link_strava()
    morning = world.account.upload_to_strava(at(LAST_WEEK), 10)
    import_runs(cli, tmp_path, (morning["id"], LAST_WEEK, 10))
    world.account.upload_to_strava(at(LAST_WEEK, "18:00"), 6)
    world.sync()
    world.account.revoked = True
    world.wait(hours=7)
    assert last_week(world) == (10_000, 1)


@pytest.fixture
def exporter(world, cli, tmp_path):
    """Six light weeks up to yesterday, and a half marathon on Sunday."""
    (tmp_path / "plan.csv").write_text(f"date,workout\n{MONDAY + DAY},Easy 5 km\n{MONDAY + 6 * DAY},Race 21.1 km\n")
    cli.set(files={"plan": tmp_path / "plan.csv"}, athlete={"timezone": "UTC"}, intervals={"api_key": None})
    days = [MONDAY - back * WEEK + day * DAY for back in range(1, 8) for day in RUN_DAYS]
    import_runs(cli, tmp_path, *((number, day, 5) for number, day in enumerate(days, 1)))
    return world


def feed(world):
    return (world.home / "notes.ics").read_text().replace("\n ", "")


def test_days_without_an_export_take_no_caution_off_the_card(exporter, cli):
    for _ in range(2):
        cli.now("sync")
        assert "Your recent training is short" in cli.now("race", "card", "--date", MONDAY + 6 * DAY).text
        exporter.wait(days=4)


def test_whatever_waits_for_an_export_asks_for_one(exporter, cli):
    exporter.wait(days=14)
    cli.now("sync")
    assert "Nothing is known after Sun 15 Feb. Import a new export." in feed(exporter)
    assert "once you import a new export" in cli.now("today").text


def test_the_export_of_a_run_that_was_never_lost_stands_in_for_no_other(world, cli, tmp_path):
    world.link_strava()
    world.account.upload(at(LAST_WEEK), 10)
    morning = world.account.upload_to_strava(at(LAST_WEEK), 10)
    world.account.upload_to_strava(at(LAST_WEEK, "18:00"), 6)
    world.sync()
    world.account.revoked = True
    world.wait(hours=7)
    world.sync()
    import_runs(cli, tmp_path, (morning["id"], LAST_WEEK, 10))
    assert last_week(world) == (10_000, 1)

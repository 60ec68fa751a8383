"""One person's data never reaches another, and what came before an account goes to that account whole."""

import pytest

from stridewatch.domain.core.days import DAY
from stridewatch.domain.errors import InputError
from stridewatch.providers.sandbox import faults
from stridewatch.storage.athletes import Athletes
from stridewatch.worker.usecases.links import notes_feed
from tests.beginners import SWIMMER, options
from tests.providers.files.test_imports import export
from tests.world import LAST_WEEK

WELLNESS = f"date,restingHR,hrv\n{LAST_WEEK},48,71\n"


@pytest.fixture
def before_any_account(world, cli, tmp_path):
    """Someone imports two runs and a night, merges the runs, starts a programme and reports an emergency."""
    cli.set(intervals={"api_key": None}, athlete={"timezone": "Europe/Lisbon"})
    (tmp_path / "activities.csv").write_text(export((1, LAST_WEEK, 10), (2, LAST_WEEK + DAY, 10)))
    (tmp_path / "wellness.csv").write_text(WELLNESS)
    assert cli.now("import", tmp_path / "activities.csv", tmp_path / "wellness.csv").code == 0
    assert cli("sessions", "merge", "1", "2").code == 0
    assert cli.now("programme", "start", "swim", *options(SWIMMER)).code == 0
    assert cli.now("tell", "chest", "pain").code == 0
    return cli("export", "--json").json


def use_the_key_of(account, world, cli):
    world.account = account
    cli.connect(world)


def test_the_first_account_takes_over_everything(world, cli, before_any_account):
    cli.connect(world)
    assert cli.now("sync", "--json").json["health"]["level"] == "emergency"
    now = cli("export", "--json").json
    assert now["athlete"] == world.account.id
    for part in ("recordings", "sessions", "wellness", "overrides", "memory", "programmes"):
        assert now[part] == before_any_account[part] != [], part
    assert world.athletes.owners() == [world.account.id]


def test_a_second_persons_key_gets_none_of_it(world, cli, before_any_account):
    first = world.account
    cli.connect(world)
    cli.now("sync")
    use_the_key_of(world.sandbox.add_account(), world, cli)
    assert cli.now("sync", "--json").json["health"]["level"] == "unknown"
    theirs = cli("export", "--json").json
    assert [theirs[part] for part in ("recordings", "wellness", "overrides", "memory", "programmes")] == [[]] * 5
    assert world.notes("health") == []

    use_the_key_of(first, world, cli)
    assert cli.now("sync", "--json").json["health"]["level"] == "emergency"


@pytest.mark.parametrize("first_erased", [False, True])
def test_what_the_first_release_left_behind_goes_to_nobody_else(
    world, cli, before_any_account, monkeypatch, first_erased
):
    with monkeypatch.context() as as_released:
        as_released.setattr(Athletes, "take_over", lambda self, _, account: self.save(account, login=None))
        cli.connect(world)
        cli.now("sync")
    if first_erased:
        assert cli.now("erase", "--yes").code == 0
    use_the_key_of(world.sandbox.add_account(), world, cli)
    assert cli.now("sync", "--json").json["health"]["level"] == "unknown"
    assert cli("sessions", "--json").json == []


def test_a_take_over_that_breaks_off_loses_nothing_and_is_done_again(world, cli, before_any_account):
    refuse = "CREATE TRIGGER refuse BEFORE UPDATE ON memo BEGIN SELECT RAISE(ABORT, 'disk full'); END"
    with world.runtime.database.writing() as connection:
        connection.exec_driver_sql(refuse)
    cli.connect(world)
    assert (cli.now("sync").code, world.athletes.owners()) == (2, ["local"])
    with world.runtime.database.writing() as connection:
        connection.exec_driver_sql("DROP TRIGGER refuse")
    assert cli.now("sync", "--json").json["health"]["level"] == "emergency"
    assert len(cli("sessions", "--json").json) == 1


def test_a_key_that_was_never_synced_does_not_open_the_last_persons_data(world, cli):
    world.run_weeks()
    cli.now("sync")
    first = world.account
    use_the_key_of(world.sandbox.add_account(), world, cli)
    for words in (["status"], ["sessions"], ["tell", "knee", "pain"]):
        assert "Nothing is stored yet" in cli(*words).err
    assert world.store_of(first.id).memos.memory().memos == []


def test_a_renewed_key_is_asked_about_once_and_never_holds_up_a_report(world, cli):
    cli.now("sync")
    world.athletes.save(world.athletes.by_id(world.account.id), login="the hash of an earlier key")
    world.sandbox.fail("athlete", faults.status(429, retry_after_s=600), times=1)
    told = cli.now("tell", "chest", "pain", "--json")
    assert (told.json["health"]["level"], f"this is for athlete {world.account.id}" in told.err) == ("emergency", True)

    world.sandbox.requests.clear()
    assert [cli("status", "--json").json["athlete"] for _ in range(2)] == [world.account.id] * 2
    assert len(world.sandbox.requests) == 1


def test_a_coach_who_adds_themselves_keeps_their_data_from_the_next_key(world, cli, before_any_account):
    cli.connect(world)
    assert cli("athletes", "add", world.account.id).code == 0
    assert cli.now("sync", "--athlete", world.account.id, "--json").json["health"]["level"] == "emergency"
    use_the_key_of(world.sandbox.add_account(), world, cli)
    assert cli.now("sync", "--json").json["health"]["level"] == "unknown"


def test_a_coachs_data_does_not_go_to_the_athlete_whom_their_settings_name(world, cli, before_any_account):
    coached = world.sandbox.add_account()
    world.account.coaches = [coached.id]
    cli.connect(world)
    cli.set(intervals={"athlete_id": coached.id})
    result = cli.now("sync", "--json").json
    assert (result["athlete"], result["health"]["level"]) == (coached.id, "unknown")
    assert cli("sessions", "--json").json == []

    cli.set(intervals={"athlete_id": None})
    assert cli.now("sync", "--json").json["health"]["level"] == "emergency"


def test_imported_wellness_is_not_taken_for_wellness_that_the_provider_has_lost(world, cli, tmp_path):
    cli.set(intervals={"api_key": None})
    (tmp_path / "wellness.csv").write_text(WELLNESS + "".join(f"{LAST_WEEK + n * DAY},48,71\n" for n in range(1, 6)))
    cli.now("import", tmp_path / "wellness.csv")
    cli.connect(world)
    assert (cli.now("sync").code, len(cli("export", "--json").json["wellness"])) == (0, 6)


def test_the_feed_from_before_the_account_is_served_to_no_account(world, cli, before_any_account):
    cli.now("sync")
    assert b"Health" in notes_feed(world.runtime, "local")
    cli.connect(world)
    cli.now("sync")
    with pytest.raises(InputError, match="no feed"):
        notes_feed(world.runtime, world.account.id)


def test_the_take_over_works_on_both_databases(world, cli, store_url, tmp_path):
    cli.set(database_url=store_url, secret_keys="k" * 32, intervals={"api_key": None})
    (tmp_path / "activities.csv").write_text(export((1, LAST_WEEK, 10)))
    cli.now("import", tmp_path / "activities.csv")
    address = cli("links", "--json").json["review.html"]
    cli.connect(world)
    assert cli.now("sync", "--json").json["baseline"]["latest_week"]["distance_m"] == 10_000
    assert cli("links", "--json").json["review.html"] == address

"""One suite, for SQLite and PostgreSQL alike."""

import psycopg
import pytest

from stridewatch.domain.core.days import Days
from stridewatch.domain.errors import StoreError
from stridewatch.storage.opening import open_database
from tests.world import LAST_WEEK, MONDAY, at, done, found

KEY, NEW_KEY = "first-" * 5, "second-" * 5


@pytest.fixture
def stored(world, store_url):
    world.configure(database_url=store_url, secret_keys=KEY)
    return world


def test_a_whole_season_of_commands(stored, cli):
    stored.link_strava()
    stored.plan_a_jump()
    stored.account.upload_to_strava(at(LAST_WEEK), 3, name="🏃 '; --")
    assert len(done(stored.sync())) == 2
    assert done(stored.sync()) == []
    cli.connect(stored)
    [proposal] = cli("proposals", "--json").json
    assert (cli.now("proposals", "approve", proposal["id"]).code, cli.now("tell", "kit", "old shoes").code) == (0, 0)
    assert not found(stored.sync(), "volume_jump")
    assert len(cli("export", "--json").json["recordings"]) == 25
    assert (cli("erase", "--yes").code, cli("status").code) == (0, 2)


def test_a_lock_excludes_others_until_it_is_released(store_url):
    with open_database(store_url) as one, open_database(store_url) as other:
        with one.athlete_lock("a") as held:
            for athlete_id, is_free in (("a", False), ("b", True)):
                with other.athlete_lock(athlete_id) as was_free:
                    assert (held, was_free) == (True, is_free)
        with other.athlete_lock("a") as was_free:
            assert was_free


def test_a_failed_transaction_leaves_nothing(stored):
    stored.run_weeks()
    stored.sync()
    with pytest.raises(StoreError), stored.runtime.database.writing() as connection:
        connection.exec_driver_sql("DELETE FROM recording")
        connection.exec_driver_sql("SELECT nonsense")
    assert stored.store.pulled.recordings(Days(LAST_WEEK, MONDAY))


def test_a_store_moves_into_postgres_sealed_and_its_key_rotates(world, cli, postgres):
    world.link_strava()
    world.plan_a_jump()
    cli.connect(world)
    cli.now("sync")
    before, url = cli("export", "--json").json, postgres.new_database()
    cli.set(database_url=url)
    assert "SECRET_KEYS" in cli("migrate", "--from", world.home / "stridewatch.db").err
    cli.set(secret_keys=KEY)
    assert cli("migrate", "--from", world.home / "stridewatch.db").code == 0
    after = cli("export", "--json").json
    assert {name: sorted(map(str, part or ())) for name, part in after.items()} == {
        name: sorted(map(str, part or ())) for name, part in before.items()
    }
    with psycopg.connect(url) as connection:
        assert "sample-refresh" not in str(connection.execute("SELECT body FROM state").fetchall())
    cli.set(secret_keys=NEW_KEY)
    assert "another key" in cli.now("sync").err
    cli.set(secret_keys=f"{NEW_KEY},{KEY}")
    cli("migrate")
    cli.set(secret_keys=NEW_KEY)
    assert (cli.now("sync", "--json").json["actions"], world.account.token_swaps) == ([], 1)

import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlmodel import SQLModel

from stridewatch.domain.errors import InputError
from stridewatch.storage.opening import open_database
from stridewatch.storage.schema import REVISIONS


def test_the_migrations_build_the_declared_tables(store_url):
    with open_database(store_url) as database, database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []


def test_every_migration_is_listed():
    config = Config()
    config.set_main_option("script_location", "stridewatch.storage:migrations")
    assert tuple(script.revision for script in ScriptDirectory.from_config(config).walk_revisions())[::-1] == REVISIONS


def test_a_newer_store_is_refused_and_left_as_it_is(world, cli):
    cli("sync")
    with closing(sqlite3.connect(world.home / "stridewatch.db")) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    before = (world.home / "stridewatch.db").read_bytes()
    result = cli("sync")
    assert (result.code, "Upgrade stridewatch" in result.err) == (2, True)
    assert (world.home / "stridewatch.db").read_bytes() == before


def test_a_damaged_store_is_named_with_its_cure(tmp_path):
    (tmp_path / "store.db").write_text("not a database" * 100)
    with pytest.raises(InputError, match="move it aside"):
        open_database(f"sqlite:///{tmp_path}/store.db")

"""Bringing a store to this version's schema."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, Engine, inspect, text

from stridewatch.domain.errors import InputError

# Listed here so that a store which is up to date opens without importing Alembic.
REVISIONS = ("0001",)


def revision_of(connection: Connection, name: object) -> str | None:
    """Gives the store's schema revision, or None for an empty store."""
    versioned = inspect(connection).has_table("alembic_version")
    revision = connection.scalar(text("SELECT version_num FROM alembic_version")) if versioned else None
    if revision is not None and revision not in REVISIONS:
        raise InputError(
            f"The store {name} was written by a newer stridewatch, and has been left as it is. Upgrade stridewatch."
        )
    return str(revision) if revision else None


def bring_up_to_date(engine: Engine, path: Path) -> None:
    with engine.connect() as connection:
        revision = revision_of(connection, path)
    if revision == REVISIONS[-1]:
        return
    if revision is not None:
        back_up(path, path.with_name(f"{path.name}.schema-{revision}.bak"))
    with engine.connect().execution_options(writes=True) as connection, connection.begin():
        migrate(connection, REVISIONS[-1])


def migrate(connection: Connection, revision: str) -> None:
    # Alembic is heavy, and most starts find the store up to date.
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", "stridewatch.storage:migrations")
    config.attributes["connection"] = connection
    command.upgrade(config, revision)


def back_up(path: Path, copy: Path) -> None:
    copy.touch(mode=0o600)
    with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(copy)) as target:
        source.backup(target)

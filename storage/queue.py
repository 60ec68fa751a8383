"""The fleet's job queue, which Procrastinate keeps in PostgreSQL."""

from importlib.util import find_spec

from sqlalchemy import text

from stridewatch.storage.database import Database
from stridewatch.storage.postgres import Postgres

SCHEMA_WAIT_S = 60


def can_hold_a_queue(database: Database) -> bool:
    return isinstance(database, Postgres) and find_spec("procrastinate") is not None


def prepare_queue(database: Database) -> str:
    """Creates the queue's tables where they are missing. Returns the address that its workers connect to."""
    import procrastinate  # it comes only with the extra "fleet"

    assert isinstance(database, Postgres)
    app = procrastinate.App(connector=procrastinate.SyncPsycopgConnector(conninfo=database.conninfo))
    with database.athlete_lock("the queue's schema", SCHEMA_WAIT_S), app.open():
        if not app.check_connection():
            app.schema_manager.apply_schema()
    return database.conninfo


def queued_jobs(database: Database) -> int:
    with database.reading() as connection:
        return int(connection.scalar(text("SELECT count(*) FROM procrastinate_jobs WHERE status = 'todo'")) or 0)

"""PostgreSQL, for a fleet."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from sqlalchemy import URL, Connection, create_engine, func, select
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from stridewatch.domain.errors import InputError, StoreError
from stridewatch.storage.database import Database
from stridewatch.storage.schema import REVISIONS, migrate, revision_of
from stridewatch.storage.sealing import Sealer

# So that the locks of a worker whose host has vanished are free within a minute, not hours.
KEEPALIVES = "-c tcp_keepalives_idle=20 -c tcp_keepalives_interval=10 -c tcp_keepalives_count=3"
LOCK_POLL_S = 0.05


class Postgres(Database):
    def __init__(self, url: URL, sealer: Sealer, upgrade: bool) -> None:
        self.sealer = sealer
        self._held = threading.local()  # the connection that holds this thread's lock
        self.name = f"{url.host or 'localhost'}/{url.database}"
        self.conninfo = url.set(drivername="postgresql").render_as_string(hide_password=False)
        try:
            self.engine = create_engine(
                url.set(drivername="postgresql+psycopg"),
                isolation_level="AUTOCOMMIT",  # a read is then one round trip
                hide_parameters=True,
                pool_pre_ping=True,
                max_overflow=-1,
                connect_args={"connect_timeout": 10, "options": f"{url.query.get('options', '')} {KEEPALIVES}"},
            )
        except ImportError:
            raise InputError("PostgreSQL needs the extra: install stridewatch[fleet].") from None
        try:
            self._bring_up_to_date(upgrade)
        except BaseException:
            self.close()
            raise

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        # Under a lock, everything goes through the lock's own connection, so a cycle that loses its lock cannot go on.
        held: Connection | None = getattr(self._held, "connection", None)
        try:
            if held is None:
                with self.engine.connect() as connection:
                    yield connection
            elif held.invalidated:
                raise StoreError(f"The connection to the store {self.name} was lost. The next cycle starts afresh.")
            else:
                yield held
        except SQLAlchemyError as error:
            # The message can quote the values being written.
            cause = type(error.orig if isinstance(error, DBAPIError) else error).__name__
            raise StoreError(
                f"The store {self.name} cannot be used ({cause}). Check the server and database_url."
            ) from None

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with self.reading() as connection:
            connection.exec_driver_sql("BEGIN")
            try:
                yield connection
            except BaseException:
                with suppress(SQLAlchemyError):
                    connection.exec_driver_sql("ROLLBACK")
                raise
            connection.exec_driver_sql("COMMIT")

    @contextmanager
    def athlete_lock(self, athlete_id: str, wait_s: float = 0) -> Iterator[bool]:
        key = int.from_bytes(sha256(athlete_id.encode()).digest()[:8], signed=True)
        with self.reading() as connection:
            was_free = _take_lock(connection, key, wait_s)
            self._held.connection = connection if was_free else None
            try:
                yield was_free
            finally:
                self._held.connection = None
                if was_free and not connection.invalidated:
                    connection.execute(select(func.pg_advisory_unlock(key)))

    def check(self) -> str:
        with self.reading() as connection:
            return f"PostgreSQL {connection.scalar(select(func.current_setting('server_version')))} at {self.name}."

    def back_up(self, copy: Path) -> None:
        raise InputError("Back PostgreSQL up with pg_dump, and keep the secret keys apart from the dump.")

    def scrub(self, backups_too: bool = False) -> None:
        """Autovacuum removes the traces by itself."""

    def _bring_up_to_date(self, upgrade: bool) -> None:
        with self.reading() as connection:
            if revision_of(connection, self.name) == REVISIONS[-1]:
                return
        with self.writing() as connection:
            # Several processes may start on an empty database.
            connection.execute(select(func.pg_advisory_xact_lock(0)))
            revision = revision_of(connection, self.name)
            if revision and revision != REVISIONS[-1] and not upgrade:
                raise InputError(
                    f"The store {self.name} is of an older version. Back it up, then run `stridewatch migrate`."
                )
            migrate(connection, REVISIONS[-1])


def _take_lock(connection: Connection, key: int, wait_s: float) -> bool:
    deadline = time.monotonic() + wait_s
    while not connection.scalar(select(func.pg_try_advisory_lock(key))):
        if time.monotonic() >= deadline:
            return False
        time.sleep(LOCK_POLL_S)
    return True

"""SQLite, which needs no set-up."""

import glob
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from sqlalchemy import Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import DBAPIError

from stridewatch.domain.errors import StoreError
from stridewatch.storage.database import Database
from stridewatch.storage.schema import back_up, bring_up_to_date
from stridewatch.storage.sealing import Sealer

BUSY_TIMEOUT_S = 30


class Sqlite(Database):
    def __init__(self, path: Path, sealer: Sealer) -> None:
        self.path, self.sealer = path, sealer
        self.engine = _engine(self.path)
        try:
            with self._explained():
                self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                # Several processes may start at once on an empty home.
                with self._file_lock("migrate"):
                    # Opening a live SQLite file by other means would drop this process's locks on it.
                    if not self.path.exists():
                        self.path.touch(mode=0o600)
                    bring_up_to_date(self.engine, self.path)
        except BaseException:
            self.close()
            raise

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._explained(), self.engine.connect() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with self._explained(), self.engine.connect().execution_options(writes=True) as connection, connection.begin():
            yield connection

    @contextmanager
    def athlete_lock(self, athlete_id: str, wait_s: float = 0) -> Iterator[bool]:
        lock = self._file_lock(sha256(athlete_id.encode()).hexdigest()[:16])
        try:
            lock.acquire(timeout=wait_s)
        except Timeout:
            yield False
            return
        try:
            yield True
        finally:
            lock.release()

    def scrub(self, backups_too: bool = False) -> None:
        """Deleted rows are overwritten in the file, but linger in the write-ahead log until it is emptied."""
        with self._explained(), closing(self.engine.raw_connection()) as connection:
            connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
        if backups_too:
            for backup in self.path.parent.glob(f"{glob.escape(self.path.name)}.schema-*.bak"):
                backup.unlink()

    def back_up(self, copy: Path) -> None:
        try:
            back_up(self.path, copy)
        except (OSError, sqlite3.Error) as error:
            copy.unlink(missing_ok=True)
            raise StoreError(f"{copy} cannot be written ({error}). Check its folder and the disk's room.") from None

    def check(self) -> str:
        with self.reading() as connection:
            if connection.exec_driver_sql("PRAGMA quick_check").scalar() != "ok":
                raise StoreError(f"The store {self.path} is damaged. Restore a backup, or move it aside.")
        return f"{self.path} is sound."

    def _file_lock(self, name: str) -> FileLock:
        return FileLock(self.path.with_name(f"{self.path.name}.{name}.lock"), mode=0o600)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, sqlite3.Error, OSError) as error:
            # SQLAlchemy's own message quotes the values being written, which can be tokens.
            cause = error.orig if isinstance(error, DBAPIError) else error
            raise StoreError(
                f"The store {self.path} cannot be used ({cause}). Check that its folder is writable and the disk "
                "has room. If the file is damaged, move it aside: the next sync starts a new one."
            ) from None


def _engine(path: Path) -> Engine:
    engine = create_engine(
        make_url("sqlite://").set(database=str(path)), connect_args={"timeout": BUSY_TIMEOUT_S}, hide_parameters=True
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: Any) -> None:
        # Left to itself the driver commits before DDL, so a failed migration would stay half done.
        connection.isolation_level = None
        for pragma in ("journal_mode=WAL", "foreign_keys=ON", "secure_delete=ON"):
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A reader that turns writer fails at once if another wrote meanwhile; one that starts as a writer waits.
        if connection.get_execution_options().get("writes"):
            connection.exec_driver_sql("BEGIN IMMEDIATE")

    return engine

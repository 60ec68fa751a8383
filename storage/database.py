"""What both kinds of database offer."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Self

from sqlalchemy import Connection, Engine, make_url
from sqlalchemy.exc import ArgumentError

from stridewatch.domain.errors import InputError
from stridewatch.storage.sealing import Sealer


class StoreError(InputError):
    """The store cannot be opened, read or written."""


class Database(ABC):
    engine: Engine
    sealer: Sealer

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.engine.dispose()

    @abstractmethod
    def reading(self) -> AbstractContextManager[Connection]: ...

    @abstractmethod
    def writing(self) -> AbstractContextManager[Connection]:
        """One transaction. None may stay open across a request to a provider."""

    @abstractmethod
    def athlete_lock(self, athlete_id: str, wait_s: float = 0) -> AbstractContextManager[bool]:
        """Whether it was free. It dies with its process."""

    @abstractmethod
    def check(self) -> str: ...

    @abstractmethod
    def back_up(self, copy: Path) -> None: ...

    @abstractmethod
    def scrub(self, backups_too: bool = False) -> None:
        """Removes what traces of deleted rows it can."""


def open_database(url: str, secret_keys: Sequence[str] = (), upgrade: bool = False) -> Database:
    """SQLite always upgrades itself. PostgreSQL, which many workers share, does so only with `upgrade`."""
    try:
        parsed = make_url(url.replace("postgres://", "postgresql://", 1))
    except (ArgumentError, ValueError):
        parsed = None
    if parsed and parsed.get_backend_name() == "postgresql":
        from stridewatch.storage.postgres import Postgres

        return Postgres(parsed, Sealer(secret_keys, required=True), upgrade)
    if parsed is None or parsed.get_backend_name() != "sqlite" or parsed.database in (None, "", ":memory:"):
        raise InputError(
            "The setting database_url must be like sqlite:////var/lib/stridewatch.db or postgresql://user@host/name."
        )
    from stridewatch.storage.sqlite import Sqlite

    return Sqlite(Path(parsed.database or "").expanduser().absolute(), Sealer(secret_keys, required=False))

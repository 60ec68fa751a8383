"""What both kinds of database offer."""

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Self

from sqlalchemy import Connection, Engine

from stridewatch.storage.sealing import Sealer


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
        """Opens one transaction. None may stay open across a request to a provider."""

    @abstractmethod
    def athlete_lock(self, athlete_id: str, wait_s: float = 0) -> AbstractContextManager[bool]:
        """Takes the lock, and yields whether it was free. It dies with its process."""

    @abstractmethod
    def check(self) -> str: ...

    @abstractmethod
    def back_up(self, copy: Path) -> None: ...

    @abstractmethod
    def scrub(self, backups_too: bool = False) -> None:
        """Removes what traces of deleted rows it can."""

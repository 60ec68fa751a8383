"""What lasts as long as the process: the settings, the database, the HTTP client and the clock."""

import time
from collections.abc import Callable
from copy import copy
from datetime import UTC, date, datetime
from enum import Enum, auto
from typing import TYPE_CHECKING, Self

from stridewatch.worker.config.settings import Settings

if TYPE_CHECKING:
    import httpx

    from stridewatch.storage.database import Database

Clock = Callable[[], datetime]


def wall_clock() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def clock_at(instant: datetime | None) -> Clock:
    """Gives a clock that stands still at that instant, or without one the real clock."""
    return (lambda: instant) if instant else wall_clock


def local_date(instant: datetime | None) -> date:
    """Gives the date of that instant, or today's on this machine, for work that knows no athlete's time zone."""
    return instant.date() if instant else date.today()


class Reader(Enum):
    """Who will see the results. It decides which view of the store the use cases get."""

    OWNER = auto()
    MODEL = auto()
    MEMBER = auto()  # of a squad, on their own pages


class Runtime:
    """A front end opens one and hands it to use cases. The stages below them never see it.

    SQLAlchemy and httpx are heavy, and what needs no account needs neither, so each is loaded on first use.
    """

    def __init__(
        self,
        settings: Settings,
        transport: "httpx.BaseTransport | None" = None,
        pause: Callable[[float], None] = time.sleep,
    ) -> None:
        self.settings = settings
        self.pause = pause
        self.before_request: Callable[[str], None] = lambda _provider: None  # a fleet waits for its turn here
        self.reader = Reader.OWNER
        self._transport = transport
        self._client: httpx.Client | None = None
        # A store that exists is opened at once, so that a fault in it shows before any work begins.
        self._database = self._open_database() if settings.has_a_store else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._client:
            self._client.close()
        if self._database:
            self._database.close()

    @property
    def database(self) -> "Database":
        """The first use creates the store, where there is none."""
        if self._database is None:
            self._database = self._open_database()
        return self._database

    @property
    def client(self) -> "httpx.Client":
        from stridewatch.providers.http import new_client

        if self._client is None:
            self._client = new_client(self._transport)
        return self._client

    def read_by(self, reader: Reader) -> "Runtime":
        """Gives this runtime as it serves reads whose results go to that reader. It is closed with this one."""
        view = copy(self)
        view._database, view._client, view.reader = self.database, self.client, reader
        return view

    def _open_database(self) -> "Database":
        from stridewatch.storage.opening import open_database

        return open_database(self.settings.store_url, self.settings.sealing_keys)

"""Opening the database that an address names."""

from collections.abc import Sequence
from pathlib import Path

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from stridewatch.domain.errors import InputError
from stridewatch.storage.database import Database
from stridewatch.storage.postgres import Postgres
from stridewatch.storage.sealing import Sealer
from stridewatch.storage.sqlite import Sqlite

_WRONG_ADDRESS = (
    "The setting database_url must be like sqlite:////var/lib/stridewatch.db or postgresql://user@host/name."
)


def open_database(url: str, secret_keys: Sequence[str] = (), upgrade: bool = False) -> Database:
    """SQLite always upgrades itself. PostgreSQL, which many workers share, does so only with `upgrade`."""
    try:
        address = make_url(url.replace("postgres://", "postgresql://", 1))
    except (ArgumentError, ValueError):
        raise InputError(_WRONG_ADDRESS) from None
    if address.get_backend_name() == "postgresql":
        return Postgres(address, Sealer(secret_keys, required=True), upgrade)
    if address.get_backend_name() != "sqlite" or not address.database or address.database == ":memory:":
        raise InputError(_WRONG_ADDRESS)
    return Sqlite(Path(address.database).expanduser().absolute(), Sealer(secret_keys, required=False))

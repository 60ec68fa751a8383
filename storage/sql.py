"""What every table needs: a domain value as JSON, a query for such values, and an upsert."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import Any, TypeVar

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, Executable, Select, Table, bindparam, select

T = TypeVar("T")


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def encode(value: object) -> str:
    kind: type = type(value)
    return _adapter(kind).dump_json(value).decode()


def decode(kind: type[T], body: str) -> T:
    any_kind: type = kind
    value: T = _adapter(any_kind).validate_json(body)
    return value


def bodies(table: Table, *conditions: ColumnElement[bool]) -> Select[Any]:
    """Builds a query for one athlete's values. Building one costs more than running it, so each is built once."""
    return select(table.c.body).where(table.c.athlete_id == bindparam("athlete_id"), *conditions)


def upsert(connection: Connection, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
    if not rows:
        return
    connection.execute(_upsert(connection.dialect.name, table, tuple(rows[0])), rows)


@cache
def _upsert(dialect: str, table: Table, names: tuple[str, ...]) -> Executable:
    statement = import_module(f"sqlalchemy.dialects.{dialect}").insert(table)
    changed = {name: statement.excluded[name] for name in names if not table.c[name].primary_key}
    upsert: Executable = statement.on_conflict_do_update(index_elements=table.primary_key, set_=changed)
    return upsert

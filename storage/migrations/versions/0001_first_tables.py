"""The first tables."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "athlete",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("login", sa.String, unique=True),
        _required("profile_read_on", sa.Date),
        sa.Column("cycle_requested", sa.Boolean, nullable=False, index=True),
        sa.Column("strava_owner", sa.String, index=True),
        _required("body"),
    )
    _owned_table(
        "recording",
        _key("id"),
        _required("provider"),
        _required("day", sa.Date),
        _required("is_notable", sa.Boolean),
        sa.Column("cached_on", sa.Date),
        _required("body"),
    )
    _owned_table("wellness", _key("day", sa.Date), _required("body"))
    _owned_table("event", _key("id"), _required("day", sa.Date), _required("last_day", sa.Date), _required("body"))
    _owned_table("note", _key("key"), _required("day", sa.Date), _required("body"))
    _owned_table("journal", _key("number", sa.Integer), _required("unfinished", sa.Boolean), _required("body"))
    _owned_table("override", _key("one"), _key("other"), _required("same_session", sa.Boolean))
    _owned_table("state", _key("name"), _required("body"))
    _owned_table("proposal", _key("id"), _required("day", sa.Date), _required("is_open", sa.Boolean), _required("body"))
    _owned_table(
        "memo",
        _key("id"),
        _required("number", sa.Integer),
        _required("day", sa.Date),
        _required("is_lasting", sa.Boolean),
        _required("body"),
    )
    _owned_table(
        "member",
        _required("name"),
        sa.Column("key_hash", sa.String, nullable=False, index=True),
        sa.Column("due_at", sa.Float, nullable=False, index=True),
        _required("failures", sa.Integer),
        sa.Column("trouble", sa.String),
        _required("body"),
    )
    op.create_table("mark", _key("name"), _required("at", sa.Float))
    op.create_index("recording_by_day", "recording", ["athlete_id", "day"])
    op.create_index("recording_by_cache_age", "recording", ["athlete_id", "cached_on"])
    op.create_index("event_by_last_day", "event", ["athlete_id", "last_day"])
    op.create_index("journal_unfinished", "journal", ["athlete_id", "unfinished"])


def _owned_table(name: str, *columns: sa.Column[Any]) -> None:
    owner = sa.Column("athlete_id", sa.String, sa.ForeignKey("athlete.id", ondelete="CASCADE"), primary_key=True)
    op.create_table(name, owner, *columns)


def _key(name: str, kind: Any = sa.String) -> sa.Column[Any]:
    return sa.Column(name, kind, primary_key=True, autoincrement=False)


def _required(name: str, kind: Any = sa.String) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False)

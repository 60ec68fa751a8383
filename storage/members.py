"""The athletes who were added to this install, and when each is due."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from hashlib import sha256
from typing import TypeVar

from sqlalchemy import ColumnElement, Table, func, select, true, update

from stridewatch.domain.checkpoint import Checkpoint
from stridewatch.domain.memory.memo import Memo
from stridewatch.domain.squad.member import Member
from stridewatch.domain.squad.roster import RACES_WITHIN, WROTE_WITHIN, MemberState
from stridewatch.domain.training.event import Event
from stridewatch.storage.database import Database
from stridewatch.storage.sql import decode, encode, upsert
from stridewatch.storage.tables import ATHLETE, EVENT, MEMBER, MEMO, STATE

T = TypeVar("T")

_THE_APP = "app"  # in place of a key's hash, for all who share the app's pool


@dataclass(frozen=True, slots=True)
class Members:
    database: Database

    def ids(self) -> list[str]:
        with self.database.reading() as connection:
            return list(connection.scalars(select(MEMBER.c.athlete_id).order_by(MEMBER.c.athlete_id)))

    def names(self) -> dict[str, str]:
        """They go by id, in the order of the names."""
        query = select(MEMBER.c.athlete_id, MEMBER.c.name).order_by(MEMBER.c.name, MEMBER.c.athlete_id)
        with self.database.reading() as connection:
            return {row.athlete_id: row.name for row in connection.execute(query)}

    def exist(self) -> bool:
        with self.database.reading() as connection:
            return connection.scalar(select(MEMBER.c.athlete_id).limit(1)) is not None

    def by_id(self, athlete_id: str) -> Member | None:
        with self.database.reading() as connection:
            body = connection.scalar(select(MEMBER.c.body).where(MEMBER.c.athlete_id == athlete_id))
        return decode(Member, self.database.sealer.opened(body)) if body else None

    def save(self, member: Member) -> None:
        """Saves a member, whose next cycle is then due at once."""
        row = {
            "athlete_id": member.id,
            "name": member.name,
            "key_hash": _THE_APP if member.access_token else sha256(member.api_key.encode()).hexdigest(),
            "due_at": 0,
            "failures": 0,
            "trouble": None,
            "body": self.database.sealer.sealed(encode(member)),
        }
        with self.database.writing() as connection:
            upsert(connection, MEMBER, [row])

    def claim(self, now_s: float, lease_s: float, most: int, only_requested: bool = False) -> list[str]:
        """Takes those who are due, or those for whom a cycle was requested. Each is due again when the lease ends."""
        requested = select(ATHLETE.c.id).where(ATHLETE.c.cycle_requested == true())
        wanted = MEMBER.c.athlete_id.in_(requested) if only_requested else MEMBER.c.due_at <= now_s
        query = select(MEMBER.c.athlete_id).where(wanted).order_by(MEMBER.c.due_at).limit(most)
        with self.database.writing() as connection:
            if ids := list(connection.scalars(query.with_for_update(skip_locked=True))):
                connection.execute(update(MEMBER).where(MEMBER.c.athlete_id.in_(ids)).values(due_at=now_s + lease_s))
                connection.execute(update(ATHLETE).where(ATHLETE.c.id.in_(ids)).values(cycle_requested=False))
        return ids

    def count_signed_in(self) -> int:
        with self.database.reading() as connection:
            return connection.scalar(select(func.count()).where(MEMBER.c.key_hash == _THE_APP)) or 0

    def put_off_those_signed_in(self, until_s: float) -> None:
        is_too_soon = (MEMBER.c.key_hash == _THE_APP) & (MEMBER.c.due_at < until_s)
        with self.database.writing() as connection:
            connection.execute(update(MEMBER).where(is_too_soon).values(due_at=until_s))

    def make_all_due(self) -> None:
        with self.database.writing() as connection:
            connection.execute(update(MEMBER).values(due_at=0))

    def failures_and_sharers(self, athlete_id: str) -> tuple[int, int]:
        """Counts a member's failed cycles in a row, and the members who use the same key."""
        other = MEMBER.alias()
        sharers = select(func.count()).select_from(other).where(other.c.key_hash == MEMBER.c.key_hash).scalar_subquery()
        with self.database.reading() as connection:
            row = connection.execute(
                select(MEMBER.c.failures, sharers).where(MEMBER.c.athlete_id == athlete_id)
            ).first()
        return (row[0], row[1]) if row else (0, 1)

    def book(self, athlete_id: str, due_at: float) -> None:
        with self.database.writing() as connection:
            connection.execute(update(MEMBER).where(MEMBER.c.athlete_id == athlete_id).values(due_at=due_at))

    def served(self, athlete_id: str, due_at: float, failures: int, trouble: str | None) -> None:
        with self.database.writing() as connection:
            row = update(MEMBER).where(MEMBER.c.athlete_id == athlete_id)
            connection.execute(row.values(due_at=due_at, failures=failures, trouble=trouble))

    def states(self, today: date) -> list[MemberState]:
        is_their_checkpoint = (STATE.c.athlete_id == MEMBER.c.athlete_id) & (STATE.c.name == "checkpoint")
        query = select(MEMBER.c.athlete_id, MEMBER.c.name, STATE.c.body, MEMBER.c.trouble)
        memos = self._by_athlete(Memo, MEMO, MEMO.c.day >= today - WROTE_WITHIN)
        may_be_a_race = EVENT.c.day.between(today, today + RACES_WITHIN) & EVENT.c.body.contains("RACE_")
        events = self._by_athlete(Event, EVENT, may_be_a_race)
        with self.database.reading() as connection:
            rows = connection.execute(query.select_from(MEMBER.outerjoin(STATE, is_their_checkpoint))).all()
        return [
            MemberState(one, name, decode(Checkpoint, body) if body else None, trouble, memos[one], events[one])
            for one, name, body, trouble in rows
        ]

    def _by_athlete(self, kind: type[T], table: Table, condition: ColumnElement[bool]) -> dict[str, list[T]]:
        """One query serves the whole squad."""
        found: dict[str, list[T]] = defaultdict(list)
        with self.database.reading() as connection:
            for athlete_id, body in connection.execute(select(table.c.athlete_id, table.c.body).where(condition)):
                found[athlete_id].append(decode(kind, body))
        return found

"""The athlete's memory."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date

from sqlalchemy import bindparam, delete, func, select, true, update

from stridewatch.domain.memory.memo import Memo, Memory
from stridewatch.storage.database import Database
from stridewatch.storage.sql import bodies, decode, encode, upsert
from stridewatch.storage.tables import MEMO

_MEMORY = bodies(MEMO, (MEMO.c.day >= bindparam("since")) | (MEMO.c.is_lasting == true())).order_by(MEMO.c.number)
_BEYOND = bodies(MEMO, MEMO.c.day > bindparam("day")).limit(1)


@dataclass(frozen=True, slots=True)
class Memos:
    database: Database
    athlete_id: str

    def memory(self, since: date = date.min) -> Memory:
        """Reads the entries from that day on, and the lasting ones from before it."""
        with self.database.reading() as connection:
            found = connection.scalars(_MEMORY, {"athlete_id": self.athlete_id, "since": since})
            return Memory([decode(Memo, body) for body in found])

    def add(self, memos: Sequence[Memo]) -> None:
        if not memos:
            return
        with self.database.writing() as connection:
            latest = connection.scalar(select(func.max(MEMO.c.number)).where(MEMO.c.athlete_id == self.athlete_id)) or 0
            rows = [
                {"id": memo.id, "number": number, "day": memo.day, "is_lasting": memo.is_lasting, "body": encode(memo)}
                for number, memo in enumerate(memos, latest + 1)
            ]
            upsert(connection, MEMO, [{"athlete_id": self.athlete_id, **row} for row in rows])

    def reach_beyond(self, day: date) -> bool:
        with self.database.reading() as connection:
            return connection.scalar(_BEYOND, {"athlete_id": self.athlete_id, "day": day}) is not None

    def remove(self, memos: Collection[Memo]) -> None:
        """Unlike one that is forgotten, such a memo can be remembered again."""
        with self.database.writing() as connection:
            for memo in memos:
                connection.execute(delete(MEMO).where(MEMO.c.athlete_id == self.athlete_id, MEMO.c.id == memo.id))

    def forget(self, memos: Collection[Memo]) -> None:
        with self.database.writing() as connection:
            for memo in memos:
                row = update(MEMO).where(MEMO.c.athlete_id == self.athlete_id, MEMO.c.id == memo.id)
                connection.execute(row.values(body=encode(memo.emptied())))

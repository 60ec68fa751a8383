"""The athlete's memory."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date

from sqlalchemy import func, select, true, update

from stridewatch.domain.memory.memo import Memo, Memory
from stridewatch.storage.database import Database
from stridewatch.storage.sql import decode, encode, table_of, upsert
from stridewatch.storage.tables import MemoRow

MEMO = table_of(MemoRow)


@dataclass(frozen=True, slots=True)
class Memos:
    database: Database
    athlete_id: str

    def memory(self, since: date = date.min) -> Memory:
        """With the lasting entries from before that day too."""
        wanted = (MEMO.c.day >= since) | (MEMO.c.is_lasting == true())
        query = select(MEMO.c.body).where(MEMO.c.athlete_id == self.athlete_id, wanted).order_by(MEMO.c.number)
        with self.database.reading() as connection:
            return Memory([decode(Memo, body) for body in connection.scalars(query)])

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

    def forget(self, memos: Collection[Memo]) -> None:
        with self.database.writing() as connection:
            for memo in memos:
                row = update(MEMO).where(MEMO.c.athlete_id == self.athlete_id, MEMO.c.id == memo.id)
                connection.execute(row.values(body=encode(memo.emptied())))

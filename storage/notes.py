"""The ledger of our notes, and the journal of every write."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from sqlalchemy import Connection, bindparam, func, select, true

from stridewatch.domain.notes.changeset import Write
from stridewatch.domain.notes.ledger import Entry
from stridewatch.storage.database import Database
from stridewatch.storage.sql import bodies, decode, encode, upsert
from stridewatch.storage.tables import JOURNAL, NOTE

_CAN_LAST = NOTE.c.key.startswith("health:") | NOTE.c.key.startswith("programme:")
_LEDGER = bodies(NOTE, (NOTE.c.day >= bindparam("since")) | _CAN_LAST).order_by(NOTE.c.day, NOTE.c.key)


@dataclass(frozen=True, slots=True)
class Notes:
    database: Database
    athlete_id: str

    def ledger(self, since: date = date.min) -> list[Entry]:
        """Reads the entries from that day on, and those of any age whose subject can last."""
        with self.database.reading() as connection:
            found = connection.scalars(_LEDGER, {"athlete_id": self.athlete_id, "since": since})
            return [decode(Entry, body) for body in found]

    def save_entries(self, entries: Sequence[Entry]) -> None:
        if entries:
            with self.database.writing() as connection:
                self._save_entries(connection, entries)

    def journal(self, only_unfinished: bool = False) -> dict[int, Write]:
        query = select(JOURNAL.c.number, JOURNAL.c.body).where(JOURNAL.c.athlete_id == self.athlete_id)
        if only_unfinished:
            query = query.where(JOURNAL.c.unfinished == true())
        with self.database.reading() as connection:
            return {
                number: decode(Write, body) for number, body in connection.execute(query.order_by(JOURNAL.c.number))
            }

    def record(self, write: Write, number: int | None = None, entry: Entry | None = None) -> int:
        """Commits a write's progress together with its note's entry. Returns its number in the journal."""
        with self.database.writing() as connection:
            if number is None:
                latest = select(func.max(JOURNAL.c.number)).where(JOURNAL.c.athlete_id == self.athlete_id)
                number = (connection.scalar(latest) or 0) + 1
            row = {"athlete_id": self.athlete_id, "number": number, "unfinished": write.is_unfinished}
            upsert(connection, JOURNAL, [{**row, "body": encode(write)}])
            self._save_entries(connection, [entry] if entry else [])
        return number

    def _save_entries(self, connection: Connection, entries: Sequence[Entry]) -> None:
        rows = [{"athlete_id": self.athlete_id, "key": e.key, "day": e.day, "body": encode(e)} for e in entries]
        upsert(connection, NOTE, rows)

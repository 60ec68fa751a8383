"""What the processes of one install share, and no athlete owns: moments to remember, a request budget, the queue."""

from dataclasses import dataclass

from sqlalchemy import case, func, select, text, update

from stridewatch.storage.database import Database
from stridewatch.storage.sql import table_of, upsert
from stridewatch.storage.tables import MarkRow

MARK = table_of(MarkRow)


@dataclass(frozen=True, slots=True)
class Marks:
    database: Database

    def at(self, name: str) -> float | None:
        with self.database.reading() as connection:
            at: float | None = connection.scalar(select(MARK.c.at).where(MARK.c.name == name))
        return at

    def set(self, name: str, at: float) -> None:
        with self.database.writing() as connection:
            upsert(connection, MARK, [{"name": name, "at": at}])

    def take_turn(self, provider: str, spacing_s: float) -> float:
        """How long to wait for the next free moment of a budget that all workers share. By PostgreSQL's clock."""
        now, name = func.date_part("epoch", func.clock_timestamp()), f"budget:{provider}"
        turn = (
            update(MARK)
            .where(MARK.c.name == name)
            .values(at=case((MARK.c.at + spacing_s > now, MARK.c.at + spacing_s), else_=now))
        )
        with self.database.reading() as connection:
            if (wait_s := connection.scalar(turn.returning(MARK.c.at - now))) is not None:
                return max(0.0, float(wait_s))
            connection.execute(text("INSERT INTO mark VALUES (:name, 0) ON CONFLICT DO NOTHING"), {"name": name})
        return self.take_turn(provider, spacing_s)

    def queued_jobs(self) -> int:
        with self.database.reading() as connection:
            return int(connection.scalar(text("SELECT count(*) FROM procrastinate_jobs WHERE status = 'todo'")) or 0)

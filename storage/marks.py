"""What the processes of one install share, and no athlete owns: moments to remember, and a request budget."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import case, delete, func, select, text, update

from stridewatch.storage.database import Database
from stridewatch.storage.sql import upsert
from stridewatch.storage.tables import MARK

PUSHED = "pushed:"  # and a hash of the address and of the news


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

    def starting_with(self, prefix: str) -> dict[str, float]:
        """Gives them by the rest of their names, the earliest first."""
        query = select(MARK.c.name, MARK.c.at).where(MARK.c.name.startswith(prefix, autoescape=True))
        with self.database.reading() as connection:
            rows = connection.execute(query.order_by(MARK.c.at, MARK.c.name))
            return {name.removeprefix(prefix): at for name, at in rows if name.startswith(prefix)}

    def forget(self, names: Collection[str]) -> None:
        if names:
            with self.database.writing() as connection:
                connection.execute(delete(MARK).where(MARK.c.name.in_(names)))

    def forget_all(self, prefix: str) -> None:
        self.forget([prefix + rest for rest in self.starting_with(prefix)])

    def take_turn(self, provider: str, spacing_s: float) -> float:
        """Books the next free moment of a budget that all workers share, and returns the wait until then.

        It goes by PostgreSQL's clock, since the workers' own clocks may differ.
        """
        name = f"budget:{provider}"
        now = func.date_part("epoch", func.clock_timestamp())
        next_free = case((MARK.c.at + spacing_s > now, MARK.c.at + spacing_s), else_=now)
        booking = update(MARK).where(MARK.c.name == name).values(at=next_free).returning(MARK.c.at - now)
        with self.database.reading() as connection:
            wait_s = connection.scalar(booking)
            if wait_s is not None:
                return max(0.0, float(wait_s))
            connection.execute(text("INSERT INTO mark VALUES (:name, 0) ON CONFLICT DO NOTHING"), {"name": name})
        return self.take_turn(provider, spacing_s)

"""What was pulled from the providers: recordings, wellness and the calendar."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date

from sqlalchemy import ColumnElement, Connection, Table, bindparam, delete, select, true, update

from stridewatch.domain.days import Days
from stridewatch.domain.event import Event
from stridewatch.domain.recording import STRAVA, Recording, Unread
from stridewatch.domain.wellness import Wellness
from stridewatch.storage.database import Database
from stridewatch.storage.sql import decode, encode, table_of, upsert
from stridewatch.storage.tables import EventRow, RecordingRow, WellnessRow

RECORDING, WELLNESS, EVENT = table_of(RecordingRow), table_of(WellnessRow), table_of(EventRow)
_IDS_A_QUERY = 500


@dataclass(frozen=True, slots=True)
class Pulled:
    database: Database
    athlete_id: str

    def recordings(self, days: Days, provider: str | None = None) -> list[Recording]:
        conditions: list[ColumnElement[bool]] = [RECORDING.c.day.between(days.first, days.last)]
        if provider:
            conditions.append(RECORDING.c.provider == provider)
        return [decode(Recording, body) for body in self._bodies(RECORDING, *conditions)]

    def efforts(self, days: Days, since: date) -> list[Recording]:
        """All from `since` on, and before that only the races and long outings, which spares a cycle most of a year."""
        wanted = RECORDING.c.day.between(days.first, days.last) & (
            (RECORDING.c.day >= since) | (RECORDING.c.is_notable == true())
        )
        return [decode(Recording, body) for body in self._bodies(RECORDING, wanted)]

    def recordings_by_ref(self, refs: Sequence[str]) -> list[Recording]:
        batches = (refs[start : start + _IDS_A_QUERY] for start in range(0, len(refs), _IDS_A_QUERY))
        bodies = (body for batch in batches for body in self._bodies(RECORDING, RECORDING.c.id.in_(batch)))
        return [decode(Recording, body) for body in bodies]

    def cached_until(self, day: date) -> list[Recording]:
        """The cached recordings that were last fetched on or before that day."""
        return [decode(Recording, body) for body in self._bodies(RECORDING, RECORDING.c.cached_on <= day)]

    def change_recordings(self, changed: Sequence[Recording], gone: Collection[str], today: date) -> None:
        if not changed and not gone:
            return
        rows = [
            {
                "athlete_id": self.athlete_id,
                "id": recording.ref,
                "provider": recording.provider,
                "day": recording.day,
                "is_notable": recording.is_notable,
                "cached_on": today if recording.provider == STRAVA and recording.unread is not Unread.EXPIRED else None,
                "body": encode(recording),
            }
            for recording in changed
        ]
        with self.database.writing() as connection:
            self._delete(connection, RECORDING, gone)
            upsert(connection, RECORDING, rows)

    def renew_cache(self, days: Days, today: date) -> None:
        stale = (RECORDING.c.day.between(days.first, days.last), RECORDING.c.cached_on != today)
        with self.database.writing() as connection:
            connection.execute(update(RECORDING).where(self._ours(RECORDING), *stale).values(cached_on=today))

    def wellness(self, days: Days) -> list[Wellness]:
        bodies = self._bodies(WELLNESS, WELLNESS.c.day.between(days.first, days.last))
        return [decode(Wellness, body) for body in bodies]

    def change_wellness(self, changed: Sequence[Wellness]) -> None:
        if changed:
            rows = [{"athlete_id": self.athlete_id, "day": row.day, "body": encode(row)} for row in changed]
            with self.database.writing() as connection:
                upsert(connection, WELLNESS, rows)

    def events(self, days: Days) -> list[Event]:
        """Those that touch those days, however long ago they began."""
        bodies = self._bodies(EVENT, EVENT.c.last_day >= days.first, EVENT.c.day <= days.last)
        return [decode(Event, body) for body in bodies]

    def change_events(self, changed: Sequence[Event], gone: Collection[str]) -> None:
        if not changed and not gone:
            return
        rows = [
            {"athlete_id": self.athlete_id, "id": e.id, "day": e.day, "last_day": e.last_day, "body": encode(e)}
            for e in changed
        ]
        with self.database.writing() as connection:
            self._delete(connection, EVENT, gone)
            upsert(connection, EVENT, rows)

    def _ours(self, table: Table) -> ColumnElement[bool]:
        return table.c.athlete_id == self.athlete_id

    def _bodies(self, table: Table, *conditions: ColumnElement[bool]) -> Sequence[str]:
        with self.database.reading() as connection:
            return connection.scalars(select(table.c.body).where(self._ours(table), *conditions)).all()

    def _delete(self, connection: Connection, table: Table, ids: Collection[str]) -> None:
        if ids:
            statement = delete(table).where(self._ours(table), table.c.id == bindparam("gone"))
            connection.execute(statement, [{"gone": one} for one in ids])

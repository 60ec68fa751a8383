"""What was pulled from the providers: recordings, wellness and the calendar."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Connection, Date, Select, Table, bindparam, delete, update

from stridewatch.domain.core.days import Days
from stridewatch.domain.training.event import Event
from stridewatch.domain.training.recording import STRAVA, Recording, Unread
from stridewatch.domain.training.wellness import Wellness
from stridewatch.storage.database import Database
from stridewatch.storage.sql import bodies, decode, encode, upsert
from stridewatch.storage.tables import EVENT, RECORDING, STATE, WELLNESS

# These name the states that are worked out from the recordings.
PORTRAIT = "portrait"
PORTRAIT_FOR_A_MODEL = "portrait for a model"
PACES = "paces"

_IDS_A_QUERY = 500
_FIRST, _LAST = bindparam("first", type_=Date), bindparam("last", type_=Date)
_RECORDINGS = bodies(RECORDING, RECORDING.c.day.between(_FIRST, _LAST))
_BY_REF = bodies(RECORDING, RECORDING.c.id.in_(bindparam("refs", expanding=True)))
_CACHED = bodies(RECORDING, RECORDING.c.cached_on <= _LAST)
_WELLNESS = bodies(WELLNESS, WELLNESS.c.day.between(_FIRST, _LAST))
_EVENTS = bodies(EVENT, EVENT.c.last_day >= _FIRST, EVENT.c.day <= _LAST)

T = TypeVar("T")


@lru_cache(maxsize=600)  # a cycle reads each row twice, and most are as the last cycle left them
def _decoded(kind: type, body: str) -> Any:
    return decode(kind, body)


def forget_portrait(connection: Connection, athlete_id: str) -> None:
    is_a_portrait = STATE.c.name.in_((PORTRAIT, PORTRAIT_FOR_A_MODEL))
    connection.execute(delete(STATE).where(STATE.c.athlete_id == athlete_id, is_a_portrait))


@dataclass(frozen=True, slots=True)
class Pulled:
    database: Database
    athlete_id: str

    def recordings(self, days: Days, provider: str | None = None) -> list[Recording]:
        found = self._read(Recording, _RECORDINGS, first=days.first, last=days.last)
        return [recording for recording in found if provider in (None, recording.provider)]

    def recordings_by_ref(self, refs: Sequence[str]) -> list[Recording]:
        batches = (refs[start : start + _IDS_A_QUERY] for start in range(0, len(refs), _IDS_A_QUERY))
        return [recording for batch in batches for recording in self._read(Recording, _BY_REF, refs=batch)]

    def cached_until(self, day: date) -> list[Recording]:
        """Reads the cached recordings that were last fetched on or before that day."""
        return self._read(Recording, _CACHED, last=day)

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
            forget_portrait(connection, self.athlete_id)

    def renew_cache(self, days: Days, today: date) -> None:
        stale = (RECORDING.c.day.between(days.first, days.last), RECORDING.c.cached_on != today)
        with self.database.writing() as connection:
            connection.execute(update(RECORDING).where(self._ours(RECORDING), *stale).values(cached_on=today))

    def wellness(self, days: Days) -> list[Wellness]:
        return self._read(Wellness, _WELLNESS, first=days.first, last=days.last)

    def change_wellness(self, changed: Sequence[Wellness]) -> None:
        if changed:
            rows = [{"athlete_id": self.athlete_id, "day": row.day, "body": encode(row)} for row in changed]
            with self.database.writing() as connection:
                upsert(connection, WELLNESS, rows)

    def events(self, days: Days) -> list[Event]:
        """Reads the events that touch those days, however long ago they began."""
        return self._read(Event, _EVENTS, first=days.first, last=days.last)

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

    def _read(self, kind: type[T], query: Select[Any], **values: object) -> list[T]:
        any_kind: type = kind
        with self.database.reading() as connection:
            found = connection.scalars(query, {"athlete_id": self.athlete_id, **values}).all()
        return [_decoded(any_kind, body) for body in found]

    def _delete(self, connection: Connection, table: Table, ids: Collection[str]) -> None:
        if ids:
            statement = delete(table).where(self._ours(table), table.c.id == bindparam("gone"))
            connection.execute(statement, [{"gone": one} for one in ids])

"""The athletes in a store."""

from dataclasses import dataclass
from datetime import date

from sqlalchemy import ColumnElement, bindparam, delete, select, true, update

from stridewatch.domain.training.athlete import Profile
from stridewatch.storage.database import Database
from stridewatch.storage.sql import decode, encode, table_of, upsert
from stridewatch.storage.tables import AthleteRow

ATHLETE = table_of(AthleteRow)
_IS_REQUESTED = select(ATHLETE.c.cycle_requested).where(ATHLETE.c.id == bindparam("id"))


@dataclass(frozen=True, slots=True)
class Account:
    profile: Profile
    profile_read_on: date


@dataclass(frozen=True, slots=True)
class Athletes:
    database: Database

    def by_login(self, login: str) -> Account | None:
        return self._first(ATHLETE.c.login == login)

    def by_id(self, athlete_id: str) -> Account | None:
        return self._first(ATHLETE.c.id == athlete_id)

    def latest(self) -> Account | None:
        return self._first(true())

    def save(self, account: Account, login: str | None) -> None:
        profile = account.profile
        row = {"id": profile.id, "login": login, "profile_read_on": account.profile_read_on, "body": encode(profile)}
        with self.database.writing() as connection:
            if login:
                connection.execute(update(ATHLETE).where(ATHLETE.c.login == login).values(login=None))
            requested = connection.scalar(select(ATHLETE.c.cycle_requested).where(ATHLETE.c.id == profile.id))
            upsert(connection, ATHLETE, [{**row, "cycle_requested": bool(requested)}])

    def erase(self, athlete_id: str) -> None:
        """With every row that belongs to them."""
        with self.database.writing() as connection:
            connection.execute(delete(ATHLETE).where(ATHLETE.c.id == athlete_id))
        self.database.scrub()

    def cycle_is_requested(self, athlete_id: str) -> bool:
        with self.database.reading() as connection:
            return bool(connection.scalar(_IS_REQUESTED, {"id": athlete_id}))

    def any_cycle_is_requested(self) -> bool:
        return self._first(ATHLETE.c.cycle_requested == true()) is not None

    def on_strava_as(self, owner: str) -> set[str]:
        with self.database.reading() as connection:
            return set(connection.scalars(select(ATHLETE.c.id).where(ATHLETE.c.strava_owner.in_([owner, ""]))))

    def set_strava_owner(self, athlete_id: str, owner: str | None) -> None:
        """An unknown owner never replaces a known one."""
        is_news = ATHLETE.c.strava_owner.is_(None) if owner == "" else ATHLETE.c.strava_owner.is_distinct_from(owner)
        if self._first((ATHLETE.c.id == athlete_id) & is_news):
            with self.database.writing() as connection:
                connection.execute(update(ATHLETE).where(ATHLETE.c.id == athlete_id).values(strava_owner=owner))

    def set_cycle_requested(self, athlete_id: str, requested: bool) -> None:
        with self.database.writing() as connection:
            connection.execute(update(ATHLETE).where(ATHLETE.c.id == athlete_id).values(cycle_requested=requested))

    def _first(self, condition: ColumnElement[bool]) -> Account | None:
        query = select(ATHLETE.c.body, ATHLETE.c.profile_read_on).where(condition)
        with self.database.reading() as connection:
            row = connection.execute(query.order_by(ATHLETE.c.profile_read_on.desc()).limit(1)).first()
        return Account(decode(Profile, row.body), row.profile_read_on) if row else None

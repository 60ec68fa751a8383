"""The athletes in a store."""

from dataclasses import dataclass
from datetime import date

from sqlalchemy import ColumnElement, Connection, bindparam, delete, select, true, update

from stridewatch.domain.training.athlete import Profile
from stridewatch.domain.training.evidence import Feed
from stridewatch.storage.database import Database
from stridewatch.storage.sql import decode, encode, upsert
from stridewatch.storage.tables import ATHLETE, JOURNAL, MEMBER, MEMO, OVERRIDE, RECORDING, STATE, WELLNESS

_IS_REQUESTED = select(ATHLETE.c.cycle_requested).where(ATHLETE.c.id == bindparam("id"))
_STRAVA_OWNER = select(ATHLETE.c.strava_owner).where(ATHLETE.c.id == bindparam("id"))
# Events, the ledger of notes, proposals and these states describe the calendar that is being left.
_TAKEN_OVER = (RECORDING, WELLNESS, OVERRIDE, MEMO, JOURNAL, STATE)
_STATES_OF_ONE_CALENDAR = ("checkpoint", *(f"source:{feed}" for feed in Feed if not feed.is_optional))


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
        """Gives the athlete whose profile was read last."""
        return self._first(true())

    def owners(self) -> list[str]:
        """Lists the athletes who are in no squad: those whose own key, or own files, this install has used."""
        query = select(ATHLETE.c.id).where(ATHLETE.c.id.not_in(select(MEMBER.c.athlete_id)))
        with self.database.reading() as connection:
            return list(connection.scalars(query))

    def save(self, account: Account, login: str | None) -> None:
        with self.database.writing() as connection:
            _save(connection, account, login)

    def take_over(self, earlier_id: str, account: Account) -> None:
        """Saves a new account, and moves another athlete's data into it. That athlete is gone afterwards.

        It is one transaction, so the data can neither be split nor be taken over twice.
        """
        new_id = account.profile.id
        with self.database.writing() as connection:
            _save(connection, account, login=None)
            is_left_behind = (STATE.c.athlete_id == earlier_id) & STATE.c.name.in_(_STATES_OF_ONE_CALENDAR)
            connection.execute(delete(STATE).where(is_left_behind))
            for table in _TAKEN_OVER:
                connection.execute(update(table).where(table.c.athlete_id == earlier_id).values(athlete_id=new_id))
            if strava_owner := connection.execute(_STRAVA_OWNER, {"id": earlier_id}).first():
                connection.execute(update(ATHLETE).where(ATHLETE.c.id == new_id).values(strava_owner=strava_owner[0]))
            connection.execute(delete(ATHLETE).where(ATHLETE.c.id == earlier_id))

    def erase(self, athlete_id: str) -> None:
        """Removes an athlete, with every row that belongs to them."""
        with self.database.writing() as connection:
            connection.execute(delete(ATHLETE).where(ATHLETE.c.id == athlete_id))
        self.database.scrub()

    def cycle_is_requested(self, athlete_id: str) -> bool:
        with self.database.reading() as connection:
            return bool(connection.scalar(_IS_REQUESTED, {"id": athlete_id}))

    def any_cycle_is_requested(self) -> bool:
        return self._first(ATHLETE.c.cycle_requested == true()) is not None

    def on_strava_as(self, owner: str) -> set[str]:
        """Finds the athletes whom that Strava id may mean, which includes any whose id there is not known yet."""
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


def _save(connection: Connection, account: Account, login: str | None) -> None:
    profile = account.profile
    if login:
        connection.execute(update(ATHLETE).where(ATHLETE.c.login == login).values(login=None))
    row = {
        "id": profile.id,
        "login": login,
        "profile_read_on": account.profile_read_on,
        "cycle_requested": bool(connection.scalar(_IS_REQUESTED, {"id": profile.id})),
        "body": encode(profile),
    }
    upsert(connection, ATHLETE, [row])

"""The schema. Every row but a mark belongs to an athlete.

Columns hold what is searched on. The value itself is in `body`, as the JSON of its domain class, so those classes are
a stored format: a new field needs a default, and a renamed or removed one needs a migration.
"""

from datetime import date

from sqlalchemy import Index
from sqlmodel import Field, SQLModel


class AthleteRow(SQLModel, table=True):
    __tablename__ = "athlete"

    id: str = Field(primary_key=True)
    login: str | None = Field(unique=True)  # a hash of the credentials that led to this athlete
    profile_read_on: date
    cycle_requested: bool = Field(index=True)
    strava_owner: str | None = Field(index=True)  # empty: connected, but its id there is not known yet
    body: str


class _Owned(SQLModel):
    athlete_id: str = Field(primary_key=True, foreign_key="athlete.id", ondelete="CASCADE")


class RecordingRow(_Owned, table=True):
    __tablename__ = "recording"
    __table_args__ = (
        Index("recording_by_day", "athlete_id", "day"),
        Index("recording_by_cache_age", "athlete_id", "cached_on"),
    )

    id: str = Field(primary_key=True)  # provider and id
    provider: str
    day: date
    is_notable: bool
    cached_on: date | None  # when it was last fetched, for those that may be kept only for a while
    body: str


class WellnessRow(_Owned, table=True):
    __tablename__ = "wellness"

    day: date = Field(primary_key=True)
    body: str


class EventRow(_Owned, table=True):
    __tablename__ = "event"
    __table_args__ = (Index("event_by_last_day", "athlete_id", "last_day"),)

    id: str = Field(primary_key=True)
    day: date
    last_day: date
    body: str


class NoteRow(_Owned, table=True):
    __tablename__ = "note"

    key: str = Field(primary_key=True)
    day: date
    body: str


class JournalRow(_Owned, table=True):
    __tablename__ = "journal"
    __table_args__ = (Index("journal_unfinished", "athlete_id", "unfinished"),)

    number: int = Field(primary_key=True, sa_column_kwargs={"autoincrement": False})
    unfinished: bool
    body: str


class OverrideRow(_Owned, table=True):
    __tablename__ = "override"

    one: str = Field(primary_key=True)
    other: str = Field(primary_key=True)
    same_session: bool


class StateRow(_Owned, table=True):
    """One named value: the checkpoint, a source's state, or a provider's tokens."""

    __tablename__ = "state"

    name: str = Field(primary_key=True)
    body: str


class ProposalRow(_Owned, table=True):
    __tablename__ = "proposal"

    id: str = Field(primary_key=True)
    day: date  # the last that it concerns
    is_open: bool  # it waits for an answer, or is under way
    body: str


class MemoRow(_Owned, table=True):
    __tablename__ = "memo"

    id: str = Field(primary_key=True)
    number: int  # the order in which they were recorded
    day: date
    is_lasting: bool
    body: str


class MemberRow(_Owned, table=True):
    __tablename__ = "member"

    name: str
    key_hash: str = Field(index=True)
    due_at: float = Field(index=True)  # epoch seconds
    failures: int
    trouble: str | None
    body: str  # sealed


class MarkRow(SQLModel, table=True):
    """A moment that belongs to the whole install, such as a provider's next free turn."""

    __tablename__ = "mark"

    name: str = Field(primary_key=True)
    at: float


ATHLETE = SQLModel.metadata.tables["athlete"]
RECORDING = SQLModel.metadata.tables["recording"]
WELLNESS = SQLModel.metadata.tables["wellness"]
EVENT = SQLModel.metadata.tables["event"]
NOTE = SQLModel.metadata.tables["note"]
JOURNAL = SQLModel.metadata.tables["journal"]
OVERRIDE = SQLModel.metadata.tables["override"]
STATE = SQLModel.metadata.tables["state"]
PROPOSAL = SQLModel.metadata.tables["proposal"]
MEMO = SQLModel.metadata.tables["memo"]
MEMBER = SQLModel.metadata.tables["member"]
MARK = SQLModel.metadata.tables["mark"]

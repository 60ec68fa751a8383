"""One athlete's part of the database."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import asdict, dataclass
from datetime import date
from typing import Any, ClassVar, TypeVar

from sqlalchemy import bindparam, delete, select

from stridewatch.domain.checkpoint import Checkpoint
from stridewatch.domain.core.tokens import Tokens
from stridewatch.domain.errors import InputError
from stridewatch.domain.hike.route import Hike
from stridewatch.domain.notes.survival import Survival
from stridewatch.domain.programme.enrolment import Enrolment, Enrolments
from stridewatch.domain.proposals.amendments import Amendments
from stridewatch.domain.race.brief import Setup
from stridewatch.domain.training.evidence import Feed, Source
from stridewatch.domain.training.reconcile.sessions import Override
from stridewatch.storage.athletes import Athletes
from stridewatch.storage.database import Database
from stridewatch.storage.memos import Memos
from stridewatch.storage.notes import Notes
from stridewatch.storage.proposals import Proposals
from stridewatch.storage.pulled import Pulled, forget_portrait
from stridewatch.storage.sql import bodies, decode, encode, upsert
from stridewatch.storage.tables import OVERRIDE, STATE

T = TypeVar("T")

LOCK_WAIT_S = 60
SECRET_STATES = ("grant:strava", "page token")
_STATE = bodies(STATE, STATE.c.name == bindparam("name"))
_SOURCES = bodies(STATE, STATE.c.name.in_([f"source:{feed}" for feed in Feed]))


@dataclass(frozen=True, slots=True)
class Grant:
    """The latest tokens, and a hash of the first one, by which a new one in the settings is noticed."""

    seed: str
    tokens: Tokens


@dataclass(frozen=True, slots=True)
class Store:
    database: Database
    athlete_id: str
    keeps_its_portrait: ClassVar[bool] = False  # whenever one is worked out, and not only in a cycle

    @property
    def pulled(self) -> Pulled:
        return Pulled(self.database, self.athlete_id)

    @property
    def notes(self) -> Notes:
        return Notes(self.database, self.athlete_id)

    @property
    def proposals(self) -> Proposals:
        return Proposals(self.database, self.athlete_id)

    @property
    def memos(self) -> Memos:
        return Memos(self.database, self.athlete_id)

    def lock(self, wait_s: float = 0) -> AbstractContextManager[bool]:
        return self.database.athlete_lock(self.athlete_id, wait_s)

    @contextmanager
    def between_cycles(self) -> Iterator[None]:
        """Waits for a running cycle to end, and keeps the next one out."""
        with self.lock(LOCK_WAIT_S) as was_free:
            if not was_free:
                raise InputError(f"A cycle has been running for over {LOCK_WAIT_S} s. Try again when it has ended.")
            yield

    def set_strava_owner(self, owner: str | None) -> None:
        Athletes(self.database).set_strava_owner(self.athlete_id, owner)

    def checkpoint(self) -> Checkpoint | None:
        return self.state("checkpoint", Checkpoint)

    def save_checkpoint(self, checkpoint: Checkpoint) -> None:
        self._save_states({"checkpoint": checkpoint})

    def enrolments(self) -> Enrolments:
        return self.state("programmes", Enrolments) or Enrolments()

    def save_enrolment(self, enrolment: Enrolment) -> None:
        self._save_states({"programmes": self.enrolments().replacing(enrolment)})

    def survival(self) -> Survival:
        return self.state("survival", Survival) or Survival()

    def save_survival(self, survival: Survival) -> None:
        self.save_state("survival", survival)

    def amendments(self) -> Amendments:
        return self.state("amendments", Amendments) or Amendments()

    def save_amendments(self, amendments: Amendments) -> None:
        self.save_state("amendments", amendments)

    def race_setup(self, day: date) -> Setup:
        return self.state(f"race:{day}", Setup) or Setup()

    def save_race_setup(self, day: date, setup: Setup) -> None:
        self.save_state(f"race:{day}", setup)

    def hike(self, day: date) -> Hike | None:
        return self.state(f"hike:{day}", Hike)

    def save_hike(self, day: date, hike: Hike) -> None:
        self.save_state(f"hike:{day}", hike)

    def grant(self, provider: str) -> Grant | None:
        return self.state(f"grant:{provider}", Grant)

    def save_grant(self, provider: str, grant: Grant) -> None:
        self._save_states({f"grant:{provider}": grant})

    def sources(self) -> dict[Feed, Source]:
        with self.database.reading() as connection:
            found = [decode(Source, body) for body in connection.scalars(_SOURCES, {"athlete_id": self.athlete_id})]
        stored = {source.feed: source for source in found}
        return {feed: stored.get(feed, Source(feed)) for feed in Feed}

    def save_sources(self, sources: Iterable[Source]) -> None:
        self._save_states({f"source:{source.feed}": source for source in sources})

    def overrides(self) -> list[Override]:
        query = select(OVERRIDE.c.one, OVERRIDE.c.other, OVERRIDE.c.same_session)
        with self.database.reading() as connection:
            return [Override(*row) for row in connection.execute(query.where(OVERRIDE.c.athlete_id == self.athlete_id))]

    def replace_overrides(self, overrides: Sequence[Override]) -> None:
        with self.database.writing() as connection:
            connection.execute(delete(OVERRIDE).where(OVERRIDE.c.athlete_id == self.athlete_id))
            upsert(connection, OVERRIDE, [{"athlete_id": self.athlete_id, **asdict(one)} for one in overrides])
            forget_portrait(connection, self.athlete_id)

    def save_state(self, name: str, value: object) -> None:
        self._save_states({name: value})

    def forget_state(self, name: str) -> None:
        with self.database.writing() as connection:
            connection.execute(delete(STATE).where(STATE.c.athlete_id == self.athlete_id, STATE.c.name == name))

    def states(self, prefix: str) -> dict[str, Any]:
        """Gives the states whose names start so, as plain JSON for an export."""
        query = select(STATE.c.name, STATE.c.body).where(
            STATE.c.athlete_id == self.athlete_id, STATE.c.name.startswith(prefix)
        )
        with self.database.reading() as connection:
            return {name: json.loads(body) for name, body in connection.execute(query)}

    def state(self, name: str, kind: type[T]) -> T | None:
        with self.database.reading() as connection:
            body = connection.scalar(_STATE, {"athlete_id": self.athlete_id, "name": name})
        return decode(kind, self.database.sealer.opened(body)) if body else None

    def _save_states(self, values: dict[str, object]) -> None:
        texts = {name: encode(value) for name, value in values.items()}
        texts |= {name: self.database.sealer.sealed(text) for name, text in texts.items() if name in SECRET_STATES}
        rows = [{"athlete_id": self.athlete_id, "name": name, "body": text} for name, text in texts.items()]
        with self.database.writing() as connection:
            upsert(connection, STATE, rows)

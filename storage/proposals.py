"""Proposals, each with the record of its steps."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from sqlalchemy import Select, bindparam, true

from stridewatch.domain.proposals.proposal import Proposal
from stridewatch.storage.database import Database
from stridewatch.storage.sql import bodies, decode, encode, upsert
from stridewatch.storage.tables import PROPOSAL

_ALL = bodies(PROPOSAL)
_OPEN = _ALL.where(PROPOSAL.c.is_open == true())
_CURRENT = _ALL.where((PROPOSAL.c.day >= bindparam("since")) | (PROPOSAL.c.is_open == true()))


@dataclass(frozen=True, slots=True)
class Proposals:
    database: Database
    athlete_id: str

    def all(self) -> list[Proposal]:
        return self._read(_ALL)

    def open(self) -> list[Proposal]:
        return self._read(_OPEN)

    def current(self, since: date) -> list[Proposal]:
        """Returns the open ones, and any that reach that day or a later one."""
        return self._read(_CURRENT, since=since)

    def by_id(self, proposal_id: str) -> Proposal | None:
        return next(iter(self._read(_ALL.where(PROPOSAL.c.id == proposal_id))), None)

    def save(self, proposals: Sequence[Proposal]) -> None:
        rows = [
            {
                "athlete_id": self.athlete_id,
                "id": proposal.id,
                "day": proposal.last_day,
                "is_open": proposal.is_open,
                "body": encode(proposal),
            }
            for proposal in proposals
        ]
        if rows:
            with self.database.writing() as connection:
                upsert(connection, PROPOSAL, rows)

    def _read(self, query: Select[Any], **values: object) -> list[Proposal]:
        with self.database.reading() as connection:
            found = connection.scalars(query, {"athlete_id": self.athlete_id, **values})
            proposals = [decode(Proposal, body) for body in found]
        return sorted(proposals, key=lambda proposal: (proposal.history[0].at, proposal.first_day))

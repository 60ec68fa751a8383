"""Proposals, each with the record of its steps."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from sqlalchemy import ColumnElement, select, true

from stridewatch.domain.proposals.proposal import Proposal
from stridewatch.storage.database import Database
from stridewatch.storage.sql import decode, encode, table_of, upsert
from stridewatch.storage.tables import ProposalRow

PROPOSAL = table_of(ProposalRow)


@dataclass(frozen=True, slots=True)
class Proposals:
    database: Database
    athlete_id: str

    def all(self) -> list[Proposal]:
        return self._where(true())

    def open(self) -> list[Proposal]:
        return self._where(PROPOSAL.c.is_open == true())

    def current(self, today: date) -> list[Proposal]:
        return self._where((PROPOSAL.c.day >= today) | (PROPOSAL.c.is_open == true()))

    def by_id(self, proposal_id: str) -> Proposal | None:
        return next(iter(self._where(PROPOSAL.c.id == proposal_id)), None)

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

    def _where(self, condition: ColumnElement[bool]) -> list[Proposal]:
        query = select(PROPOSAL.c.body).where(PROPOSAL.c.athlete_id == self.athlete_id, condition)
        with self.database.reading() as connection:
            proposals = [decode(Proposal, body) for body in connection.scalars(query)]
        return sorted(proposals, key=lambda proposal: (proposal.history[0].at, proposal.first_day))

"""The store as a language model may see it: without what came through Strava's API, or was worked out from that.

Use cases read it like any other store, so none of them has to know of the rule.
"""

from dataclasses import replace
from datetime import date
from typing import Any, TypeVar

from sqlalchemy import Select

from stridewatch.domain.checkpoint import Checkpoint
from stridewatch.domain.core.days import Days
from stridewatch.domain.memory.memo import Memory, Topic
from stridewatch.domain.proposals.proposal import Proposal
from stridewatch.domain.training.baseline import Baseline, Totals
from stridewatch.domain.training.evidence import WINDOW_WEEKS, Feed, without_strava
from stridewatch.domain.training.recording import Recording
from stridewatch.storage.memos import Memos
from stridewatch.storage.proposals import Proposals
from stridewatch.storage.pulled import PACES, PORTRAIT, PORTRAIT_FOR_A_MODEL, Pulled
from stridewatch.storage.store import Store

T = TypeVar("T")


def for_a_model(store: Store) -> Store:
    has_strava = store.sources()[Feed.STRAVA].read_at is not None or bool(store.pulled.cached_until(date.max))
    return (_WithoutStrava if has_strava else _ForAModel)(store.database, store.athlete_id)


class _ForAModel(Store):
    """It has a portrait of its own, which no cycle reads, and so may keep one without the lock."""

    keeps_its_portrait = True

    def state(self, name: str, kind: type[T]) -> T | None:
        return super().state(PORTRAIT_FOR_A_MODEL if name == PORTRAIT else name, kind)

    def save_state(self, name: str, value: object) -> None:
        if name != PACES:
            super().save_state(PORTRAIT_FOR_A_MODEL if name == PORTRAIT else name, value)

    def save_checkpoint(self, checkpoint: Checkpoint) -> None:
        raise TypeError("A checkpoint is made from the whole store.")


class _WithoutStrava(_ForAModel):
    @property
    def pulled(self) -> Pulled:
        return _PulledWithoutStrava(self.database, self.athlete_id)

    @property
    def memos(self) -> Memos:
        return _MemosWithoutStrava(self.database, self.athlete_id)

    @property
    def proposals(self) -> Proposals:
        return _ProposalsWithoutStrava(self.database, self.athlete_id)

    def state(self, name: str, kind: type[T]) -> T | None:
        return None if name == PACES else super().state(name, kind)

    def checkpoint(self) -> Checkpoint | None:
        """Only its health and its dates are left."""
        checkpoint = super().checkpoint()
        if checkpoint is None:
            return None
        first, last = checkpoint.baseline.first_day, checkpoint.baseline.last_day
        unknown = Totals(first, None, None, None, None, None, unread=0, unscored=0, unread_days=0, at_least=True)
        baseline = Baseline(first, last, (unknown,) * WINDOW_WEEKS, unknown, unknown, longest_run_m=None, fitness=None)
        return replace(
            checkpoint, baseline=baseline, goal=None, findings=(), questions=(), next_action="", proposals=(), memory=()
        )


class _PulledWithoutStrava(Pulled):
    def recordings(self, days: Days, provider: str | None = None) -> list[Recording]:
        overrides = Store(self.database, self.athlete_id).overrides()
        shown = without_strava(super().recordings(days), overrides)
        return [recording for recording in shown if provider in (None, recording.provider)]


class _MemosWithoutStrava(Memos):
    def memory(self, since: date = date.min) -> Memory:
        return Memory([memo for memo in super().memory(since).memos if memo.topic not in (Topic.CASE, Topic.PATTERN)])


class _ProposalsWithoutStrava(Proposals):
    def _read(self, query: Select[Any], **values: object) -> list[Proposal]:
        """The outcome of a cycle's proposal gives the totals of weeks."""
        return [replace(proposal, outcome="") for proposal in super()._read(query, **values)]

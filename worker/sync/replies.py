"""Taking in what the athlete has written: replies in our notes, and their words in activities and wellness."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from stridewatch.domain.errors import StaleProposal
from stridewatch.domain.learning.goals import goal_memo
from stridewatch.domain.memory.complaints import as_read
from stridewatch.domain.memory.memo import Memo, Memory, Topic
from stridewatch.domain.memory.reports import text_reports
from stridewatch.domain.notes.found_notes import found_note_memos
from stridewatch.domain.notes.ledger import Board, Entry
from stridewatch.domain.notes.note import Posted
from stridewatch.domain.notes.programme_replies import interpret_programme_reply
from stridewatch.domain.notes.replies import (
    Reply,
    as_memo,
    earlier_confirmation,
    interpret_reply,
    is_from_before_a_lost_store,
    new_replies,
)
from stridewatch.domain.proposals.proposal import ProposalState
from stridewatch.domain.training.athlete import Athlete
from stridewatch.domain.training.evidence import Evidence
from stridewatch.providers.errors import ProviderError
from stridewatch.storage.store import Store
from stridewatch.worker.sync.applying import Applier, reject, trouble_with
from stridewatch.worker.sync.mode import Mode
from stridewatch.worker.sync.programmes import learners


@dataclass(slots=True)
class ReplyTaker:
    """It acts on each new reply once. Its last three fields hold what came of that."""

    store: Store
    athlete: Athlete
    now: datetime
    applier: Applier
    mode: Mode
    memory: Memory
    problems: list[str] = field(default_factory=list)
    changed_the_calendar: bool = False

    def take_in(self, evidence: Evidence, board: Board | None) -> None:
        self._remember(sorted(text_reports(evidence, self.memory, self.now), key=lambda memo: memo.day))
        if board is None:
            return
        replies = new_replies(board, self.memory)
        # A note that stands has outlasted the replies from before a lost store, so only a new one can end it.
        earlier = [reply for reply in replies if is_from_before_a_lost_store(reply, self.memory)]
        self._take_replies(earlier, board)
        self._remember(list(found_note_memos(board, self.memory, self.athlete.day_at(self.now), self.now)))
        self._take_replies([reply for reply in replies if reply not in earlier], board)

    def _take_replies(self, replies: Sequence[Reply], board: Board) -> None:
        for reply in replies:
            self._remember(self._act_on(reply, board.entries[reply.posted.key]))

    def _remember(self, memos: Sequence[Memo]) -> None:
        today = self.athlete.day_at(self.now)
        known = len(self.memory.memos)
        for memo in memos:
            self.memory += [as_read(memo, self.memory, today)]
        if self.mode.is_remembered:
            self.store.memos.add(self.memory.memos[known:])

    def _act_on(self, reply: Reply, entry: Entry) -> Sequence[Memo]:
        """Returns what to remember of the reply. With nothing remembered, the next cycle takes it up again."""
        day = self.athlete.day_at(self.now)
        if is_from_before_a_lost_store(reply, self.memory):
            day = min(day, entry.day)
        confirmed_as = earlier_confirmation(reply)
        memo = as_memo(reply, day, self.now)

        if reply.proposal_id and not confirmed_as:
            answer = self._apply(reply.proposal_id, reply.posted)
            return [replace(memo, confirmation=answer)] if answer else []
        if reply.confirms_the_goal and (goal := self._confirmed_goal(memo)):
            return [goal]
        memo = interpret_reply(memo, reply, entry, self.memory)
        if reply.posted.key.startswith("programme:"):
            return self._in_a_programme(memo, reply)
        if memo.topic is Topic.ACCEPTED and self.mode.is_remembered:
            self._reject_offers_for(memo.subject)
        return [replace(memo, confirmation=confirmed_as or memo.confirmation)]

    def _apply(self, proposal_id: str, note: Posted) -> str | None:
        """Returns what to tell the athlete, or None while the outcome is still open.

        A failure of the store is not caught. Workouts may be written by then, so the next cycle has to answer.
        """
        if self.mode is not Mode.WRITE:
            return None
        proposal = self.store.proposals.by_id(proposal_id)
        if proposal is None and f"apply {proposal_id}" in note.body:
            return "the record of that option is lost, and part of it may have been applied. Check those workouts."
        if proposal is None:
            return "there is no such option. Nothing was changed."
        try:
            proposal = self.applier.approve(proposal, f"a reply in {note.key}")
        except StaleProposal:
            return "that option is out of date. Nothing was changed."
        except ProviderError as error:
            self.problems.append(str(error))
            return None

        self.changed_the_calendar = True
        if trouble := trouble_with(proposal):
            self.problems.append(trouble)
        if proposal.is_unfinished:
            return None
        if proposal.state is ProposalState.VERIFIED:
            return "done, and your calendar shows it."
        return "it failed, and your workouts were put back."

    def _confirmed_goal(self, memo: Memo) -> Memo | None:
        checkpoint = self.store.checkpoint()
        if checkpoint is None or checkpoint.goal is None:
            return None
        return replace(goal_memo(checkpoint.goal, memo, self.memory), confirmation="that race is your goal now.")

    def _in_a_programme(self, memo: Memo, reply: Reply) -> Sequence[Memo]:
        following = learners(self.store.enrolments(), self.athlete, self.memory, self.athlete.day_at(self.now))
        result = interpret_programme_reply(memo, reply, following)
        if result.enrolment and self.mode.is_remembered:
            self.store.save_enrolment(result.enrolment)
        return result.memos

    def _reject_offers_for(self, subject: str) -> None:
        for offered in self.store.proposals.open():
            if offered.subject == subject and not offered.is_unfinished:
                reject(self.store.proposals, offered, self.now)

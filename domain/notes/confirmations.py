"""Each note tells the athlete what came of the replies that they wrote in it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from stridewatch.domain.core.days import WEEK
from stridewatch.domain.core.finding import Severity
from stridewatch.domain.core.wording import paragraphs
from stridewatch.domain.memory.complaints import open_complaints
from stridewatch.domain.memory.memo import Memo, Memory
from stridewatch.domain.notes.changeset import Wishes, kept_for_its_reply
from stridewatch.domain.notes.health_replies import without_its_advice
from stridewatch.domain.notes.ledger import Board
from stridewatch.domain.notes.note import Note, Posted, left_out
from stridewatch.domain.notes.replies import CONFIRMS, Reply, replies_in
from stridewatch.domain.training.history import GARMIN_CREDIT

MOST_SHOWN = 5  # confirmations in one note
CONFIRMED_WITHIN = WEEK  # a note that is no longer wanted is not rewritten for an older reply


@dataclass(frozen=True, slots=True)
class _Answered:
    reply: Reply
    memo: Memo
    confirmation: str

    @property
    def text(self) -> str:
        return f"{self.reply.quoted} {self.confirmation}"


def with_confirmations(wishes: Wishes, board: Board, memory: Memory, today: date) -> Wishes:
    notes = {note.key: note for note in wishes.notes}
    withdrawn = list(wishes.withdrawn)
    still_open = {found.memo.id for found in open_complaints(memory, today)}
    for key, (posted, *_) in board.copies.items():
        answered = _answered_replies(posted, memory, still_open)
        if not answered or not posted.untouched:
            continue
        if key in withdrawn:
            withdrawn.remove(key)
            note = kept_for_its_reply(posted)
        elif key in notes:
            note = notes[key]
        elif any(today - one.memo.recorded_at.date() <= CONFIRMED_WITHIN for one in answered):
            note = _without_confirmations(posted, board.entries[key].severity)
        else:
            continue
        notes[key] = _confirming(note, answered)
    return Wishes(list(notes.values()), withdrawn)


def _answered_replies(posted: Posted, memory: Memory, still_open: set[str]) -> list[_Answered]:
    answered = []
    for reply in replies_in(posted):
        memo = memory.by_id.get(reply.id)
        if memo and memo.confirmation:
            confirmation = memo.confirmation if memo.id in still_open else without_its_advice(memo.confirmation)
            answered.append(_Answered(reply, memo, confirmation))
    return answered


def _without_confirmations(posted: Posted, severity: Severity | None) -> Note:
    """What is known only by its text gives way from the end. Its opening, its advice and its credits stay."""
    opening, *others = [text for text in posted.body.split("\n\n") if not text.startswith(CONFIRMS)]
    spare = [text for text in others if not (text.startswith("Next:") or GARMIN_CREDIT in text)]
    return replace(posted.as_note(severity), body=paragraphs(opening, *others), cuts=left_out(*reversed(spare)))


def _confirming(note: Note, answered: Sequence[_Answered]) -> Note:
    latest = answered[-MOST_SHOWN:]
    # The confirmation of an `apply` always stays: after a lost store it is the only proof that it was acted on.
    shown = [one for one in answered if one in latest or one.reply.proposal_id]
    if note.key.startswith("programme:"):
        # A programme's note ends with its next step, and has a log of its own.
        return replace(note, body=paragraphs(shown[-1].text, note.body))
    older = [one.text for one in shown[:-1] if not one.reply.proposal_id]
    body = paragraphs(note.body, *(one.text for one in shown))
    return replace(note, body=body, cuts=(*left_out(*older), *note.cuts))

"""Telling the athlete, in the note itself, what came of each reply."""

from dataclasses import replace
from datetime import date

from stridewatch.domain.core.days import WEEK
from stridewatch.domain.core.finding import Severity
from stridewatch.domain.core.wording import paragraphs
from stridewatch.domain.memory.memo import Memory
from stridewatch.domain.notes.changeset import Wishes, kept_for_its_reply
from stridewatch.domain.notes.ledger import Board
from stridewatch.domain.notes.note import Note
from stridewatch.domain.notes.replies import CONFIRMS, replies_in

MOST_SHOWN = 5


def with_confirmations(wishes: Wishes, board: Board, memory: Memory, today: date) -> Wishes:
    notes, withdrawn = {note.key: note for note in wishes.notes}, list(wishes.withdrawn)
    for key, (posted, *_) in board.copies.items():
        answered = [
            (reply, memo) for reply in replies_in(posted) if (memo := memory.by_id.get(reply.id)) and memo.confirmation
        ]
        if not answered or not posted.untouched:
            continue
        if key in withdrawn:
            withdrawn.remove(key)
            notes[key] = kept_for_its_reply(posted)
        elif key not in notes and all(today - memo.recorded_at.date() > WEEK for _, memo in answered):
            continue
        entry = board.entries[key]
        body = paragraphs(*(text for text in posted.body.split("\n\n") if not text.startswith(CONFIRMS)))
        note = notes.get(key) or Note(key, posted.event.day, posted.event.name, body, entry.severity or Severity.INFO)
        # Those of `apply` always stay: after a lost store they are the only proof that it was acted on.
        shown = [pair for pair in answered if pair in answered[-MOST_SHOWN:] or pair[0].proposal_id]
        said = [f"{reply.quoted} {memo.confirmation}" for reply, memo in shown]
        # A programme's note ends with its next step, and has a log of its own.
        texts = [said[-1], note.body] if key.startswith("programme:") else [note.body, *said]
        notes[key] = replace(note, body=paragraphs(*texts))
    return Wishes(list(notes.values()), withdrawn)

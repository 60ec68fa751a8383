"""Notes and their writes."""

from collections.abc import Iterable, Sequence

from stridewatch.domain.core.wording import day_name
from stridewatch.domain.notes.changeset import Change, Write
from stridewatch.domain.notes.ledger import Board
from stridewatch.worker.views.blocks import Block, Card, Table


def previews(writes: Iterable[Write]) -> list[Block]:
    return [
        Card(f"{day_name(write.note.day)}  {write.note.title}", write.note.body)
        if write.note
        else f"The note {write.key} goes."
        for write in writes
    ]


def notes_report(board: Board) -> list[Block]:
    rows = []
    for entry in board.present_or_dismissed:
        posted = board.posted(entry.key)
        title, reply = (posted.event.name, posted.reply.strip()) if posted else ("", "")
        rows.append((str(posted.event.day if posted else entry.day), entry.key, entry.standing, title, reply))
    return [Table(("Day", "Key", "State", "Title", "Your reply"), rows)] if rows else ["There are no notes."]


def journal_report(writes: Sequence[Write]) -> list[Block]:
    rows = [(f"{w.steps[-1].at:%Y-%m-%d %H:%M}", w.kind, w.key, w.state, w.steps[-1].remark) for w in writes]
    return [Table(("When", "Write", "Key", "State", "Remark"), rows)] if rows else ["Nothing has been written."]


def removed_texts(changes: Iterable[Change]) -> list[Block]:
    posted = (change.posted for change in changes if change.posted)
    return [
        Card(f"Your words in {one.key}", one.reply.strip() if one.untouched else one.event.description)
        for one in posted
        if one.reply or not one.untouched
    ]

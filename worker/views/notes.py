"""These reports show notes: those to come, those on the calendar, and the journal of writes."""

from collections.abc import Iterable, Sequence

from stridewatch.domain.core.wording import day_name
from stridewatch.domain.notes.changeset import Change, Write
from stridewatch.domain.notes.ledger import Board
from stridewatch.worker.views.blocks import Block, Card, Table


def previews(writes: Iterable[Write]) -> list[Block]:
    blocks: list[Block] = []
    for write in writes:
        if note := write.note:
            blocks.append(Card(f"{day_name(note.day)}  {note.title}", note.body))
        else:
            blocks.append(f"The note {write.key} goes.")
    return blocks


def notes_report(board: Board) -> list[Block]:
    rows = []
    for entry in board.present_or_dismissed:
        if posted := board.posted(entry.key):
            rows.append((str(posted.event.day), entry.key, entry.standing, posted.event.name, posted.reply.strip()))
        else:
            rows.append((str(entry.day), entry.key, entry.standing, "", ""))
    if not rows:
        return ["There are no notes."]
    return [Table(("Day", "Key", "State", "Title", "Your reply"), rows)]


def journal_report(writes: Sequence[Write]) -> list[Block]:
    if not writes:
        return ["Nothing has been written."]
    rows = []
    for write in writes:
        latest = write.steps[-1]
        rows.append((f"{latest.at:%Y-%m-%d %H:%M}", write.kind, write.key, write.state, latest.remark))
    return [Table(("When", "Write", "Key", "State", "Remark"), rows)]


def removed_texts(changes: Iterable[Change]) -> list[Block]:
    """The cards show what the athlete wrote in the notes that these changes remove."""
    cards: list[Block] = []
    for change in changes:
        if (posted := change.posted) is None:
            continue
        title = f"Your words in {posted.key}"
        if not posted.untouched:
            # In an edited note, their words cannot be told from ours.
            cards.append(Card(title, posted.event.description))
        elif posted.reply:
            cards.append(Card(title, posted.reply.strip()))
    return cards

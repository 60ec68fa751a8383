"""A serious health note outlives its store. One that this store has no record of is taken as a report."""

from collections.abc import Iterator
from datetime import date, datetime

from stridewatch.domain.core.days import WEEK
from stridewatch.domain.core.finding import Severity
from stridewatch.domain.health.level import HealthLevel
from stridewatch.domain.memory.complaints import open_complaints
from stridewatch.domain.memory.memo import CYCLE, THE_CALENDAR, Memo, Memory, Topic, memo_id
from stridewatch.domain.memory.spells import day_of_health_note
from stridewatch.domain.notes.health_note import TITLES
from stridewatch.domain.notes.ledger import Board, Entry, Standing
from stridewatch.domain.notes.note import Posted

# We never take down a note that the athlete has edited, so an old one does not show that the trouble lasts.
EDITED_COUNTS_FOR = 6 * WEEK


def found_note_memos(board: Board, memory: Memory, today: date, now: datetime) -> Iterator[Memo]:
    """Yields a memo for each such note that is new to us, and one that ends each that has been taken down since."""
    for key, (posted, *_) in board.copies.items():
        level = _red_flag_of(posted)
        if level is None or board.entries[key].severity is Severity.HIGH:
            continue
        new_id = memo_id(Topic.FOUND_NOTE, key, level)
        if new_id not in memory and _is_unexplained(posted, board.entries[key], level, memory, today):
            advice = posted.body.partition("\n\n")[0]
            yield Memo(new_id, Topic.FOUND_NOTE, today, advice, THE_CALENDAR, now, subject=key, state=level)

    for memo in memory.on(Topic.FOUND_NOTE):
        if _is_taken_down(memo.subject, board):
            text = "the health note was taken down"
            yield Memo(memo_id(memo.id, text), Topic.TEXT, today, text, CYCLE, now, supersedes=(memo.id,))


def _red_flag_of(posted: Posted) -> HealthLevel | None:
    try:
        day_of_health_note(posted.key)
    except ValueError:
        return None  # it is a note of another kind
    return next((level for level, title in TITLES.items() if level.is_a_red_flag and title in posted.event.name), None)


def _is_unexplained(posted: Posted, entry: Entry, level: HealthLevel, memory: Memory, today: date) -> bool:
    """Whether the note may tell of something that the memory lacks, and that is not over."""
    day = posted.event.day
    if not posted.untouched and today - day > EDITED_COUNTS_FOR:
        return False
    if any(memo.day > day and not memo.subject for memo in memory.on(Topic.RECOVERY)):
        return False
    # A note that we know as a milder one was raised by us if we hold a report that is as grave.
    return entry.severity is None or all(found.level.rank < level.rank for found in open_complaints(memory, today))


def _is_taken_down(key: str, board: Board) -> bool:
    """The athlete has deleted it, or the install that knows the report has closed it."""
    posted = board.posted(key)
    if posted is None:
        return board.standing(key) is Standing.DISMISSED
    return posted.untouched and _red_flag_of(posted) is None

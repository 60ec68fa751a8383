"""The entries of an athlete's memory are shown as a table."""

from collections.abc import Sequence

from stridewatch.domain.memory.memo import Memo
from stridewatch.worker.views.blocks import Table


def memory_table(memos: Sequence[Memo]) -> Table:
    rows = [
        (memo.id, str(memo.day), memo.topic.kind, memo.text, memo.source, ", ".join(memo.supersedes)) for memo in memos
    ]
    return Table(("Id", "Day", "Kind", "Entry", "Source", "Supersedes"), rows)

"""The memory, for a person."""

from collections.abc import Sequence

from stridewatch.domain.memory.memo import Memo
from stridewatch.worker.views.blocks import Table


def memory_table(memos: Sequence[Memo]) -> Table:
    rows = [(m.id, str(m.day), m.topic.kind, m.text, m.source, ", ".join(m.supersedes)) for m in memos]
    return Table(("Id", "Day", "Kind", "Entry", "Source", "Supersedes"), rows)

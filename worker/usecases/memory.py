"""Listing, searching, correcting and forgetting what is remembered."""

from collections.abc import Sequence
from datetime import datetime
from uuid import uuid4

from stridewatch.domain.core.wording import folded, plain
from stridewatch.domain.errors import InputError
from stridewatch.domain.memory.assistant_notes import Sort, assistant_note
from stridewatch.domain.memory.complaints import as_read
from stridewatch.domain.memory.memo import A_CORRECTION, Memo, MemoKind, Memory, memo_id
from stridewatch.domain.memory.statement import LONGEST_TEXT
from stridewatch.worker.accounts.lookup import stored_person
from stridewatch.worker.runtime import Reader, Runtime, wall_clock
from stridewatch.worker.sync.assessing import update_checkpoint


def list_memory(
    runtime: Runtime, athlete_id: str | None, kind: MemoKind | None = None, with_superseded: bool = False
) -> list[Memo]:
    memory = stored_person(runtime, athlete_id).store.memos.memory()
    memos = for_the_reader(runtime, memory.memos if with_superseded else memory.active)
    return [memo for memo in memos if not memo.forgotten and kind in (None, memo.topic.kind)]


def for_the_reader(runtime: Runtime, memos: Sequence[Memo]) -> list[Memo]:
    """A member sees what they have said themselves, and nothing that their coach has noted or decided."""
    return [memo for memo in memos if runtime.reader is not Reader.MEMBER or memo.is_in_their_own_words]


def search_memory(
    runtime: Runtime, athlete_id: str | None, words: Sequence[str], with_superseded: bool = True
) -> list[Memo]:
    """Finds the entries that hold all of these words."""

    def holds_them(memo: Memo) -> bool:
        text = folded(f"{memo.topic} {memo.text} {memo.source}")
        return all(folded(word) in text for word in words)

    return [memo for memo in list_memory(runtime, athlete_id, with_superseded=with_superseded) if holds_them(memo)]


def keep_note(
    runtime: Runtime, athlete_id: str | None, text: str, sort: Sort, replaces: str | None, now: datetime
) -> Memo:
    """Keeps a note of an assistant's."""
    person = stored_person(runtime, athlete_id)
    memos = person.store.memos
    note = assistant_note(text, sort, replaces, memos.memory(), person.athlete.on_own_clock(now))
    memos.add([note])
    return note


def correct_memo(
    runtime: Runtime,
    athlete_id: str | None,
    entry_id: str,
    text: str,
    now: datetime | None = None,
    source: str = A_CORRECTION,
) -> Memo:
    now = now or wall_clock()
    person = stored_person(runtime, athlete_id)
    store = person.store
    with store.between_cycles():
        memory = store.memos.memory()
        correction = _named(memory, entry_id).corrected(memo_id(uuid4()), text[:LONGEST_TEXT], now, source)
        correction = as_read(correction, memory, person.athlete.day_at(now))
        store.memos.add([correction])
        update_checkpoint(store, person.athlete, now)
    return correction


def forget_memo(runtime: Runtime, athlete_id: str | None, entry_id: str) -> list[Memo]:
    """Erases an entry's words, and those of the entries that it superseded. Returns them all."""
    person = stored_person(runtime, athlete_id)
    store = person.store
    with store.between_cycles():
        memory = store.memos.memory()
        forgotten = memory.with_its_traces(_named(memory, entry_id))
        store.memos.forget(forgotten)
        update_checkpoint(store, person.athlete, wall_clock())
        store.database.scrub()
    return forgotten


def _named(memory: Memory, entry_id: str) -> Memo:
    memo = memory.by_id.get(entry_id.strip().lower())
    if memo is None or memo.forgotten:
        raise InputError(f"There is no entry {plain(entry_id)}. `stridewatch memory --all` lists them.")
    return memo

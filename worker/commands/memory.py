from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated
from uuid import uuid4

import typer

from stridewatch.domain.core.wording import folded, plain
from stridewatch.domain.errors import InputError
from stridewatch.domain.memory.memo import Memo, MemoKind, Memory, memo_id
from stridewatch.worker.commands.opening import between_cycles, stored_job
from stridewatch.worker.commands.options import AsJson, Now
from stridewatch.worker.cycle import wall_clock
from stridewatch.worker.views.documents import memo_document
from stridewatch.worker.views.memory import memory_table
from stridewatch.worker.views.output import print_json, show

app = typer.Typer()
Id = Annotated[str, typer.Argument(metavar="ID")]
Words = Annotated[list[str], typer.Argument(metavar="WORDS...")]


@app.callback(invoke_without_command=True)
def memory(
    context: typer.Context,
    kind: Annotated[MemoKind | None, typer.Option("--kind", case_sensitive=False)] = None,
    everything: Annotated[bool, typer.Option("--all", help="With the entries that were superseded.")] = False,
    as_json: AsJson = False,
) -> None:
    """List what is remembered, each entry with its date, its source and what it supersedes."""
    if not context.invoked_subcommand:
        with stored_job() as job:
            known = job.store.memos.memory()
        _print(
            [memo for memo in (known.memos if everything else known.active) if kind in (None, memo.topic.kind)], as_json
        )


@app.command()
def search(words: Words, as_json: AsJson = False) -> None:
    """List the entries that hold all of these words, superseded ones too."""
    with stored_job() as job:
        memos = job.store.memos.memory().memos
    _print(
        [m for m in memos if all(folded(word) in folded(f"{m.topic} {m.text} {m.source}") for word in words)], as_json
    )


@app.command()
def correct(memo: Id, words: Words, as_json: AsJson = False, now: Now = None) -> None:
    """Supersede an entry with your own words."""
    with stored_job() as job, between_cycles(job.store):
        old = _named(job.store.memos.memory(), memo)
        job.store.memos.add([new := old.corrected(memo_id(uuid4()), " ".join(words)[:2000], now or wall_clock())])
    _print([new], as_json)


@app.command()
def forget(memo: Id) -> None:
    """Erase an entry's words, and those of the entries that it superseded."""
    with stored_job() as job, between_cycles(job.store):
        known = job.store.memos.memory()
        chain = known.with_its_traces(_named(known, memo))
        job.store.memos.forget(chain)
        if checkpoint := job.store.checkpoint():
            job.store.save_checkpoint(replace(checkpoint, memory=tuple(m for m in checkpoint.memory if m not in chain)))
        job.store.database.scrub()
    show([f"Forgot {', '.join(link.id for link in chain)}. The next cycle works without it."])


def _named(memory: Memory, typed: str) -> Memo:
    memo = memory.by_id.get(typed.strip().lower())
    if memo is None or memo.forgotten:
        raise InputError(f"There is no entry {plain(typed)}. `stridewatch memory --all` lists them.")
    return memo


def _print(memos: Sequence[Memo], as_json: bool) -> None:
    kept = [memo for memo in memos if not memo.forgotten]
    if as_json:
        print_json([memo_document(memo) for memo in kept])
    else:
        show([memory_table(kept) if kept else "Nothing is remembered."])

from collections.abc import Sequence
from typing import Annotated

import typer

from stridewatch.domain.memory.memo import Memo, MemoKind
from stridewatch.worker.commands.athlete_option import chosen_athlete
from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.commands.options import AsJson, Now
from stridewatch.worker.usecases.memory import correct_memo, forget_memo, list_memory, search_memory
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
    if context.invoked_subcommand:
        return
    with open_runtime() as runtime:
        _print(list_memory(runtime, chosen_athlete(), kind, with_superseded=everything), as_json)


@app.command()
def search(words: Words, as_json: AsJson = False) -> None:
    """List the entries that hold all of these words, superseded ones too."""
    with open_runtime() as runtime:
        _print(search_memory(runtime, chosen_athlete(), words), as_json)


@app.command()
def correct(memo: Id, words: Words, as_json: AsJson = False, now: Now = None) -> None:
    """Supersede an entry with your own words."""
    with open_runtime() as runtime:
        _print([correct_memo(runtime, chosen_athlete(), memo, " ".join(words), now)], as_json)


@app.command()
def forget(memo: Id) -> None:
    """Erase an entry's words, and those of the entries that it superseded."""
    with open_runtime() as runtime:
        forgotten = forget_memo(runtime, chosen_athlete(), memo)
    show([f"Forgot {', '.join(one.id for one in forgotten)}. The next cycle works without it."])


def _print(memos: Sequence[Memo], as_json: bool) -> None:
    if as_json:
        print_json([memo_document(memo) for memo in memos])
    else:
        show([memory_table(memos) if memos else "Nothing is remembered."])

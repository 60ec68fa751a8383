"""Printing and saving. Rich is heavy and is loaded only when it is used, since JSON and a timer's log need none."""

import io
import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from stridewatch.providers.files.disk import write_atomically
from stridewatch.worker.views.blocks import Block, Bullets, Card, Figure, Heading, Table, safe_for_terminal


def print_json(document: Any) -> None:
    print(as_json_text(document))


def as_json_text(document: Any) -> str:
    return json.dumps(document, indent=2, default=lambda moment: moment.isoformat(), allow_nan=False)


def save(path: Path, content: str | bytes, private: bool = False) -> None:
    write_atomically(path, content.encode() if isinstance(content, str) else content, private)


def show(blocks: Iterable[Block]) -> None:
    shown = [block for block in blocks if not isinstance(block, Figure)]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    if sys.stdout.isatty() or any(isinstance(block, Table | Card) for block in shown):
        from stridewatch.worker.views.terminal import print_blocks

        print_blocks(shown)
    else:
        print("\n".join(map(_as_text, shown)).removesuffix("\n"))


def show_code_to_scan(address: str, caption: str) -> None:
    """It goes to standard error, so that a script gets only the addresses."""
    import segno

    print(caption, file=sys.stderr)
    with suppress(UnicodeEncodeError):  # such a terminal cannot draw it
        segno.make_qr(address, error="l").terminal(sys.stderr, compact=True, border=2)


def _as_text(block: Block) -> str:
    match block:
        case Heading(text):
            return safe_for_terminal(text)
        case Bullets():
            return "".join(f"{mark} {safe_for_terminal(item)}\n" for mark, item in block.marked)
    return f"{safe_for_terminal(str(block))}\n"


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None] | None]:
    """It is drawn on standard error, and only where a person is watching."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Starting", total=None)
        yield lambda what, done, total: bar.update(task, description=f"Reading {what}", completed=done, total=total)

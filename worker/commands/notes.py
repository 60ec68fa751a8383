import logging
from typing import Annotated

import typer

from stridewatch.domain.core.days import Days
from stridewatch.domain.core.wording import count
from stridewatch.domain.notes.changeset import WriteState, removal
from stridewatch.domain.notes.ledger import observe
from stridewatch.worker.board import whole_board
from stridewatch.worker.commands import INCOMPLETE
from stridewatch.worker.commands.opening import between_cycles, open_runtime, stored_job
from stridewatch.worker.commands.options import EARLIEST, LATEST, AsJson, Now
from stridewatch.worker.cycle import wall_clock
from stridewatch.worker.publish import Publisher
from stridewatch.worker.views.documents import action_document, journal_document, note_document
from stridewatch.worker.views.notes import journal_report, notes_report, removed_texts
from stridewatch.worker.views.output import print_json, show

log = logging.getLogger(__name__)
app = typer.Typer()


@app.callback(invoke_without_command=True)
def notes(context: typer.Context, as_json: AsJson = False) -> None:
    """List our notes as the latest cycle saw them."""
    if context.invoked_subcommand:
        return
    with stored_job() as job:
        board = observe(job.store.notes.ledger(), job.store.pulled.events(Days(EARLIEST, LATEST)))
    if as_json:
        print_json([note_document(entry, board.posted(entry.key)) for entry in board.present_or_dismissed])
    else:
        show(notes_report(board))


@app.command()
def journal(as_json: AsJson = False) -> None:
    """List every write to the calendar, and how it ended."""
    with stored_job() as job:
        writes = list(job.store.notes.journal().values())
    if as_json:
        print_json([journal_document(write) for write in writes])
    else:
        show(journal_report(writes))


@app.command()
def remove(
    everything: Annotated[bool, typer.Option("--all", help="Also remove notes that you edited or moved.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what would go, and remove nothing.")] = False,
    as_json: AsJson = False,
    now: Now = None,
) -> None:
    """Take all of our notes off the calendar. Nothing else is touched.

    Any words of yours in them are printed, and stay in the journal.
    """
    now = now or wall_clock()
    with open_runtime() as runtime, between_cycles((job := runtime.job(now)).store):
        board = whole_board(job, job.athlete.day_at(now))
        changes = removal(board, even_theirs=everything)
        publisher = Publisher(job, board, now, authority="the command notes remove")
        published = publisher.preview(changes) if dry_run else publisher.publish(changes)

    removed = [write for write in published.writes if dry_run or write.state is WriteState.VERIFIED]
    if as_json:
        print_json({"actions": [action_document(write) for write in published.writes]})
    else:
        left = sum(map(len, board.copies.values())) - len(changes)
        sentences = [f"{'Would remove' if dry_run else 'Removed'} {count(len(removed), 'note')}."]
        if left:
            sentences.append(f"Left {left} that you edited or moved; --all removes those too.")
        if job.settings.write_notes and not dry_run:
            sentences.append("Set write_notes to false, or the next cycle writes this week's again.")
        show([*removed_texts(changes), " ".join(sentences)])
    for problem in published.problems:
        log.warning("Incomplete: %s", problem)
    if published.problems:
        raise typer.Exit(INCOMPLETE)

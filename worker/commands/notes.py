import logging
from typing import Annotated

import typer

from stridewatch.domain.core.wording import count
from stridewatch.domain.notes.changeset import WriteState
from stridewatch.worker.commands.athlete_option import chosen_athlete
from stridewatch.worker.commands.exit_codes import INCOMPLETE
from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.commands.options import AsJson, Now
from stridewatch.worker.usecases.notes import Removal, list_notes, list_writes, remove_notes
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
    with open_runtime() as runtime:
        board = list_notes(runtime, chosen_athlete())
    if as_json:
        print_json([note_document(entry, board.posted(entry.key)) for entry in board.present_or_dismissed])
    else:
        show(notes_report(board))


@app.command()
def journal(as_json: AsJson = False) -> None:
    """List every write to the calendar, and how it ended."""
    with open_runtime() as runtime:
        writes = list_writes(runtime, chosen_athlete())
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
    with open_runtime() as runtime:
        result = remove_notes(runtime, chosen_athlete(), even_theirs=everything, dry_run=dry_run, now=now)
    if as_json:
        print_json({"actions": [action_document(write) for write in result.writes]})
    else:
        show([*removed_texts(result.changes), _summary(result, dry_run)])
    for problem in result.problems:
        log.warning("Incomplete: %s", problem)
    if result.problems:
        raise typer.Exit(INCOMPLETE)


def _summary(result: Removal, dry_run: bool) -> str:
    if dry_run:
        sentences = [f"Would remove {count(len(result.writes), 'note')}."]
    else:
        removed = sum(write.state is WriteState.VERIFIED for write in result.writes)
        sentences = [f"Removed {count(removed, 'note')}."]
    if result.left:
        sentences.append(f"Left {result.left} that you edited or moved; --all removes those too.")
    if result.cycles_write_notes and not dry_run:
        sentences.append("Set write_notes to false, or the next cycle writes this week's again.")
    return " ".join(sentences)

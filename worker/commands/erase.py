from typing import Annotated

import typer

from stridewatch.domain.errors import InputError
from stridewatch.domain.notes.changeset import removal
from stridewatch.providers.errors import Unavailable
from stridewatch.worker.board import whole_board
from stridewatch.worker.commands.opening import between_cycles, stored_job
from stridewatch.worker.commands.options import Now, confirmed
from stridewatch.worker.config_file import forget_credentials
from stridewatch.worker.cycle import wall_clock
from stridewatch.worker.job import LOCAL
from stridewatch.worker.publish import Publisher
from stridewatch.worker.views.notes import removed_texts
from stridewatch.worker.views.output import show


def command(
    notes: Annotated[bool, typer.Option("--notes", help="Also take our notes off the calendar.")] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False,
    now: Now = None,
) -> None:
    """Remove all that is stored about you, and the saved keys. `stridewatch export` keeps a copy first."""
    now = now or wall_clock()
    with stored_job() as job, between_cycles(job.store):
        if not (yes or confirmed(f"Erase all stored data of athlete {job.athlete.id}, for good?")):
            raise InputError("Nothing was erased. Answer y, or add --yes.")
        if notes:
            board = whole_board(job, job.athlete.day_at(now))
            changes = removal(board, even_theirs=False)
            problems = Publisher(job, board, now, authority="the command erase").publish(changes).problems
            show(removed_texts(changes))
            if problems:
                raise Unavailable(f"{problems[0]} Nothing stored was erased, so that you can try again.")
        if notes and job.is_local:
            job.settings.feed_path.unlink(missing_ok=True)
        job.runtime.athletes.erase(job.athlete.id)
        if not job.is_member:
            job.runtime.athletes.erase(LOCAL)  # the same person, before they had an account
        if job.runtime.athletes.latest() is None:
            forget_credentials(job.settings.home)
            job.runtime.database.scrub(backups_too=True)
    show([f"Erased athlete {job.athlete.id}. Exports and your own backups stay. Stop any timer, and revoke the key."])

from typing import Annotated

import typer

from stridewatch.domain.errors import InputError
from stridewatch.providers.errors import Unavailable
from stridewatch.worker.commands.athlete_option import chosen_athlete
from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.commands.options import Now, Yes, confirmed
from stridewatch.worker.usecases.leaving import erase_data, who_is_meant
from stridewatch.worker.views.notes import removed_texts
from stridewatch.worker.views.output import show


def command(
    notes: Annotated[bool, typer.Option("--notes", help="Also take our notes off the calendar.")] = False,
    yes: Yes = False,
    now: Now = None,
) -> None:
    """Remove all that is stored about you, and the saved keys. `stridewatch export` keeps a copy first."""
    with open_runtime() as runtime:
        athlete_id = who_is_meant(runtime, chosen_athlete())
        if not (yes or confirmed(f"Erase all stored data of athlete {athlete_id}, for good?")):
            raise InputError("Nothing was erased. Answer y, or add --yes.")
        erasure = erase_data(runtime, athlete_id, notes, now)
    if notes:
        show(removed_texts(erasure.removed_notes))
    if erasure.problem:
        raise Unavailable(f"{erasure.problem} Nothing stored was erased, so that you can try again.")
    show([f"Erased athlete {athlete_id}. Exports and your own backups stay. Stop any timer, and revoke the key."])

"""What the latest cycle concluded."""

from stridewatch.domain.checkpoint import Checkpoint
from stridewatch.domain.errors import InputError
from stridewatch.worker.accounts.lookup import stored_person
from stridewatch.worker.runtime import Runtime


def status(runtime: Runtime, athlete_id: str | None) -> Checkpoint:
    checkpoint = stored_person(runtime, athlete_id).store.checkpoint()
    if checkpoint is None:
        raise InputError("There is no checkpoint yet. Run `stridewatch sync`; a dry run saves none.")
    return checkpoint

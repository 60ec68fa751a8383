"""Looking after the store: backups, upgrades, moves and new keys."""

from dataclasses import dataclass
from pathlib import Path

from stridewatch.domain.errors import InputError
from stridewatch.storage.moving import copy_store, reseal
from stridewatch.storage.opening import open_database
from stridewatch.storage.queue import can_hold_a_queue, prepare_queue
from stridewatch.worker.accounts.lookup import stored_person
from stridewatch.worker.config.settings import Settings
from stridewatch.worker.runtime import Runtime


@dataclass(frozen=True, slots=True)
class Migration:
    """None means that the step was not called for."""

    copied_athletes: int | None
    sealed_credentials: int | None


def back_up(runtime: Runtime, athlete_id: str | None, copy: Path) -> None:
    if copy.exists():
        raise InputError(f"{copy} exists already. Give a new name.")
    stored_person(runtime, athlete_id)  # a copy of an empty store would pass for a backup
    runtime.database.back_up(copy)


def migrate(settings: Settings, source: Path | None) -> Migration:
    """It takes no runtime, since a runtime refuses a shared store that is out of date."""
    if source and not source.is_file():
        raise InputError(f"{source} does not exist. Name the stridewatch.db file.")
    copied = None
    with open_database(settings.store_url, settings.sealing_keys, upgrade=True) as database:
        if can_hold_a_queue(database):
            prepare_queue(database)
        if source:
            with open_database(f"sqlite:///{source.absolute()}", settings.sealing_keys) as old:
                copied = copy_store(old, database)
        return Migration(copied, reseal(database) if settings.sealing_keys else None)

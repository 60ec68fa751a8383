from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from stridewatch.domain.core.wording import count
from stridewatch.domain.errors import InputError
from stridewatch.storage.database import open_database
from stridewatch.storage.moving import copy_store, reseal
from stridewatch.storage.postgres import Postgres
from stridewatch.worker.load_settings import load_settings
from stridewatch.worker.views.output import show


def command(
    source: Annotated[
        Path | None, typer.Option("--from", metavar="FILE", help="An SQLite store to copy in. Stop it first.")
    ] = None,
) -> None:
    """Bring the store up to this version, and encrypt its credentials with the first of the secret keys."""
    settings, said = load_settings(), []
    if source and not source.is_file():
        raise InputError(f"{source} does not exist. Name the stridewatch.db file.")
    with open_database(settings.store_url, settings.sealing_keys, upgrade=True) as database:
        if isinstance(database, Postgres) and find_spec("procrastinate"):
            from stridewatch.worker.fleet import prepare_queue

            prepare_queue(database)
        if source:
            with open_database(f"sqlite:///{source.absolute()}", settings.sealing_keys) as old:
                said.append(f"Copied {count(copy_store(old, database), 'athlete')}.")
        if settings.sealing_keys:
            said.append(f"Encrypted {count(reseal(database), 'credential')} with the first key.")
    show([" ".join(["The store is up to date.", *said])])

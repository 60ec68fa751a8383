from pathlib import Path
from typing import Annotated

import typer

from stridewatch.domain.core.wording import count
from stridewatch.worker.load_settings import load_settings
from stridewatch.worker.usecases.upkeep import migrate
from stridewatch.worker.views.output import show


def command(
    source: Annotated[
        Path | None, typer.Option("--from", metavar="FILE", help="An SQLite store to copy in. Stop it first.")
    ] = None,
) -> None:
    """Bring the store up to this version, and encrypt its credentials with the first of the secret keys."""
    migration = migrate(load_settings(), source)
    sentences = ["The store is up to date."]
    if migration.copied_athletes is not None:
        sentences.append(f"Copied {count(migration.copied_athletes, 'athlete')}.")
    if migration.sealed_credentials is not None:
        sentences.append(f"Encrypted {count(migration.sealed_credentials, 'credential')} with the first key.")
    show([" ".join(sentences)])

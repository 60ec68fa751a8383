"""Importing the athlete's own files."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path

from stridewatch.domain.core.units import Units
from stridewatch.domain.errors import InputError
from stridewatch.providers.files.imports.archives import File, files_at
from stridewatch.worker.accounts.lookup import person_or_newcomer
from stridewatch.worker.accounts.parts import lives_by_files
from stridewatch.worker.runtime import Runtime, wall_clock
from stridewatch.worker.sync.imports import Importer, Tally
from stridewatch.worker.sync.pull import Progress, no_progress


def import_files(
    runtime: Runtime,
    athlete_id: str | None,
    paths: Sequence[Path],
    progress: Progress | None = None,
    now: datetime | None = None,
    units: Units | None = None,
) -> Tally:
    """Each path is a file, a zip or a folder."""
    for path in paths:
        if not path.exists():
            raise InputError(f"{path} does not exist. Check its name.")
    with files_at(paths) as files:
        if not files:
            raise InputError("There is no CSV, FIT, TCX or GPX file there. Check that it is the export.")
        now = now or wall_clock()
        person = person_or_newcomer(runtime, athlete_id, now)
        importer = Importer(person.store, person.athlete, now, is_the_only_history=lives_by_files(person))
        with person.store.between_cycles():
            return importer.import_files(_with_progress(files, progress or no_progress), units)


def _with_progress(files: Sequence[File], progress: Progress) -> Iterator[File]:
    for done, file in enumerate(files):
        progress("files", done, len(files))
        yield file

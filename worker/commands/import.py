import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from stridewatch.domain.core.wording import count
from stridewatch.domain.errors import InputError
from stridewatch.providers.files.imports.read import File, files_at
from stridewatch.worker.commands import BAD_INPUT
from stridewatch.worker.commands.opening import between_cycles, open_runtime
from stridewatch.worker.commands.options import AsJson, Now
from stridewatch.worker.cycle import wall_clock
from stridewatch.worker.imports import import_files
from stridewatch.worker.views.output import print_json, progress_bar, show

MOST_NAMED = 50

log = logging.getLogger(__name__)


def command(
    paths: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Files, zips or folders.")],
    as_json: AsJson = False,
    now: Now = None,
) -> None:
    """Import a Strava export, Intervals.icu's CSVs or FIT files. Importing twice adds nothing."""
    if absent := next((path for path in paths if not path.exists()), None):
        raise InputError(f"{absent} does not exist. Check its name.")
    if not (files := [file for path in paths for file in files_at(path)]):
        raise InputError("There is no activities.csv, CSV or FIT file there. Check that it is the export.")
    now = now or wall_clock()
    with (
        open_runtime() as runtime,
        between_cycles((job := runtime.importing_job(now)).store),
        progress_bar() as progress,
    ):

        def counted() -> Iterator[File]:
            for done, file in enumerate(files):
                if progress:
                    progress("files", done, len(files))
                yield file

        tally = import_files(job, counted(), now)
    for fault in tally.skipped[:MOST_NAMED]:
        log.warning("Skipped %s", fault)
    if tally.skipped and not (tally.added or tally.known or tally.wellness_days):
        raise typer.Exit(BAD_INPUT)
    if as_json:
        print_json(
            {
                "added": tally.added,
                "known": tally.known,
                "skipped": len(tally.skipped),
                "wellness_days": tally.wellness_days,
            }
        )
    else:
        wellness = f" Read {count(tally.wellness_days, 'day')} of wellness." if tally.wellness_days else ""
        show([f"Added {count(tally.added, 'recording')}; {tally.known} known, {len(tally.skipped)} skipped.{wellness}"])

import logging
from pathlib import Path
from typing import Annotated

import typer

from stridewatch.domain.core.wording import count
from stridewatch.worker.commands.athlete_option import chosen_athlete
from stridewatch.worker.commands.exit_codes import BAD_INPUT
from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.commands.options import AsJson, Now, UnitsOption
from stridewatch.worker.usecases.importing import import_files
from stridewatch.worker.views.output import print_json, progress_bar, show

MOST_NAMED = 50

log = logging.getLogger(__name__)


def command(
    paths: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Files, zips or folders.")],
    units: UnitsOption = None,
    as_json: AsJson = False,
    now: Now = None,
) -> None:
    """Import an export of Garmin, Strava or Intervals.icu, or FIT, TCX and GPX files. Importing twice adds nothing."""
    with open_runtime() as runtime, progress_bar() as progress:
        tally = import_files(runtime, chosen_athlete(), paths, progress, now, units)
    for fault in tally.skipped[:MOST_NAMED]:
        log.warning("Skipped %s", fault)
    if tally.skipped and not tally.has_read_anything:
        raise typer.Exit(BAD_INPUT)
    skipped = len(tally.skipped)
    if as_json:
        print_json(
            {
                "added": tally.added,
                "known": tally.known,
                "skipped": skipped,
                "wellness_days": tally.wellness_days,
                "remarks": list(tally.remarks),
            }
        )
    else:
        wellness = f" Read {count(tally.wellness_days, 'day')} of wellness." if tally.wellness_days else ""
        show(
            [
                f"Added {count(tally.added, 'recording')}; {tally.known} known, {skipped} skipped.{wellness}",
                *tally.remarks,
            ]
        )

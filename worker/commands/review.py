from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from stridewatch.providers.files.disk import write_atomically
from stridewatch.worker.commands.opening import stored_job
from stridewatch.worker.commands.options import AsJson, Now, day_option
from stridewatch.worker.cycle import wall_clock
from stridewatch.worker.reviews import Span, review
from stridewatch.worker.views.output import print_json, show
from stridewatch.worker.views.page import as_page


def command(
    span: Annotated[Span, typer.Argument(case_sensitive=False, help="session, week or block.")] = Span.WEEK,
    day: Annotated[date | None, day_option("--day", "A day within it. Default: the latest.")] = None,
    html: Annotated[Path | None, typer.Option("--html", metavar="FILE", help="Write a page with charts.")] = None,
    as_json: AsJson = False,
    now: Now = None,
) -> None:
    """What was expected, what was observed, plausible reasons, and what changes. Makes no request."""
    with stored_job() as job:
        result, blocks = review(job, span, day, now or wall_clock())
    if html:
        write_atomically(html, as_page(blocks).encode(), private=True)
    if as_json:
        texts = {name: getattr(result, name) for name in ("expected", "observed", "reasons", "changes")}
        print_json({"first_day": result.days.first, "last_day": result.days.last, **texts})
    else:
        show([f"Written to {html}."] if html else blocks)

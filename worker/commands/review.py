from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from stridewatch.domain.assessment.review import Span
from stridewatch.worker.commands.athlete_option import chosen_athlete
from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.commands.options import AsJson, Now, day_option
from stridewatch.worker.usecases.looking_back import review_training
from stridewatch.worker.views.output import print_json, save, show
from stridewatch.worker.views.page import as_page
from stridewatch.worker.views.review import review_document, review_report


def command(
    span: Annotated[Span, typer.Argument(case_sensitive=False, help="session, week or block.")] = Span.WEEK,
    day: Annotated[date | None, day_option("--day", "A day within it. Default: the latest.")] = None,
    html: Annotated[Path | None, typer.Option("--html", metavar="FILE", help="Write a page with charts.")] = None,
    as_json: AsJson = False,
    now: Now = None,
) -> None:
    """What was expected, what was observed, plausible reasons, and what changes. Makes no request."""
    with open_runtime() as runtime:
        review = review_training(runtime, chosen_athlete(), span, day, now)
    if html:
        save(html, as_page(review_report(review)), private=True)
    if as_json:
        print_json(review_document(review))
    else:
        show([f"Written to {html}."] if html else review_report(review))

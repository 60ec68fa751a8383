from typing import Annotated

import typer

from stridewatch.domain.errors import InputError
from stridewatch.worker.commands.opening import stored_job
from stridewatch.worker.commands.options import AsJson
from stridewatch.worker.pages import PAGES, page_token
from stridewatch.worker.views.output import print_json, show


def command(
    base: Annotated[
        str, typer.Option("--base", metavar="URL", help="Where serve is reached.")
    ] = "http://127.0.0.1:8377",
    renew: Annotated[bool, typer.Option("--renew", help="Make new addresses; the old ones stop working.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show the secret addresses of the feed, the review and the race card. Anyone who has one can read them all."""
    with stored_job() as job:
        if job.is_member:
            raise InputError(
                "Only the install's owner has links. `review --html` and `race card --html` write the pages."
            )
        token = page_token(job, renew)
    links = {name: f"{base.rstrip('/')}/pages/{token}/{name}" for name in PAGES if job.is_local or name != "notes.ics"}
    if as_json:
        print_json(links)
    else:
        show(["\n".join(links.values())])

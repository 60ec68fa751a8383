from typing import Annotated

import typer

from stridewatch.worker.commands.athlete_option import chosen_athlete
from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.commands.options import AsJson
from stridewatch.worker.usecases.links import page_access
from stridewatch.worker.views.output import print_json, show, show_code_to_scan
from stridewatch.worker.web.pages import addresses


def command(
    base: Annotated[
        str, typer.Option("--base", metavar="URL", help="Where serve is reached.")
    ] = "http://127.0.0.1:8377",
    renew: Annotated[
        bool,
        typer.Option("--renew", help="Make new addresses; the old ones stop working, and browsers are signed out."),
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Show the address that signs a browser in, and the read-only ones of the feed, the review and the race card."""
    with open_runtime() as runtime:
        links = addresses(base, page_access(runtime, chosen_athlete(), renew))
    if as_json:
        print_json(links)
    else:
        show(["\n".join(links.values())])
        show_code_to_scan(
            links["home"], "The last address signs a browser in, and so does this code. Keep them secret."
        )

from typing import Annotated

import typer

from stridewatch.worker.commands.athlete_option import chosen_athlete
from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.commands.options import AsJson
from stridewatch.worker.usecases.status import status
from stridewatch.worker.views.blocks import safe_for_terminal
from stridewatch.worker.views.documents import checkpoint_document
from stridewatch.worker.views.markdown import as_markdown
from stridewatch.worker.views.output import print_json, show
from stridewatch.worker.views.status import status_report


def command(
    as_json: AsJson = False,
    markdown: Annotated[bool, typer.Option("--markdown", "--md", help="Print Markdown.")] = False,
) -> None:
    """Show the checkpoint of the latest cycle. Makes no request."""
    with open_runtime() as runtime:
        checkpoint = status(runtime, chosen_athlete())
    if as_json:
        print_json(checkpoint_document(checkpoint))
    elif markdown:
        typer.echo(safe_for_terminal(as_markdown(status_report(checkpoint))))
    else:
        show(status_report(checkpoint))

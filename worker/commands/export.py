from pathlib import Path
from typing import Annotated

import typer

from stridewatch.worker.commands.athlete_option import chosen_athlete
from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.commands.options import AsJson
from stridewatch.worker.usecases.leaving import export_data
from stridewatch.worker.views.export import export_document, export_report
from stridewatch.worker.views.markdown import as_markdown
from stridewatch.worker.views.output import as_json_text, print_json, save, show


def command(
    out: Annotated[
        Path | None, typer.Option("--out", metavar="FOLDER", help="Default: export in the home folder.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Write all of your stored data as JSON and as Markdown. Keys and tokens are left out."""
    with open_runtime() as runtime:
        export = export_data(runtime, chosen_athlete())
    if as_json and out is None:
        print_json(export_document(export))
        return
    folder = out or export.usual_folder
    json_file = folder / f"{export.athlete.id}.json"
    markdown_file = folder / f"{export.athlete.id}.md"
    save(json_file, as_json_text(export_document(export)) + "\n", private=True)
    save(markdown_file, as_markdown(export_report(export)) + "\n", private=True)
    if as_json:
        print_json({"files": [str(json_file), str(markdown_file)]})
    else:
        show([f"Wrote {json_file} and {markdown_file}."])

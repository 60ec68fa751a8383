from collections import Counter
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from stridewatch.domain.squad.roster import Need, roster_line
from stridewatch.domain.training.history import GARMIN_CREDIT
from stridewatch.providers.files.disk import write_atomically
from stridewatch.providers.files.tables.values import as_csv
from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.commands.options import AsJson, Now
from stridewatch.worker.views.blocks import Block, Heading, Table
from stridewatch.worker.views.output import print_json, show
from stridewatch.worker.views.page import as_page

COLUMNS = ("id", "name", "need", "new", "reasons")


def command(
    as_json: AsJson = False,
    csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
    html: Annotated[Path | None, typer.Option("--html", metavar="FILE", help="Write a page.")] = None,
    peek: Annotated[bool, typer.Option("--peek", help="Leave what is new marked as new.")] = False,
    now: Now = None,
) -> None:
    """Who needs attention, the worst first, with what is new since you last looked. Makes no request."""
    now = now or datetime.now(UTC)
    with open_runtime() as runtime:
        seen_at = datetime.fromtimestamp(mark, UTC) if (mark := runtime.marks.at("roster")) else None
        overview = runtime.members.overview()
        everyone = [roster_line(*row, now, seen_at) for row in overview]
        if not peek:
            runtime.marks.set("roster", now.timestamp())
    everyone.sort(key=lambda one: (one.need, not one.is_new, one.name, one.id))
    rows = [
        (
            one.id,
            one.name,
            one.need.name.lower().replace("_", " "),
            "new" if one.is_new else "",
            " ".join(one.reasons),
        )
        for one in everyone
    ]
    tally = Counter(max(one.need, Need.ATTENTION) for one in everyone)
    report: list[Block] = [
        Heading(f"Need attention: {tally[Need.ATTENTION]}. No data: {tally[Need.NO_DATA]}. Fine: {tally[Need.FINE]}."),
        Table([name.capitalize() for name in COLUMNS], [row for row in rows if row[2] != "fine"]),
    ]
    if any(latest and latest.has_garmin_data for _, _, latest, _ in overview):
        report.append(GARMIN_CREDIT)
    if html:
        write_atomically(html, as_page(report).encode(), private=True)
    if as_json:
        print_json(
            [
                dict(zip(COLUMNS, (*row[:3], one.is_new, one.reasons), strict=True))
                for row, one in zip(rows, everyone, strict=True)
            ]
        )
    elif csv:
        typer.echo(as_csv([COLUMNS, *rows]), nl=False)
    else:
        show(report)

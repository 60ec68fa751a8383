"""The options that the plan commands share."""

import re
from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from stridewatch.domain.core.day_names import blocked_days
from stridewatch.domain.core.days import Blocked
from stridewatch.domain.plan.reading import Order
from stridewatch.domain.training.athlete import Level
from stridewatch.worker.commands.options import day_option, parse_number

MOST_WEEKLY_KM = 400


def parse_weekly_km(text: str) -> float:
    km = parse_number(text)
    if not 0 <= km <= MOST_WEEKLY_KM:
        raise typer.BadParameter(f"Give the kilometres that you run in a week now, from 0 to {MOST_WEEKLY_KM}.")
    return km


def parse_blocked(text: str) -> Blocked:
    try:
        return blocked_days(re.split(r"[,;\s]+", text))
    except ValueError as error:
        raise typer.BadParameter(f"{error}.") from None


File = Annotated[Path, typer.Argument(metavar="FILE", help="CSV, Markdown, XLSX, ICS or text; - is standard input.")]
Out = Annotated[
    Path | None, typer.Option("--out", metavar="FILE", help="Where to write it: .csv, .xlsx, .ics, .md or .html.")
]
Race = Annotated[
    str | None, typer.Option("--race", help="5k, 10k, half, marathon, or a distance such as 50k or 100mi.")
]
RaceDate = Annotated[date | None, day_option("--race-date", "The day of the race.")]
LevelOption = Annotated[Level, typer.Option("--level", case_sensitive=False)]
CurrentKm = Annotated[
    float | None,
    typer.Option("--current-km", parser=parse_weekly_km, metavar="N", help="The km that you run a week now."),
]
Pace = Annotated[
    str | None,
    typer.Option("--pace", metavar="M:SS", help="Your easy pace, in the plan's unit. Turns time into distance."),
]
Dates = Annotated[Order | None, typer.Option("--dates", case_sensitive=False, help="The order of dates such as 01/02.")]
Year = Annotated[int | None, typer.Option("--year", min=1970, max=2198, help="The year of the first date.")]
SheetName = Annotated[str | None, typer.Option("--sheet", help="The sheet of a workbook.")]
Summed = Annotated[
    str, typer.Option("--sum", metavar="C,D", help="The columns that add up to a week.", show_default=False)
]
From = Annotated[date | None, day_option("--from", "Of a calendar: the first day to read.")]
To = Annotated[date | None, day_option("--to", "Of a calendar: the last day to read.")]

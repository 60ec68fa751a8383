"""The options that several commands share."""

from datetime import date, datetime
from math import isfinite, nan
from typing import Annotated, Any

import typer

from stridewatch.domain.core.days import EARLIEST, LATEST
from stridewatch.domain.core.units import Units


def parse_day(text: str) -> date:
    try:
        day = date.fromisoformat(text.strip())
    except ValueError:
        raise typer.BadParameter(f"{text!r} is not a date. Write it as 2026-02-16.") from None
    return _in_range(day)


def parse_instant(text: str) -> datetime:
    try:
        instant = datetime.fromisoformat(text.strip())
    except ValueError:
        instant = None
    if instant is None or instant.tzinfo is None:
        raise typer.BadParameter(f"{text!r} is not an instant with an offset. Write it as 2026-02-16T07:00:00+01:00.")
    _in_range(instant.date())
    return instant


def parse_number(text: str) -> float:
    """It may have a decimal point or a comma."""
    try:
        number = float(str(text).replace(",", "."))
    except ValueError:
        number = nan
    if not isfinite(number):
        raise typer.BadParameter(f"{text!r} is not a number. Write it as 42 or 42.5.")
    return number


def _in_range(day: date) -> date:
    if not EARLIEST <= day < LATEST:
        raise typer.BadParameter(f"{day} is out of range. Use a date from {EARLIEST.year} to {LATEST.year - 1}.")
    return day


def confirmed(question: str) -> bool:
    """No answer counts as a no."""
    try:
        return typer.confirm(question, default=False)
    except typer.Abort:
        return False


def day_option(name: str, help: str) -> Any:
    return typer.Option(name, parser=parse_day, metavar="DATE", help=help)


AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
Now = Annotated[
    datetime | None,
    typer.Option("--now", parser=parse_instant, metavar="INSTANT", help="Act as of this ISO 8601 instant."),
]
UnitsOption = Annotated[Units | None, typer.Option("--units", case_sensitive=False, help="The unit of bare numbers.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")]

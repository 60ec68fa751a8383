"""The options that the plan commands share."""

import re
from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from stridewatch.domain.core.day_names import blocked_days
from stridewatch.domain.core.days import Blocked
from stridewatch.domain.core.units import MILE_M, Units
from stridewatch.domain.errors import InputError
from stridewatch.domain.plan.reading import Hints, Order, Reading
from stridewatch.domain.plan.written import Runner
from stridewatch.domain.race.goal import race_m
from stridewatch.domain.training.athlete import Level
from stridewatch.domain.workout.title import HALF_MARATHON_M, MARATHON_M
from stridewatch.worker.commands.options import day_option, parse_number

# The plan rules state these two to one decimal.
_AS_IN_PLANS = {HALF_MARATHON_M: 21_100, MARATHON_M: 42_200}


def plan_race_m(text: str, units: Units | None) -> float:
    distance_m = race_m(text, units)
    return _AS_IN_PLANS.get(distance_m, distance_m)


def pace_s_per_km(text: str, units: Units) -> float:
    match = re.fullmatch(r"(\d{1,2}):([0-5]\d) ?(?:min)?(?:/ ?(km|k|mi|mile))?", text.strip().lower())
    per_m = units.metres if not (match and match[3]) else MILE_M if match[3].startswith("m") else 1000
    pace = (60 * int(match[1]) + int(match[2])) * 1000 / per_m if match else 0
    if not 120 <= pace <= 1800:
        raise InputError(f"{text[:40]!r} is not a pace of 2:00 to 30:00 a km. Write it as 5:30, 5:30/km or 8:50/mi.")
    return pace


def parse_weekly_km(text: str) -> float:
    km = parse_number(text)
    if not 0 <= km <= 400:
        raise typer.BadParameter("Give the kilometres that you run in a week now, from 0 to 400.")
    return km


def parse_blocked(text: str) -> Blocked:
    try:
        return blocked_days(re.split(r"[,;\s]+", text))
    except ValueError as error:
        raise typer.BadParameter(f"{error}.") from None


def require_days(reading: Reading) -> None:
    if not reading.plan.has_days:
        raise InputError(
            "The plan gives only weekly totals. Add its days, or make a new one with `stridewatch plan build`."
        )


def hints_from(
    units: Units | None,
    dates: Order | None,
    year: int | None,
    sheet: str | None,
    summed: str,
    first: date | None,
    last: date | None,
) -> Hints:
    return Hints(units, dates, year, sheet, tuple(summed.replace(",", " ").split()), first, last)


def runner_from(reading: Reading, race: str | None, level: Level, current_km: float | None, pace: str | None) -> Runner:
    units = reading.plan.units
    return Runner(
        level,
        plan_race_m(race, units) if race is not None else None,
        None if current_km is None else 1000 * current_km,
        pace_s_per_km(pace, units) if pace is not None else None,
    )


File = Annotated[Path, typer.Argument(metavar="FILE", help="CSV, Markdown, XLSX, ICS or text; - is standard input.")]
Out = Annotated[Path | None, typer.Option("--out", metavar="FILE", help="Where to write the plan: .csv, .md or .ics.")]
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

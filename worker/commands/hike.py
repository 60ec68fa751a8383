from datetime import date, time
from pathlib import Path
from typing import Annotated, Any

import typer

from stridewatch.domain.core.units import Units
from stridewatch.domain.hike.findings import findings
from stridewatch.domain.hike.route import TERRAIN_FACTORS, Hike
from stridewatch.worker.commands import race_options as options
from stridewatch.worker.commands.athlete_option import chosen_athlete
from stridewatch.worker.commands.exit_codes import exit_if_high
from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.commands.options import AsJson, Now, day_option, parse_number
from stridewatch.worker.usecases.hike import HikeWish, RouteFile, plan_hike, save_hike
from stridewatch.worker.views.hike import hike_document, hike_report
from stridewatch.worker.views.output import print_json, save, show
from stridewatch.worker.views.page import as_page


def _figure(name: str, least: float, most: float, help: str) -> Any:
    def within_range(text: str) -> float:
        if not least <= (number := parse_number(text)) <= most:
            raise typer.BadParameter(f"Give a number from {least:g} to {most:g}.")
        return number

    return typer.Option(name, parser=within_range, metavar="N", help=help)


def _along_the_route(name: str, what: str) -> Any:
    return typer.Option(
        name, parser=parse_number, metavar="N", help=f"{what}, in km or miles along a GPX. Give each pass."
    )


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A table of legs, or a GPX.")],
    start: Annotated[time, options.time_option("--start", "When you set off.")],
    sunset: Annotated[time | None, options.time_option("--sunset", "Default: from a GPX's place and --date.")] = None,
    pace_kmh: Annotated[float, _figure("--pace-kmh", 0.1, 30, "On the flat.")] = 5,
    fitness: Annotated[float, _figure("--fitness", 0.1, 10, "0.85 fast, 1.2 relaxed, 1.4 small children.")] = 1,
    pack_kg: Annotated[float, _figure("--pack-kg", 0, 100, "The heaviest pack.")] = 8,
    break_min: Annotated[float, _figure("--break-min", 0, 240, "For each hour of walking.")] = 10,
    temp_c: options.Temperature = None,
    margin_min: Annotated[float, _figure("--margin-min", 0, 720, "Daylight to keep in reserve.")] = 60,
    as_json: AsJson = False,
    day: Annotated[date | None, day_option("--date", "Default: today.")] = None,
    place: options.PlaceOption = None,
    terrain: Annotated[str, typer.Option("--terrain", help=f"Of a GPX: {', '.join(TERRAIN_FACTORS)}.")] = "path",
    html: options.Html = None,
    units: Annotated[Units, typer.Option("--units", case_sensitive=False)] = Units.KM,
    keep: Annotated[bool, typer.Option("--save", help="Keep it for the hike on your calendar on --date.")] = False,
    now: Now = None,
    forecast: options.Forecast = None,
    water_at: Annotated[list[float] | None, _along_the_route("--water-at", "A refill")] = None,
    exit_at: Annotated[list[float] | None, _along_the_route("--exit-at", "A way off the route")] = None,
) -> None:
    """Plan a hike: timetable, daylight, water, ways out and a page for home. Exits 1 for a danger."""
    hike = Hike(
        legs=(),
        start=start,
        sunset=sunset,
        pace_kmh=pace_kmh,
        fitness=fitness,
        pack_kg=pack_kg,
        break_min=break_min,
        margin_min=margin_min,
        place=place,
    )
    route = RouteFile(file, terrain.lower(), units, tuple(water_at or ()), tuple(exit_at or ()))
    with open_runtime() as runtime:
        planned = plan_hike(runtime, chosen_athlete(), HikeWish(hike, route, day, temp_c, forecast), now)
        if keep:
            save_hike(runtime, chosen_athlete(), planned)

    report = hike_report(planned, file.stem)
    if html:
        save(html, as_page(report, "guide"))
        report.append(f"Written to {html}.")
    if as_json:
        print_json(hike_document(planned.plan))
    else:
        show(report)
    exit_if_high(finding.severity for finding in findings(planned.plan))

from dataclasses import replace
from datetime import date, time
from pathlib import Path
from typing import Annotated, Any

import typer

from stridewatch.domain.core.finding import Severity
from stridewatch.domain.core.units import Units
from stridewatch.domain.errors import InputError
from stridewatch.domain.hike.route import TERRAIN, Hike, legs_of
from stridewatch.domain.hike.timetable import Timetable
from stridewatch.providers.files import routes
from stridewatch.providers.files.disk import decoded, read_bytes, write_atomically
from stridewatch.worker.commands import HIGH_FINDING
from stridewatch.worker.commands import race_options as options
from stridewatch.worker.commands.options import AsJson, Now, day_option, parse_number, today_at
from stridewatch.worker.views.hike import hike_document, hike_report
from stridewatch.worker.views.output import print_json, show
from stridewatch.worker.views.page import as_page

LARGEST_BYTES = 20 * 2**20


def _figure(name: str, least: float, most: float, help: str) -> Any:
    def within_range(text: str) -> float:
        if not least <= (number := parse_number(text)) <= most:
            raise typer.BadParameter(f"Give a number from {least:g} to {most:g}.")
        return number

    return typer.Option(name, parser=within_range, metavar="N", help=help)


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
    terrain: Annotated[str, typer.Option("--terrain", help=f"Of a GPX: {', '.join(TERRAIN)}.")] = "path",
    html: options.Html = None,
    units: Annotated[Units, typer.Option("--units", case_sensitive=False)] = Units.KM,
    save: Annotated[bool, typer.Option("--save", help="Keep it for the hike on your calendar on --date.")] = False,
    now: Now = None,
) -> None:
    """Plan a hike: timetable, daylight, water and food. Exits 1 if it ends after dark."""
    hike = Hike((), start, sunset, pace_kmh, fitness, pack_kg, break_min, 18 if temp_c is None else temp_c, margin_min)
    hike, said = _with_route(hike, file, terrain.lower(), units), []
    hike = replace(hike, place=place or hike.place)
    if hike.place and sunset is None:
        from stridewatch.providers.weather.sun import sunrise_and_sunset, zone_at

        day, zone = day or today_at(now), zone_at(hike.place)
        hike = (
            replace(hike, sunrise=sun[0], sunset=sun[1]) if (sun := sunrise_and_sunset(hike.place, day, zone)) else hike
        )
        said.append(
            f"Sunset is computed for {day} in {zone.key}." if sun else "The sun does not rise or set there that day."
        )
    table = Timetable(hike)
    report = [*hike_report(table, file.stem, day, units), *said]
    if save:
        _save(hike, day)
    if html:
        write_atomically(html, as_page(report).encode())
    if as_json:
        print_json(hike_document(table))
    else:
        show(report)
    if any(finding.severity is Severity.HIGH for finding in table.findings):
        raise typer.Exit(HIGH_FINDING)


def _with_route(hike: Hike, file: Path, terrain: str, units: Units) -> Hike:
    content = read_bytes(file, LARGEST_BYTES)
    if file.suffix.lower() == ".gpx" or decoded(content[:200]).lstrip().startswith("<"):
        from stridewatch.providers.files.gpx import course_in

        if terrain not in TERRAIN:
            raise InputError(f"--terrain must be one of {', '.join(TERRAIN)}.")
        course = course_in(decoded(content), str(file))
        return replace(hike, legs=legs_of(course, terrain), place=course.place)
    try:
        return replace(hike, legs=routes.read_legs(content, units))
    except InputError as error:
        raise InputError(f"{file}: {error}") from None


def _save(hike: Hike, day: date | None) -> None:
    from stridewatch.worker.commands.opening import stored_job

    if day is None:
        raise InputError("--save needs --date, the day of the hike on your calendar.")
    with stored_job() as job:
        job.store.save_state(f"hike:{day}", hike)

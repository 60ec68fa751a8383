"""Planning a hike, and keeping the plan for the calendar's note."""

from dataclasses import dataclass, replace
from datetime import date, datetime
from pathlib import Path

from stridewatch.domain.core.units import Units
from stridewatch.domain.errors import InputError
from stridewatch.domain.hike.route import TERRAIN_FACTORS, Hike, legs_of
from stridewatch.domain.hike.timetable import Timetable
from stridewatch.domain.outdoors.place import Place
from stridewatch.providers.files.disk import read_bytes
from stridewatch.providers.files.gpx import LARGEST_BYTES, course_in, is_gpx
from stridewatch.providers.files.routes import read_legs
from stridewatch.providers.weather.sun import sunrise_and_sunset, zone_at
from stridewatch.worker.runtime import Runtime, local_date


@dataclass(frozen=True, slots=True)
class RouteFile:
    path: Path  # of a table of legs, or of a GPX
    terrain: str = "path"  # of a GPX
    units: Units = Units.KM  # of a table's columns that name none


@dataclass(frozen=True, slots=True)
class PlannedHike:
    timetable: Timetable
    day: date | None
    remark: str | None = None  # on where its sunset comes from
    route_remarks: tuple[str, ...] = ()  # on how its GPX was taken


def plan_hike(hike: Hike, route: RouteFile, day: date | None = None, now: datetime | None = None) -> PlannedHike:
    """`hike` holds all but the legs. A sunset that it lacks is computed, where the place is known."""
    hike, remarks = _with_route(hike, route)
    if hike.place is None or hike.sunset is not None:
        return PlannedHike(Timetable(hike), day, route_remarks=remarks)
    return replace(_with_daylight(hike, hike.place, day or local_date(now)), route_remarks=remarks)


def save_hike(runtime: Runtime, athlete_id: str | None, planned: PlannedHike) -> None:
    # This brings SQLAlchemy, which is heavy, and which planning alone does not need.
    from stridewatch.worker.accounts.lookup import stored_person

    if planned.day is None:
        raise InputError("--save needs --date, the day of the hike on your calendar.")
    stored_person(runtime, athlete_id).store.save_hike(planned.day, planned.timetable.hike)


def _with_route(hike: Hike, route: RouteFile) -> tuple[Hike, tuple[str, ...]]:
    content = read_bytes(route.path, LARGEST_BYTES)
    if route.path.suffix.lower() == ".gpx" or is_gpx(content):
        if route.terrain not in TERRAIN_FACTORS:
            raise InputError(f"--terrain must be one of {', '.join(TERRAIN_FACTORS)}.")
        course = course_in(content, str(route.path))
        if not course.has_heights:
            # A timetable for level ground could leave a party on the hill in the dark.
            raise InputError(f"{route.path} has no heights. Add them in a route planner, or give a table of legs.")
        return replace(hike, legs=legs_of(course, route.terrain), place=hike.place or course.place), course.remarks
    try:
        return replace(hike, legs=read_legs(content, route.units)), ()
    except InputError as error:
        raise InputError(f"{route.path}: {error}") from None


def _with_daylight(hike: Hike, place: Place, day: date) -> PlannedHike:
    zone = zone_at(place)
    sun = sunrise_and_sunset(place, day, zone)
    if sun is None:
        return PlannedHike(Timetable(hike), day, "The sun does not rise or set there that day.")
    sunrise, sunset = sun
    table = Timetable(replace(hike, sunrise=sunrise, sunset=sunset))
    return PlannedHike(table, day, f"Sunset is computed for {day} in {zone.key}.")

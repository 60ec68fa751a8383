"""Planning a hike, and keeping the plan for the calendar's note."""

from dataclasses import dataclass, replace
from datetime import date, datetime
from pathlib import Path

from stridewatch.domain.core.units import Units
from stridewatch.domain.errors import InputError
from stridewatch.domain.hike.plan import HikePlan
from stridewatch.domain.hike.route import TERRAIN_FACTORS, Hike, legs_of, with_its_top
from stridewatch.domain.hike.timetable import Timetable
from stridewatch.domain.outdoors.course import Course, Station
from stridewatch.providers.files.disk import read_bytes
from stridewatch.providers.files.gpx import LARGEST_BYTES, course_in, is_gpx
from stridewatch.providers.files.routes import read_legs
from stridewatch.providers.weather.sun import sunrise_and_sunset, zone_at
from stridewatch.worker.accounts.background import background_of, forecasts_if_wanted, person_if_any
from stridewatch.worker.runtime import Runtime, local_date, wall_clock
from stridewatch.worker.sync.surroundings import hike_in_its_weather


@dataclass(frozen=True, slots=True)
class RouteFile:
    path: Path  # of a table of legs, or of a GPX
    terrain: str = "path"  # of a GPX
    units: Units = Units.KM  # of a table's columns that name none, and of the distances below
    water_at: tuple[float, ...] = ()  # along a GPX
    exit_at: tuple[float, ...] = ()


@dataclass(frozen=True, slots=True)
class HikeWish:
    hike: Hike
    route: RouteFile | None  # it gives the legs, unless the hike has its own
    day: date | None = None
    temp_c: float | None = None  # it outranks the forecast's
    forecast: bool | None = None  # whether to ask for one


@dataclass(frozen=True, slots=True)
class PlannedHike:
    plan: HikePlan
    day: date | None
    sources: tuple[str, ...]  # these say how its GPX was taken, and where its sunset comes from


def plan_hike(runtime: Runtime, athlete_id: str | None, wish: HikeWish, now: datetime | None = None) -> PlannedHike:
    hike, sources = _with_route(wish.hike, wish.route) if wish.route else (with_its_top(wish.hike), ())
    if wish.temp_c is not None:
        hike = replace(hike, temp_c=wish.temp_c)
    day = wish.day
    if hike.place and hike.sunset is None:
        day = day or local_date(now)
        hike, source = _with_daylight(hike, day)
        sources += (source,)
    person = person_if_any(runtime, athlete_id)
    units = wish.route.units if wish.route else background_of(runtime, person).units
    plan = HikePlan(Timetable(replace(hike, day=day)), units)
    if person:
        from stridewatch.worker.sync.assessing import assess_stored  # it brings SQLAlchemy, which is heavy

        plan = replace(plan, health=assess_stored(person.store, person.athlete, now or wall_clock()).health)
    if hike.place and (forecasts := forecasts_if_wanted(runtime, person, wish.forecast, now or wall_clock())):
        day = day or local_date(now)
        plan = hike_in_its_weather(plan, day, forecasts, keeps_its_temperature=wish.temp_c is not None)
    return PlannedHike(plan, day, sources)


def save_hike(runtime: Runtime, athlete_id: str | None, planned: PlannedHike) -> None:
    # This brings SQLAlchemy, which is heavy, and which planning alone does not need.
    from stridewatch.worker.accounts.lookup import stored_person

    if planned.day is None:
        raise InputError("--save needs --date, the day of the hike on your calendar.")
    stored_person(runtime, athlete_id).store.save_hike(planned.day, planned.plan.table.hike)


def _with_route(hike: Hike, route: RouteFile) -> tuple[Hike, tuple[str, ...]]:
    content = read_bytes(route.path, LARGEST_BYTES)
    if route.path.suffix.lower() == ".gpx" or is_gpx(content):
        return _along(course_in(content, str(route.path)), hike, route)
    if route.water_at or route.exit_at:
        raise InputError("--water-at and --exit-at are for a GPX. In a table, use the columns water_at_end and exit.")
    try:
        return with_its_top(replace(hike, legs=read_legs(content, route.units))), ()
    except InputError as error:
        raise InputError(f"{route.path}: {error}") from None


def _along(course: Course, hike: Hike, route: RouteFile) -> tuple[Hike, tuple[str, ...]]:
    if route.terrain not in TERRAIN_FACTORS:
        raise InputError(f"--terrain must be one of {', '.join(TERRAIN_FACTORS)}.")
    if not course.has_heights:
        # A timetable for level ground could leave a party on the hill in the dark.
        raise InputError(f"{route.path} has no heights. Add them in a route planner, or give a table of legs.")
    units = route.units
    marked = [Station(f"{at:g} {units}", at * units.metres, has_water=True) for at in route.water_at]
    marked += [Station(f"{at:g} {units}", at * units.metres, is_exit=True) for at in route.exit_at]
    if beyond := [station.name for station in marked if not 0 <= station.at_m <= course.distance_m]:
        raise InputError(f"{beyond[0]} is not on the route, which is {units.distance(course.distance_m)} long.")
    legs = legs_of(replace(course, stations=(*course.stations, *marked)), route.terrain)

    remarks = list(course.remarks)
    if not any(leg.water_at_end or leg.exit_at_end for leg in legs):
        remarks.append("It marks no water and no exits; add those that you know with --water-at and --exit-at.")
    sources = (f"The route file: {' '.join(remarks)}",) if remarks else ()
    return replace(hike, legs=legs, place=hike.place or course.place, tops=course.tops, finish=course.finish), sources


def _with_daylight(hike: Hike, day: date) -> tuple[Hike, str]:
    assert hike.place
    zone = zone_at(hike.place)
    sun = sunrise_and_sunset(hike.place, day, zone)
    if sun is None:
        return hike, "The sun does not rise or set there that day."
    sunrise, sunset = sun
    return replace(hike, sunrise=sunrise, sunset=sunset), f"Sunset is computed for {day} in {zone.key}."

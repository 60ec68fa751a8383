"""What a person says about a race, laid over what is stored for it."""

import re
from dataclasses import dataclass, replace
from datetime import time
from pathlib import Path

from stridewatch.domain.errors import InputError
from stridewatch.domain.outdoors.course import Course, Station
from stridewatch.domain.outdoors.place import Place
from stridewatch.domain.race.brief import Setup, Style
from stridewatch.domain.race.goal import goals_s
from stridewatch.providers.files.disk import read_bytes
from stridewatch.providers.files.gpx import read_course
from stridewatch.providers.files.routes import LIMITS, read_stations

OF_THIS_RACE_WITHIN = 0.1  # a course that differs from the race by more may hold other races too
SCALED_WITHIN = 0.25  # a course that differs from the race by more is taken for the wrong file

_NO_FUEL = re.compile(r"no(?:ne|thing|t)?\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class AboutTheRace:
    """None is not said."""

    distance: str | None = None
    goal: str | None = None
    style: Style | None = None
    start: time | None = None
    place: Place | None = None
    fuel: str | None = None
    is_first_race: bool | None = None
    gpx: Path | None = None
    stations: Path | None = None

    def course(self) -> Course | None:
        return read_course(self.gpx) if self.gpx else None


def changed_setup(setup: Setup, about: AboutTheRace, course: Course | None, distance_m: float) -> Setup:
    if course and about.gpx:
        if abs(course.distance_m / distance_m - 1) > OF_THIS_RACE_WITHIN:
            course = read_course(about.gpx, distance_m)
        setup = replace(setup, course=_scaled(course, distance_m), place=course.place)
    fuel = setup.fuel if about.fuel is None else about.fuel
    setup = replace(
        setup,
        style=about.style or setup.style,
        start=about.start or setup.start,
        place=about.place or setup.place,
        fuel="" if _NO_FUEL.match(fuel) else fuel,
        is_first_race=setup.is_first_race if about.is_first_race is None else about.is_first_race,
        goals_s=setup.goals_s if about.goal is None else goals_s(about.goal, distance_m),
    )
    if about.stations:
        setup = replace(setup, stations=_stations_in(about.stations, setup.start))
    return setup


def _scaled(course: Course, distance_m: float) -> Course:
    if abs(course.distance_m / distance_m - 1) > SCALED_WITHIN:
        raise InputError(
            f"The GPX is {course.distance_m / 1000:.1f} km, but the race {distance_m / 1000:.1f} km. Check both."
        )
    return course.scaled_to(distance_m)


def _stations_in(path: Path, start: time | None) -> tuple[Station, ...]:
    content = read_bytes(path, LIMITS.size_bytes)
    try:
        return read_stations(content, start)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None

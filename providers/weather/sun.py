"""Computes sunrise, sunset and darkness, without a request."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from astral import Observer, sun

from stridewatch.domain.outdoors.place import Place

SUNSET_ELEVATION_DEGREES = -0.833  # of the sun's centre, when its upper edge is seen on the horizon
_STEP = timedelta(minutes=10)  # how finely darkness is timed


def zone_at(place: Place) -> ZoneInfo:
    from tzfpy import get_tz  # its maps take memory, so they are loaded only for a place

    return ZoneInfo(get_tz(place.longitude, place.latitude) or "UTC")


def sunrise_and_sunset(place: Place, day: date, zone: ZoneInfo) -> tuple[time, time] | None:
    """Returns both times to the minute, or None in a polar day or night."""
    observer = Observer(place.latitude, place.longitude)
    try:
        sunrise = sun.sunrise(observer, day, zone)
        sunset = sun.sunset(observer, day, zone)
    except ValueError:
        return None
    return time(sunrise.hour, sunrise.minute), time(sunset.hour, sunset.minute)


def is_dark(place: Place, moment: datetime) -> bool:
    observer = Observer(place.latitude, place.longitude)
    return sun.elevation(observer, moment, with_refraction=False) < SUNSET_ELEVATION_DEGREES


def darkness_s(place: Place, start: datetime, length: timedelta) -> tuple[tuple[float, float], ...]:
    """Returns the beginning and end of each spell between sunset and sunrise, in seconds from the start."""
    spells: list[tuple[float, float]] = []
    step_s = _STEP.total_seconds()
    for index in range(length // _STEP + 1):
        at_s = index * step_s
        moment = datetime.fromtimestamp(start.timestamp() + at_s, ZoneInfo("UTC"))
        if not is_dark(place, moment):
            continue
        began_s = at_s
        if spells and spells[-1][1] == at_s:  # the last spell goes on
            began_s, _ = spells.pop()
        spells.append((began_s, at_s + step_s))
    return tuple(spells)

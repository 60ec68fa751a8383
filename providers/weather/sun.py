"""Sunrise and sunset, computed without a request."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from astral import Observer, sun

from stridewatch.domain.outdoors.place import Place

_STEP = timedelta(minutes=10)


def zone_at(place: Place) -> ZoneInfo:
    from tzfpy import get_tz  # its maps take memory, so they are loaded only for a place

    return ZoneInfo(get_tz(place.longitude, place.latitude) or "UTC")


def sunrise_and_sunset(place: Place, day: date, zone: ZoneInfo) -> tuple[time, time] | None:
    """None in a polar day or night."""
    observer = Observer(place.latitude, place.longitude)
    try:
        rise, fall = sun.sunrise(observer, day, zone), sun.sunset(observer, day, zone)
    except ValueError:
        return None
    return time(rise.hour, rise.minute), time(fall.hour, fall.minute)


def is_dark(place: Place, moment: datetime) -> bool:
    return sun.elevation(Observer(place.latitude, place.longitude), moment, with_refraction=False) < -0.833


def darkness_s(place: Place, start: datetime, length: timedelta) -> tuple[tuple[float, float], ...]:
    """The spells between sunset and sunrise, in seconds from the start."""
    spells: list[tuple[float, float]] = []
    step_s = _STEP.total_seconds()
    for at_s in (index * step_s for index in range(length // _STEP + 1)):
        if is_dark(place, datetime.fromtimestamp(start.timestamp() + at_s, ZoneInfo("UTC"))):
            goes_on = spells and spells[-1][1] == at_s
            spells.append((spells.pop()[0] if goes_on else at_s, at_s + step_s))
    return tuple(spells)

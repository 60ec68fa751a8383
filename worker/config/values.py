"""Settings as people type them, read into checked values. A `ValueError` says what a right one looks like."""

import os
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, get_args
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, available_timezones

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, SecretStr

from stridewatch.domain.core.day_names import blocked_days
from stridewatch.domain.core.days import Blocked
from stridewatch.domain.outdoors.place import Place, place_in
from stridewatch.domain.training.sport import KNOWN_SPORTS

Weekday = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
WEEK_STARTS: tuple[Weekday, ...] = get_args(Weekday)

_SPELLINGS = {
    **{day[:3]: day for day in WEEK_STARTS},
    **dict.fromkeys(("mile", "miles", "imperial"), "mi"),
    **dict.fromkeys(("kilometres", "kilometers", "metric"), "km"),
}


def _word(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    word = value.strip().lower()
    return _SPELLINGS.get(word, word)


def _token(value: Any) -> Any:
    if not isinstance(value, str | int):
        return value
    token = str(value).strip()
    if not (token.isascii() and token.isprintable()) or " " in token:
        raise ValueError("it holds a space or an unusual character; copy it again")
    return token or None


def _address(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0 or " " in url:
        raise ValueError("it should be an address that starts with https://")
    if parts.username or parts.query or parts.fragment or not (url.isascii() and url.isprintable()):
        raise ValueError("it should be a plain address, without a password or a query")
    return url.rstrip("/")


def _zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (KeyError, ValueError, OSError):
        zones = {zone.lower(): zone for zone in available_timezones()}
    written = name.lower().replace(" ", "_")
    if written in zones:
        return zones[written]
    near = [zone for zone in zones if zone.endswith(f"/{written}")] or get_close_matches(written, zones, 1)
    example = zones[near[0]] if near else "Europe/Lisbon"
    raise ValueError(f"it should be a time zone name such as {example}")


def _list(value: Any) -> Any:
    """The environment can only give a list as text."""
    if not isinstance(value, str):
        return value
    return [item.strip(" \"'") for item in value.strip("[] ").split(",") if item]


def on_one_line(value: Any) -> Any:
    """In the file, several values may stand as a list."""
    return " ".join(map(str, value)) if isinstance(value, list) else value


def _sport(name: str) -> str:
    known = {sport.lower(): sport for sport in KNOWN_SPORTS}
    sport = known.get(name.lower().replace(" ", ""))
    if sport is None:
        raise ValueError(f"it should list sports out of {', '.join(sorted(KNOWN_SPORTS))}")
    return sport


def _blocked(value: Any) -> Blocked:
    try:
        return blocked_days(map(str, _list(value)))
    except TypeError:
        raise ValueError("it should list weekdays or dates") from None


def _place(value: Any) -> Place:
    return place_in(str(value).strip("[]"))


def _absolute(path: Path) -> Path:
    return Path(os.path.expanduser(path)).absolute()


IN_ANY_SPELLING = BeforeValidator(_word)

Address = Annotated[str, AfterValidator(_address)]
BlockedDays = Annotated[Blocked, PlainValidator(_blocked)]
MapPoint = Annotated[Place, PlainValidator(_place)]
Secret = Annotated[SecretStr | None, BeforeValidator(_token)]
Sports = Annotated[frozenset[Annotated[str, AfterValidator(_sport)]], BeforeValidator(_list), Field(min_length=1)]
UserPath = Annotated[Path, AfterValidator(_absolute)]
ZoneName = Annotated[str, AfterValidator(_zone)]

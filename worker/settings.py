"""Every setting, with its default and its checks."""

import os
from datetime import date
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, get_args
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, available_timezones

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    SecretStr,
)
from pydantic_settings import BaseSettings, SettingsConfigDict

from stridewatch.domain.core.day_names import blocked_days
from stridewatch.domain.core.days import NOTHING_BLOCKED, Blocked
from stridewatch.domain.core.units import Units
from stridewatch.domain.outdoors.place import Place, place_in
from stridewatch.domain.training.athlete import HealthNotes, Level, PlanBy
from stridewatch.domain.training.sport import KNOWN_SPORTS, RUNS
from stridewatch.providers.rows import ID_PATTERN
from stridewatch.worker.config_file import PREFIX

Weekday = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
WEEK_STARTS: tuple[Weekday, ...] = get_args(Weekday)
_SPELLINGS = {
    **{day[:3]: day for day in WEEK_STARTS},
    **dict.fromkeys(("mile", "miles", "imperial"), "mi"),
    **dict.fromkeys(("kilometres", "kilometers", "metric"), "km"),
}


def as_word(value: Any) -> Any:
    return _SPELLINGS.get(word := value.strip().lower(), word) if isinstance(value, str) else value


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
    if (written := name.lower().replace(" ", "_")) in zones:
        return zones[written]
    near = [zone for zone in zones if zone.endswith(f"/{written}")] or get_close_matches(written, zones, 1)
    raise ValueError(f"it should be a time zone name such as {zones[near[0]] if near else 'Europe/Lisbon'}")


def _list(value: Any) -> Any:
    return [item.strip(" \"'") for item in value.strip("[] ").split(",") if item] if isinstance(value, str) else value


def _sport(name: str) -> str:
    known = {sport.lower(): sport for sport in KNOWN_SPORTS}
    if (sport := known.get(name.lower().replace(" ", ""))) is None:
        raise ValueError(f"it should list sports out of {', '.join(sorted(KNOWN_SPORTS))}")
    return sport


def _blocked(value: Any) -> Blocked:
    try:
        return blocked_days(map(str, _list(value)))
    except TypeError:
        raise ValueError("it should list weekdays or dates") from None


Secret = Annotated[SecretStr | None, BeforeValidator(_token)]
UserPath = Annotated[Path, AfterValidator(lambda path: Path(os.path.expanduser(path)).absolute())]
Address = Annotated[str, AfterValidator(_address)]
Sports = Annotated[frozenset[Annotated[str, AfterValidator(_sport)]], BeforeValidator(_list), Field(min_length=1)]


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, str_strip_whitespace=True, coerce_numbers_to_str=True)


class IntervalsSettings(Section):
    api_key: Secret = None
    athlete_id: Annotated[str, Field(pattern=ID_PATTERN)] = "0"
    base_url: Address = "https://intervals.icu/api/v1"
    webhook_secret: Secret = None
    client_id: str | None = None
    client_secret: Secret = None
    access_token: Secret = None

    @property
    def credential(self) -> SecretStr | None:
        return self.access_token or self.api_key


class StravaSettings(Section):
    client_id: str | None = None
    client_secret: Secret = None
    refresh_token: Secret = None
    base_url: Address = "https://www.strava.com/api/v3"
    oauth_url: Address = "https://www.strava.com/oauth"
    webhook_secret: Secret = None


class WeatherSettings(Section):
    base_url: Address = "https://api.open-meteo.com/v1"


class AthleteSettings(Section):
    timezone: Annotated[str, AfterValidator(_zone)] | None = None
    units: Annotated[Units, BeforeValidator(as_word)] | None = None
    week_start: Annotated[Weekday, BeforeValidator(as_word)] = "monday"
    level: Annotated[Level, BeforeValidator(as_word)] | None = None
    run_sports: Sports = RUNS
    stubs_are_runs: bool = True
    place: Annotated[Place, PlainValidator(lambda value: place_in(str(value).strip("[]")))] | None = None
    plan_by: Annotated[PlanBy, BeforeValidator(as_word)] | None = None
    blocked_days: Annotated[Blocked, PlainValidator(_blocked)] = NOTHING_BLOCKED


class FilesSettings(Section):
    watch: UserPath | None = None
    plan: UserPath | None = None
    race_date: date | None = None
    feed: UserPath | None = None


class ServeSettings(Section):
    every_s: Annotated[float, Field(gt=0, le=7 * 86400)] = 900
    debounce_s: Annotated[float, Field(ge=0, le=3600)] = 20
    json_logs: bool = False


class FleetSettings(Section):
    requests_per_s: Annotated[float, Field(ge=0, le=1e6)] = 10  # 0 lifts the limit
    concurrency: Annotated[int, Field(ge=1, le=64)] = 4
    stalled_after_s: Annotated[float, Field(ge=1, le=3600)] = 30


class Settings(BaseSettings):
    """Read with `load_settings`. Built directly, it takes only what it is given."""

    model_config = SettingsConfigDict(
        frozen=True,
        extra="ignore",
        env_prefix=PREFIX,
        env_nested_delimiter="__",
        env_ignore_empty=True,
        enable_decoding=False,
    )

    home: Path
    database_url: SecretStr | None = None
    write_notes: bool = False
    health_notes: Annotated[HealthNotes, BeforeValidator(as_word)] = HealthNotes.ADVICE
    secret_keys: SecretStr | None = None
    heartbeat_url: Secret = None
    intervals: IntervalsSettings = IntervalsSettings()
    strava: StravaSettings = StravaSettings()
    weather: WeatherSettings = WeatherSettings()
    athlete: AthleteSettings = AthleteSettings()
    files: FilesSettings = FilesSettings()
    fleet: FleetSettings = FleetSettings()
    serve: ServeSettings = ServeSettings()

    @classmethod
    def settings_customise_sources(cls, _: Any, init_settings: Any, **__: Any) -> tuple[Any, ...]:  # type: ignore[override]
        return (init_settings,)

    @property
    def sealing_keys(self) -> list[str]:
        return self.secret_keys.get_secret_value().replace(",", " ").split() if self.secret_keys else []

    @property
    def feed_path(self) -> Path:
        return self.files.feed or self.home / "notes.ics"

    @property
    def has_a_store(self) -> bool:
        return self.database_url is not None or (self.home / "stridewatch.db").exists()

    @property
    def store_url(self) -> str:
        return self.database_url.get_secret_value() if self.database_url else f"sqlite:///{self.home}/stridewatch.db"

"""Every setting, with its default and its checks."""

from datetime import date
from pathlib import Path
from typing import Annotated, Any

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    SecretStr,
)
from pydantic_settings import BaseSettings, SettingsConfigDict

from stridewatch.domain.core.days import NOTHING_BLOCKED
from stridewatch.domain.core.units import Units
from stridewatch.domain.training.athlete import HealthNotes, Level, PlanBy
from stridewatch.domain.training.sport import RUNS
from stridewatch.providers.rows import ID_PATTERN
from stridewatch.worker.config.file import PREFIX
from stridewatch.worker.config.values import (
    IN_ANY_SPELLING,
    Address,
    BlockedDays,
    MapPoint,
    Secret,
    Sports,
    UserPath,
    Weekday,
    ZoneName,
    on_one_line,
)

STORE_FILE = "stridewatch.db"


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
    timezone: ZoneName | None = None
    units: Annotated[Units, IN_ANY_SPELLING] | None = None
    week_start: Annotated[Weekday, IN_ANY_SPELLING] = "monday"
    level: Annotated[Level, IN_ANY_SPELLING] | None = None
    run_sports: Sports = RUNS
    stubs_are_runs: bool = True
    place: MapPoint | None = None
    plan_by: Annotated[PlanBy, IN_ANY_SPELLING] | None = None
    blocked_days: BlockedDays = NOTHING_BLOCKED


class FilesSettings(Section):
    watch: UserPath | None = None
    plan: UserPath | None = None
    race_date: date | None = None
    feed: UserPath | None = None


class ServeSettings(Section):
    every_s: Annotated[float, Field(gt=0, le=7 * 86400)] = 900
    debounce_s: Annotated[float, Field(ge=0, le=3600)] = 20
    json_logs: bool = False


class NotifySettings(Section):
    urls: Annotated[SecretStr | None, BeforeValidator(on_one_line)] = None

    @property
    def addresses(self) -> list[str]:
        return list(dict.fromkeys(self.urls.get_secret_value().split())) if self.urls else []


class FleetSettings(Section):
    requests_per_s: Annotated[float, Field(ge=0, le=1e6)] = 10  # 0 lifts the limit
    concurrency: Annotated[int, Field(ge=1, le=64)] = 4
    stalled_after_s: Annotated[float, Field(ge=1, le=3600)] = 30


class Settings(BaseSettings):
    """`load_settings` reads these. Built directly, the class takes only what it is given."""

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
    health_notes: Annotated[HealthNotes, IN_ANY_SPELLING] = HealthNotes.ADVICE
    secret_keys: SecretStr | None = None
    heartbeat_url: Secret = None
    intervals: IntervalsSettings = IntervalsSettings()
    strava: StravaSettings = StravaSettings()
    weather: WeatherSettings = WeatherSettings()
    athlete: AthleteSettings = AthleteSettings()
    files: FilesSettings = FilesSettings()
    fleet: FleetSettings = FleetSettings()
    serve: ServeSettings = ServeSettings()
    notify: NotifySettings = NotifySettings()

    @classmethod
    def settings_customise_sources(cls, _: Any, init_settings: Any, **__: Any) -> tuple[Any, ...]:  # type: ignore[override]
        return (init_settings,)

    @property
    def sealing_keys(self) -> list[str]:
        return self.secret_keys.get_secret_value().replace(",", " ").split() if self.secret_keys else []

    @property
    def feed_path(self) -> Path:
        return self.files.feed or self.home / "notes.ics"

    def guide_path(self, athlete_id: str, programme: str) -> Path:
        return self.home / "guides" / f"{athlete_id}-{programme}.html"

    @property
    def has_a_store(self) -> bool:
        return self.database_url is not None or (self.home / STORE_FILE).exists()

    @property
    def store_url(self) -> str:
        return self.database_url.get_secret_value() if self.database_url else f"sqlite:///{self.home / STORE_FILE}"

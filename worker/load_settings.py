"""Loading the settings: the environment, over config.toml in the home folder."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError
from pydantic_settings import EnvSettingsSource, SettingsError

from stridewatch.domain.errors import InputError
from stridewatch.worker.config.file import PREFIX, config_path, home_folder, merged, read_config
from stridewatch.worker.config.mistakes import explained, suggestion_for, unknown_names
from stridewatch.worker.config.settings import Settings


def load_settings(overrides: Mapping[str, Any] | None = None) -> Settings:
    home = home_folder()
    stored = read_config(home)
    unknown = next(unknown_names(stored), None)
    if unknown is not None:
        raise InputError(f"{config_path(home)} has an unknown setting, {unknown}. {suggestion_for(unknown)}")
    try:
        environment = EnvSettingsSource(Settings)()
    except SettingsError as error:
        raise InputError(f"The environment's {PREFIX} settings cannot be read: {error}.") from None
    return validated(merged(stored, environment, overrides or {}, {"home": home}))


def validated(values: Mapping[str, Any]) -> Settings:
    try:
        return Settings(**values)
    except ValidationError as error:
        raise explained(error) from None

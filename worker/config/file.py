"""config.toml in the home folder, as editors really save it."""

import os
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomli_w
from platformdirs import user_data_path

from stridewatch.domain.errors import InputError
from stridewatch.providers.files.disk import decoded, read_bytes, write_atomically

PREFIX = "STRIDEWATCH_"
LARGEST_CONFIG_BYTES = 2**20


def home_folder() -> Path:
    named = os.environ.get(f"{PREFIX}HOME", "").strip()
    return Path(os.path.expanduser(named)).absolute() if named else user_data_path("stridewatch")


def config_path(home: Path) -> Path:
    return home / "config.toml"


def read_config(home: Path) -> dict[str, Any]:
    path = config_path(home)
    if not path.exists():
        return {}
    text = decoded(read_bytes(path, LARGEST_CONFIG_BYTES))
    try:
        return _with_standard_names(tomllib.loads(text))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(
            f'{path} is not valid TOML, at {_place_of(error)}. Each setting is written once, as name = "text" in '
            "straight quotes, or as name = true."
        ) from None


def write_config(home: Path, values: Mapping[str, Any]) -> None:
    write_atomically(config_path(home), tomli_w.dumps(values).encode(), private=True)


def add_to_config(home: Path, values: Mapping[str, Any]) -> None:
    write_config(home, merged(read_config(home), values))


def forget_credentials(home: Path) -> None:
    if stored := read_config(home):
        write_config(home, {name: value for name, value in stored.items() if name not in ("intervals", "strava")})


def merged(*layers: Mapping[str, Any]) -> dict[str, Any]:
    """Later layers win, setting by setting."""
    values: dict[str, Any] = {}
    for layer in layers:
        for name, value in layer.items():
            below = values.get(name)
            values[name] = merged(below, value) if isinstance(below, dict) and isinstance(value, dict) else value
    return values


def _with_standard_names(table: dict[str, Any]) -> dict[str, Any]:
    """An empty value counts as not set."""
    named = {name.lower().replace("-", "_"): value for name, value in table.items() if value != ""}
    return {name: _with_standard_names(value) if isinstance(value, dict) else value for name, value in named.items()}


def _place_of(error: Exception) -> str:
    """The rest of the parser's message may quote a key."""
    _, found, place = str(error).rpartition("(at ")
    return place.rstrip(")") if found else "its deepest nesting"

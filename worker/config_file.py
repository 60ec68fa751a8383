"""config.toml, as editors really save it."""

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


def is_set_up() -> bool:
    """Whether there may be a store or settings for the athlete, told without loading either."""
    in_environment = any(name.upper().startswith((f"{PREFIX}ATHLETE", f"{PREFIX}DATABASE")) for name in os.environ)
    return in_environment or any((home_folder() / name).exists() for name in ("config.toml", "stridewatch.db"))


def config_path(home: Path) -> Path:
    return home / "config.toml"


def read_config(home: Path) -> dict[str, Any]:
    path = config_path(home)
    if not path.exists():
        return {}
    text = decoded(read_bytes(path, LARGEST_CONFIG_BYTES))
    try:
        return _lower_cased(tomllib.loads(text))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        where = str(error).rpartition("(at ")[2].rstrip(")") if "(at " in str(error) else "its deepest nesting"
        raise InputError(
            f'{path} is not valid TOML, at {where}. Each setting is written once, as name = "text" in straight '
            "quotes, or as name = true."
        ) from None


def write_config(home: Path, values: Mapping[str, Any]) -> None:
    write_atomically(config_path(home), tomli_w.dumps(values).encode(), private=True)


def forget_credentials(home: Path) -> None:
    if stored := read_config(home):
        write_config(home, {name: value for name, value in stored.items() if name not in ("intervals", "strava")})


def _lower_cased(table: dict[str, Any]) -> dict[str, Any]:
    named = {name.lower().replace("-", "_"): value for name, value in table.items() if value != ""}
    return {name: _lower_cased(value) if isinstance(value, dict) else value for name, value in named.items()}

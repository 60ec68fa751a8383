"""Lists and reads the programmes. Each is a TOML file in this folder, in the shape of `Programme`."""

import tomllib
from functools import cache
from importlib.resources import files

from pydantic import TypeAdapter

from stridewatch.domain.programme.definition import Programme


def names() -> list[str]:
    file_names = [path.name for path in files(__package__).iterdir()]
    return sorted(name.removesuffix(".toml") for name in file_names if name.endswith(".toml"))


@cache
def programme(name: str) -> Programme:
    text = files(__package__).joinpath(f"{name}.toml").read_text(encoding="utf-8")
    return _shape().validate_python({"name": name, **tomllib.loads(text)})


@cache
def _shape() -> TypeAdapter[Programme]:
    return TypeAdapter(Programme)

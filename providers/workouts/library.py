"""Reads library.toml, which is in the shape of `Library`."""

import tomllib
from functools import cache
from importlib.resources import files

from pydantic import TypeAdapter

from stridewatch.domain.plan.build.library import Library


@cache
def library() -> Library:
    text = files(__package__).joinpath("library.toml").read_text(encoding="utf-8")
    return TypeAdapter(Library).validate_python(tomllib.loads(text))

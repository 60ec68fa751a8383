"""Finding wrong or misspelt settings, and saying how to put them right."""

import os
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from stridewatch.domain.errors import InputError
from stridewatch.worker.config.file import PREFIX
from stridewatch.worker.config.settings import Section, Settings

LIKENESS_OF_A_TYPO = 0.85
_PLAINER = {"bool_parsing": "it should be true or false", "string_pattern_mismatch": "it should look like i123456"}


def variable_for(name: str) -> str:
    return PREFIX + name.upper().replace(".", "__")


def explained(error: ValidationError) -> InputError:
    """Pydantic's own message quotes the value, which may be a key."""
    return InputError(" ".join(dict.fromkeys(_explanation(fault) for fault in error.errors())))


def unknown_names(values: Mapping[str, Any], model: type[BaseModel] = Settings) -> Iterator[str]:
    sections = _sections(model)
    for name, value in values.items():
        if name not in model.model_fields:
            yield name
        elif name in sections and isinstance(value, dict):
            yield from (f"{name}.{inner}" for inner in unknown_names(value, sections[name]))


def suggestion_for(unknown: str) -> str:
    known, sections = list(_names(Settings)), _sections(Settings)
    misplaced = [name for name in known if name.rpartition(".")[2] == unknown.rpartition(".")[2]]
    near = misplaced or get_close_matches(unknown, [*known, *sections], 1)
    if not near:
        return "Remove it."
    section, _, key = near[0].rpartition(".")
    if section:
        return f"Did you mean {key}, under [{section}]?"
    if key in sections:
        return f"Did you mean [{key}]?"
    return f"Did you mean {key}, above the first [section]?"


def misspelt_variables() -> Iterator[str]:
    """Yields a warning for each. They are not errors, since other programs set variables under our name too."""
    known = {variable_for(name) for name in _names(Settings)}
    for name in os.environ:
        if not name.upper().startswith(PREFIX) or name.upper() in known:
            continue
        if near := get_close_matches(name.upper(), known, 1, cutoff=LIKENESS_OF_A_TYPO):
            yield f"{name} is not a setting and was ignored. Did you mean {near[0]}?"


def _sections(model: type[BaseModel]) -> dict[str, type[Section]]:
    fields = model.model_fields.items()
    return {name: type(field.default) for name, field in fields if isinstance(field.default, Section)}


def _names(model: type[BaseModel]) -> Iterator[str]:
    sections = _sections(model)
    for name in model.model_fields:
        if name in sections:
            yield from (f"{name}.{inner}" for inner in _names(sections[name]))
        else:
            yield name


def _explanation(fault: ErrorDetails) -> str:
    name = ".".join(str(part) for part in fault["loc"][:2])
    if name in _sections(Settings):
        example = next(part for part in _names(Settings) if part.startswith(name))
        return f"{name} is a group of settings: set its parts, such as {example} ({variable_for(example)})."
    why = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    return f"The setting {name} ({variable_for(name)}) is wrong: {_PLAINER.get(fault['type'], why)}."

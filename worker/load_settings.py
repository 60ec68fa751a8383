"""Loading the settings: the environment, over config.toml in the home folder."""

import os
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import Annotated, Any

from pydantic import (
    BaseModel,
    BeforeValidator,
    ValidationError,
)
from pydantic_core import ErrorDetails
from pydantic_settings import EnvSettingsSource, SettingsError

from stridewatch.domain.errors import InputError
from stridewatch.domain.squad.member import Member
from stridewatch.domain.training.athlete import HealthNotes
from stridewatch.worker.config_file import PREFIX, home_folder, read_config
from stridewatch.worker.settings import (
    AthleteSettings,
    FilesSettings,
    IntervalsSettings,
    Section,
    Settings,
    StravaSettings,
    as_word,
)


class _Personal(Section):
    write_notes: bool
    health_notes: Annotated[HealthNotes, BeforeValidator(as_word)]
    intervals: IntervalsSettings
    athlete: AthleteSettings


def load_settings(overrides: Mapping[str, Any] | None = None) -> Settings:
    home = home_folder()
    stored = read_config(home)
    for name in _unknown(stored, Settings):
        raise InputError(f"{home / 'config.toml'} has an unknown setting, {name}. {_suggestion(name)}")
    try:
        environment = EnvSettingsSource(Settings)()
    except SettingsError as error:
        raise InputError(f"The environment's {PREFIX} settings cannot be read: {error}.") from None
    return validated(merged(stored, environment, overrides or {}, {"home": home}))


def validated(values: Mapping[str, Any]) -> Settings:
    try:
        return Settings(**values)
    except ValidationError as error:
        # Pydantic's own message quotes the value, which may be a key.
        raise InputError(" ".join(dict.fromkeys(map(_explained, error.errors())))) from None


def member_settings(install: Settings, member: Member) -> Settings:
    """The install's addresses, and nothing that is personal to its owner."""
    own = {name: value for name, value in member.settings.items() if name != "health_notes"}
    values = {
        "health_notes": member.settings.get("health_notes", "advice"),
        "write_notes": member.write_notes,
        "athlete": own,
    }
    if not (key := member.api_key or install.intervals.api_key):
        raise InputError(f"{member.id} is read with your personal API key, and none is set. Run `stridewatch init`.")
    intervals = {"api_key": key, "athlete_id": member.id, "base_url": install.intervals.base_url}
    try:
        personal = _Personal.model_validate({**values, "intervals": intervals})
    except ValidationError as error:
        raise InputError(" ".join(map(_explained, error.errors()))) from None
    return install.model_copy(update={**dict(personal), "strava": StravaSettings(), "files": FilesSettings()})


def merged(*layers: Mapping[str, Any]) -> dict[str, Any]:
    """Later layers win, setting by setting."""
    values: dict[str, Any] = {}
    for name, value in (item for layer in layers for item in layer.items()):
        below = values.get(name)
        values[name] = merged(below, value) if isinstance(below, dict) and isinstance(value, dict) else value
    return values


def misspelt_variables() -> list[str]:
    """A warning for each. They are not errors, since other programs set variables of their own under our name."""
    known = set(map(variable_for, _names(Settings)))
    unknown = (name for name in os.environ if name.upper().startswith(PREFIX) and name.upper() not in known)
    near = {name: get_close_matches(name.upper(), known, 1, cutoff=0.85) for name in unknown}
    return [f"{name} is not a setting and was ignored. Did you mean {like[0]}?" for name, like in near.items() if like]


def variable_for(name: str) -> str:
    return PREFIX + name.upper().replace(".", "__")


def _sections(model: type[BaseModel]) -> dict[str, type[Section]]:
    return {
        name: type(field.default) for name, field in model.model_fields.items() if isinstance(field.default, Section)
    }


def _names(model: type[BaseModel]) -> Iterator[str]:
    sections = _sections(model)
    for name in model.model_fields:
        yield from (f"{name}.{inner}" for inner in _names(sections[name])) if name in sections else [name]


def _unknown(values: Mapping[str, Any], model: type[BaseModel]) -> Iterator[str]:
    sections = _sections(model)
    for name, value in values.items():
        if name not in model.model_fields:
            yield name
        elif name in sections and isinstance(value, dict):
            yield from (f"{name}.{inner}" for inner in _unknown(value, sections[name]))


def _suggestion(name: str) -> str:
    known = list(_names(Settings))
    misplaced = [other for other in known if other.rpartition(".")[2] == name.rpartition(".")[2]]
    if not (near := misplaced or get_close_matches(name, [*known, *_sections(Settings)], 1)):
        return "Remove it."
    section, _, key = near[0].rpartition(".")
    if section:
        return f"Did you mean {key}, under [{section}]?"
    return f"Did you mean [{key}]?" if key in _sections(Settings) else f"Did you mean {key}, above the first [section]?"


def _explained(fault: ErrorDetails) -> str:
    name = ".".join(str(part) for part in fault["loc"][:2])
    if name in _sections(Settings):
        example = next(part for part in _names(Settings) if part.startswith(name))
        return f"{name} is a group of settings: set its parts, such as {example} ({variable_for(example)})."
    why = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    why = {"bool_parsing": "it should be true or false", "string_pattern_mismatch": "it should look like i123456"}.get(
        fault["type"], why
    )
    return f"The setting {name} ({variable_for(name)}) is wrong: {why}."

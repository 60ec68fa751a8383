"""A script that was written against a release still finds its commands, settings, exit codes, JSON and routes."""

import json

import pytest

from stridewatch.worker.load_settings import load_settings
from tests.releases.calls import run_calls
from tests.releases.help_pages import describe
from tests.releases.install import read_json, run
from tests.releases.routes import answers_to
from tests.releases.shapes import lost_keys, shape_of
from tests.releases.stories import STORIES


def test_each_command_takes_all_that_it_took_and_requires_no_more(release):
    broken = []
    for command, then in read_json(release / "commands.json").items():
        # Flags are parsed before the help is printed, so this also passes for one that the help no longer shows.
        result = run(*command.split(), *map(as_typed, then["flags"]), "--help")
        if result.code != 0:
            broken.append(f"{command}: {result.err}")
            continue
        now = describe(result.out)
        faults = flag_faults(then["flags"], now["flags"]) + argument_faults(then["arguments"], now["arguments"])
        broken += [f"{command}: {fault}" for fault in faults]
    assert broken == []


def as_typed(flag):
    return f"{flag['flag']}=x" if flag["takes_a_value"] else flag["flag"]


def flag_faults(flags_then, flags_now):
    by_name = {flag["flag"]: flag for flag in flags_then}
    faults = []
    for name, now in flags_now.items():
        faults += narrowings(name, by_name.get(name), now)
    return faults


def argument_faults(arguments_then, arguments_now):
    faults = []
    if len(arguments_now) < len(arguments_then):
        faults.append("an argument is gone")
    for index, now in enumerate(arguments_now):
        then = arguments_then[index] if index < len(arguments_then) else None
        faults += narrowings(f"argument {index + 1}", then, now)
    return faults


def narrowings(name, then, now):
    """Lists the ways in which a flag or an argument takes less than it did. `then` is None for a new one."""
    then = then or {"required": False, "choices": []}
    faults = []
    if now["required"] and not then["required"]:
        faults.append(f"{name} has become required")
    if then.get("repeats") and not now["repeats"]:
        faults.append(f"{name} no longer repeats")
    faults += [f"{name} has lost {choice}" for choice in then["choices"] if choice not in now["choices"]]
    return faults


def test_each_call_keeps_its_exit_code_and_its_json_keys(upgraded, release):
    calls = read_json(release / "calls.json")
    lines = [call["line"] for call in calls]
    codes, documents = run_calls(upgraded, lines, read_json(release / "commands.json"))

    changed = [(call, code) for call, code in zip(calls, codes, strict=True) if code != call["exit"]]
    assert changed == []
    lost = []
    for command, shape in read_json(release / "shapes.json").items():
        lost += [f"{command}: {key}" for key in lost_keys(shape, shape_of(documents[command]))]
    assert lost == []


def test_each_setting_is_read_from_its_variable_and_from_the_file(install, release):
    settings = read_json(release / "settings.json")
    for setting in settings:
        install.unset(setting["name"])
    # What the settings hold is internal, so all that a program can see is whether two of them are equal.
    defaults = load_settings()

    for setting in settings:
        name = setting["name"]
        install.set(name, setting["sample"])
        from_the_variable = load_settings()
        assert from_the_variable != defaults, f"the variable of {name} is ignored"
        install.unset(name)

        install.write("config.toml", f"{name} = {json.dumps(setting['sample'])}")
        assert load_settings() == from_the_variable, f"{name} means something else in the file"

        install.write("config.toml", f"{name} = {json.dumps(setting['default'])}" if "default" in setting else "")
        assert load_settings() == defaults, f"{name} has another default"


@pytest.mark.parametrize("story", STORIES)
def test_each_route_answers_as_it_did(install, release, story):
    install.restore(release / story)
    routes = read_json(release / story / "routes.json")
    answers = answers_to(install, [route["request"] for route in routes])

    for route, now in zip(routes, answers, strict=True):
        then, request = route["answer"], route["request"]
        assert now["status"] == then["status"], request
        assert now.get("media_type") == then.get("media_type"), request
        assert lost_keys(then.get("shape", {}), now.get("shape", {})) == [], request
        assert set(then.get("metrics", [])) <= set(now.get("metrics", [])), request

"""Records a release into a folder beside this file. README.md says how to run it."""

import shutil
import sys
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import BaseModel

from stridewatch.worker.load_settings import load_settings
from tests.releases.calls import READINGS, calls_for, read_back, run_calls
from tests.releases.help_pages import all_commands
from tests.releases.install import new_install, succeed, write_json
from tests.releases.public_names import example_in, names_in
from tests.releases.routes import answers_to, requests_for
from tests.releases.shapes import shape_of
from tests.releases.stories import STORIES
from tests.releases.tools import all_tools

# A value for each setting that differs from its default. Nothing is sent to these addresses.
SAMPLE_SETTINGS = {
    "database_url": "sqlite:///other.db",
    "write_notes": True,
    "health_notes": "off",
    "secret_keys": "sample-secret-key-0123456789abcdef",
    "heartbeat_url": "http://127.0.0.1:9/ping",
    "intervals.api_key": "sample-key",
    "intervals.athlete_id": "i100002",
    "intervals.base_url": "http://127.0.0.1:9/intervals",
    "intervals.webhook_secret": "sample-secret",
    "intervals.client_id": "1000",
    "intervals.client_secret": "sample-secret",
    "intervals.access_token": "sample-token",
    "strava.client_id": "1000",
    "strava.client_secret": "sample-secret",
    "strava.refresh_token": "sample-token",
    "strava.base_url": "http://127.0.0.1:9/strava",
    "strava.oauth_url": "http://127.0.0.1:9/oauth",
    "strava.webhook_secret": "sample-secret",
    "weather.base_url": "http://127.0.0.1:9/weather",
    "athlete.timezone": "Europe/Lisbon",
    "athlete.units": "mi",
    "athlete.week_start": "sunday",
    "athlete.level": "advanced",
    "athlete.run_sports": "Run,Hike",
    "athlete.stubs_are_runs": False,
    "athlete.place": "52.52,13.40",
    "athlete.plan_by": "time",
    "athlete.blocked_days": "mon,2027-03-14",
    "files.watch": "watched",
    "files.plan": "plan.csv",
    "files.race_date": "2027-04-18",
    "files.feed": "feed.ics",
    "fleet.requests_per_s": 5,
    "fleet.concurrency": 2,
    "fleet.stalled_after_s": 60,
    "serve.every_s": 600,
    "serve.debounce_s": 5,
    "serve.json_logs": True,
    "notify.urls": "json://127.0.0.1:9/sample",
}


def record(checkout):
    folder = Path(__file__).with_name(version("stridewatch"))
    if folder.exists():
        sys.exit(f"{folder} exists already. A release is recorded once, and its recording never changes.")
    folder.mkdir()
    try:
        record_public_names(folder, checkout)
        record_settings(folder)
        with temporary_install():
            commands = all_commands()
            write_json(folder / "tools.json", all_tools())
        write_commands(folder, commands)
        for story in STORIES:
            record_store(folder / story, story)
            record_routes(folder / story, story)
        record_calls(folder, commands)
    except BaseException:
        shutil.rmtree(folder)
        raise


@contextmanager
def temporary_install():
    with TemporaryDirectory() as scratch, new_install(Path(scratch).resolve() / "home") as install:
        yield install


def record_public_names(folder, checkout):
    page = (checkout / "docs/architecture.md").read_text(encoding="utf-8")
    write_json(folder / "names.json", names_in(page))
    (folder / "example.txt").write_text(example_in(page), encoding="utf-8")


def record_settings(folder):
    with temporary_install():
        defaults = defaults_of(type(load_settings()))
    del defaults["home"]  # every test sets it
    assert defaults.keys() == SAMPLE_SETTINGS.keys(), "SAMPLE_SETTINGS must have a value for each setting"
    rows = []
    for name, default in defaults.items():
        row = {"name": name, "sample": SAMPLE_SETTINGS[name]}
        if isinstance(default, str | int | float):
            row["default"] = default
        rows.append(row)
    write_json(folder / "settings.json", rows)


def defaults_of(model, prefix=""):
    defaults = {}
    for name, field in model.model_fields.items():
        if isinstance(field.default, BaseModel):
            defaults |= defaults_of(type(field.default), f"{name}.")
        else:
            defaults[prefix + name] = field.default
    return defaults


def write_commands(folder, commands):
    listed = {}
    for words, command in commands.items():
        flags = [{"flag": flag, **facts} for flag, facts in command["flags"].items()]
        listed[words] = {"arguments": command["arguments"], "flags": flags}
    write_json(folder / "commands.json", listed)


def record_store(folder, story):
    with temporary_install() as install:
        STORIES[story](install)
        install.save(folder)
        write_json(folder / "readings.json", {line: read_back(line) for line in READINGS[story]})


def record_routes(folder, story):
    with temporary_install() as install:
        install.restore(folder)
        requests = requests_for(story)
        answers = answers_to(install, requests)
    rows = [{"request": request, "answer": answer} for request, answer in zip(requests, answers, strict=True)]
    write_json(folder / "routes.json", rows)


def record_calls(folder, commands):
    with temporary_install() as install:
        install.restore(folder / "account")
        applied, offered, pushed = (proposal["id"] for proposal in succeed("proposals", "--json").json)
        [memo] = succeed("memory", "search", "mornings", "--json").json
        lines = calls_for(applied=applied, offered=offered, pushed=pushed, memo=memo["id"])
        codes, documents = run_calls(install, lines, commands)
    with_json = {words for words, command in commands.items() if "--json" in command["flags"]}
    assert with_json == documents.keys(), f"calls.py has no line for {with_json - documents.keys()}"
    write_json(folder / "calls.json", [{"line": line, "exit": code} for line, code in zip(lines, codes, strict=True)])
    write_json(folder / "shapes.json", {words: shape_of(printed) for words, printed in documents.items()})


if __name__ == "__main__":
    record(checkout=Path(sys.argv[1]).resolve())

"""The commands that a program runs against a restored store, to see their exit codes and their JSON.

The recorder freezes these lists with each release, so changing them affects only the releases to come.
"""

import shlex

import pytest

from tests.beginners import CYCLIST, ROUTES, SWIMMER, options
from tests.releases.install import NOW, run
from tests.releases.stories import WEEK

AS_OF_NOW = f"--now {NOW.isoformat()}"
NEXT_WEEK = (NOW + WEEK).isoformat()
OWNER = "--athlete i100001"
MEMBER = "--athlete=i100002"

# The output of these is what the store holds, so it must stay the same to the last value.
READINGS = {
    "account": [
        "export --json",
        f"export --json {MEMBER}",
        "export --json --athlete i100003",
        "athletes list --json",
        "links --json",
    ],
    "no-account": ["export --json", "links --json"],
}


def calls_for(applied, offered, pushed, memo):
    """Gives the lines to run, in order. The arguments are the ids of three proposals and of one memo."""
    return [
        "status --json",
        "status --json --athlete i100003",
        "sessions --json --from 2026-02-01 --to 2026-02-16",
        "notes --json",
        "notes journal --json",
        "proposals --json",
        "memory --all --json",
        "memory search ankle --json",
        "export --json",
        "export --out out --json",
        "links --json",
        "athletes list --json",
        "athletes discover --json",
        "webhooks create https://run.example.org",
        "webhooks list --json",
        "doctor --json",
        "replay --from 2026-02-15 --to 2026-02-16 --json",
        f"roster --peek --json {AS_OF_NOW}",
        f"today --json {AS_OF_NOW}",
        f"review week --json {AS_OF_NOW}",
        f"race predict --json {OWNER} {AS_OF_NOW}",
        "hike legs.csv --start 08:00 --sunset 18:00 --json",
        "hike legs.csv --start 16:00 --sunset 18:00 --json",
        "plan check steep.csv --race half --current-km 20 --json",
        "plan check dated.csv --json",
        "plan check absent.csv",
        f"plan fix steep.csv --race half --current-km 20 --json {AS_OF_NOW}",
        f"plan build --race marathon --weeks 6 --current-km 20 --json {AS_OF_NOW}",
        f"plan push dated.csv --json {AS_OF_NOW}",
        f"import wellness.csv --json {AS_OF_NOW}",
        f"demo --json {AS_OF_NOW}",
        f"proposals reject {offered} --json {AS_OF_NOW}",
        f"proposals approve {pushed} --json {AS_OF_NOW}",
        f"proposals undo {applied} --json {AS_OF_NOW}",
        f"memory correct {memo} evenings --json {AS_OF_NOW}",
        f"tell symptom pain --json {AS_OF_NOW}",
        f"tell recovered --json {AS_OF_NOW}",
        f"race card --json {OWNER} {AS_OF_NOW}",
        f"race card --distance half --goal 1:30 --style positive --temp-c 25 --json {OWNER} {AS_OF_NOW}",
        f"plan adapt --json {AS_OF_NOW}",
        f"sync --json {AS_OF_NOW}",
        f"sync --if-due --json {AS_OF_NOW}",
        f"sync --all --dry-run --json --now {NEXT_WEEK}",
        "status --json",
        f"programme status --json {AS_OF_NOW}",
        f"programme guide --json {AS_OF_NOW}",
        f"programme log --not-yet --feeling 2 --minutes 15 --json {AS_OF_NOW}",
        f"programme start bike-commute {shlex.join(options(CYCLIST, ROUTES))} --json {AS_OF_NOW}",
        f"programme pause --json {AS_OF_NOW}",
        f"programme resume --json {AS_OF_NOW}",
        f"programme stop --json {AS_OF_NOW}",
        f"programme start swim {shlex.join(options(SWIMMER))} --json {AS_OF_NOW}",
        f"programme start run-walk --symptoms no --can-walk yes --json {AS_OF_NOW}",
        f"notes remove --all --json {AS_OF_NOW}",
        "sync --no-such-flag",
        f"STRIDEWATCH_INTERVALS__API_KEY=wrong sync {AS_OF_NOW}",
        "STRIDEWATCH_ATHLETE__UNITS=furlongs status",
        f"STRIDEWATCH_FILES__WATCH=absent sync --dry-run --json {AS_OF_NOW}",
    ]


def run_line(line):
    """Runs a line as a shell would, with the variable that may stand at its start."""
    words = shlex.split(line)
    with pytest.MonkeyPatch.context() as patch:
        if "=" in words[0]:
            patch.setenv(*words.pop(0).split("="))
        return run(*words)


def command_in(line, commands):
    """Finds which of the commands a line runs, such as "notes journal"."""
    words = [word for word in shlex.split(line) if "=" not in word]
    while " ".join(words) not in commands:
        words.pop()
    return " ".join(words)


def run_calls(install, lines, commands):
    """Gives the exit code of each line, and the documents that each command printed."""
    install.set("strava.webhook_secret", "sample-secret")
    codes = []
    documents = {}
    for line in lines:
        result = run_line(line)
        codes.append(result.code)
        if "--json" in line:
            assert result.out, f"{line} printed nothing: {result.err}"
            documents.setdefault(command_in(line, commands), []).append(result.json)
    return codes, documents


def read_back(line):
    """Gives a reading in an order that no database changes, and without what is worked out anew each time."""
    document = run_line(line).json
    if line.startswith("export"):
        del document["sessions"]
        for name in ("recordings", "events", "wellness", "notes"):
            document[name].sort(key=lambda row: (row.get("id"), row.get("key"), row.get("day")))
    return document

"""An install of stridewatch, seen from outside: a home folder, an environment and the providers.

The recorder runs this module under each release's own Python, so it imports only public names and the sandbox.
"""

import io
import json
import os
import sqlite3
from contextlib import closing, contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count

import pytest

from stridewatch.providers.sandbox import Sandbox
from stridewatch.providers.sandbox.server import serving
from stridewatch.worker.cli import main

# Every recording ends at this instant, a Monday morning.
NOW = datetime(2026, 2, 16, 9, tzinfo=UTC)
SECRET_KEY = "sample-secret-key-0123456789abcdef"

# It stands for the home folder in a recording, which must hold no path of the machine that made it.
HOME_MARK = "{home}"
COPIED_SUFFIXES = (".csv", ".gpx", ".ics", ".toml")
ACCOUNT_FIELDS = ("timezone", "on_strava", "token_swaps", "coaches", "activities", "strava_activities", "wellness")
FIRST_UNUSED_ID = 9000


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def run(*words, stdin=""):
    """Runs a command in this process. Unlike `Terminal`, it works outside a test too."""
    out = io.StringIO()
    err = io.StringIO()
    with pytest.MonkeyPatch.context() as patch, redirect_stdout(out), redirect_stderr(err):
        patch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        with pytest.raises(SystemExit) as ended:
            main([str(word) for word in words])
    return Result(ended.value.code, out.getvalue(), err.getvalue())


def succeed(*words, stdin=""):
    result = run(*words, stdin=stdin)
    assert result.code == 0, f"{words} gave {result.code}: {result.err or result.out}"
    return result


def at_now(*words, stdin=""):
    return succeed(*words, "--now", NOW.isoformat(), stdin=stdin)


def variable_for(setting):
    return "STRIDEWATCH_" + setting.upper().replace(".", "__")


def read_json(path):
    return json.loads(path.read_text(encoding="utf-8"))


def write_json(path, document):
    path.write_text(_laid_out(document) + "\n", encoding="utf-8")


def _laid_out(value, indent=""):
    """Puts each row of a list and each key of a table on one line, so that a recording is short and can be searched."""
    deeper = indent + " "
    if isinstance(value, dict) and value:
        lines = [f"{deeper}{json.dumps(name)}: {_laid_out(part, deeper)}" for name, part in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and value and isinstance(value[0], dict):
        lines = [deeper + json.dumps(row, ensure_ascii=False) for row in value]
        return "[\n" + ",\n".join(lines) + f"\n{indent}]"
    return json.dumps(value, ensure_ascii=False)


class Install:
    def __init__(self, home, sandbox, patch):
        self.home = home
        self.sandbox = sandbox
        self.store = home / "stridewatch.db"
        self._patch = patch

    @property
    def account(self):
        """The account of the install's owner."""
        return next(iter(self.sandbox.accounts.values()))

    def set(self, setting, value):
        self._patch.setenv(variable_for(setting), str(value))

    def unset(self, setting):
        self._patch.delenv(variable_for(setting), raising=False)

    def write(self, name, content):
        path = self.home / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode())
        # The store remembers a watched file by its size and its time.
        os.utime(path, (NOW.timestamp(), NOW.timestamp()))

    def query(self, sql):
        with closing(sqlite3.connect(self.store)) as connection, connection:
            connection.row_factory = sqlite3.Row
            return [dict(row) for row in connection.execute(sql)]

    def lose_the_store(self):
        for path in self.home.glob("stridewatch.db*"):
            path.unlink()
        # Strava's latest token was in the store. This makes the one in the settings valid, as a new sign-in would.
        for account in self.sandbox.accounts.values():
            account.token_swaps = 0

    def save(self, folder):
        """Writes the store, the files and all that the providers hold into a folder, as text."""
        texts = {"store.sql": self._store_as_sql()}
        for path in self.home.rglob("*"):
            if path.suffix in COPIED_SUFFIXES:
                texts[path.relative_to(self.home)] = path.read_bytes().decode()
        for name, text in texts.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(text.replace(str(self.home), HOME_MARK).encode())

        accounts = {}
        for account in self.sandbox.accounts.values():
            accounts[account.id] = {name: getattr(account, name) for name in ACCOUNT_FIELDS}
            accounts[account.id]["events"] = list(account.events.values())
        write_json(folder / "providers.json", accounts)

    def restore(self, folder):
        """Puts back what `save` wrote."""
        with closing(sqlite3.connect(self.store)) as connection:
            connection.executescript(self._read(folder / "store.sql"))
        for path in folder.rglob("*"):
            if path.suffix in COPIED_SUFFIXES:
                self.write(path.relative_to(folder), self._read(path))
        for fields in read_json(folder / "providers.json").values():
            fields["events"] = {event["id"]: event for event in fields["events"]}
            self.sandbox.add_account(**fields, _numbers=count(FIRST_UNUSED_ID))

    def _store_as_sql(self):
        with closing(sqlite3.connect(self.store)) as connection:
            return "\n".join(connection.iterdump()) + "\n"

    def _read(self, path):
        return path.read_bytes().decode().replace(HOME_MARK, str(self.home))


@contextmanager
def new_install(home):
    """Yields an empty install, whose home is the working folder and whose providers are the sandbox on loopback."""
    home.mkdir(parents=True)
    sandbox = Sandbox()
    sandbox.weather.today_s = NOW.timestamp()
    with pytest.MonkeyPatch.context() as patch, serving(sandbox) as url:
        for name in list(os.environ):
            if name.upper().startswith("STRIDEWATCH_"):
                patch.delenv(name)
        patch.setenv("NO_PROXY", "127.0.0.1")
        patch.setenv("no_proxy", "127.0.0.1")
        # Nothing here speaks TLS, and loading the certificates would be a large part of each command's time.
        patch.delenv("SSL_CERT_FILE", raising=False)
        patch.setenv("SSL_CERT_DIR", str(home))
        patch.chdir(home)

        install = Install(home, sandbox, patch)
        install.set("home", home)
        install.set("intervals.base_url", f"{url}/intervals/api/v1")
        install.set("strava.base_url", f"{url}/strava/api/v3")
        install.set("strava.oauth_url", f"{url}/strava/oauth")
        install.set("weather.base_url", f"{url}/weather/v1")
        yield install

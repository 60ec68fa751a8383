"""Running the command line, in this process or in one of its own."""

import io
import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from time import monotonic, sleep

import pytest

from stridewatch.worker.cli import main
from stridewatch.worker.config.file import merged
from stridewatch.worker.config.mistakes import variable_for

PROGRAM = str(Path(sys.executable).with_name("stridewatch"))


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def text(self):
        """Both streams, however they were wrapped."""
        return " ".join(f"{self.out} {self.err}".replace("│", " ").split())


class Terminal:
    def __init__(self, capsys, monkeypatch):
        self._capsys, self._monkeypatch = capsys, monkeypatch
        self.world = self.url = None

    def connect(self, world, url=None):
        self.world, self.url = world, url or self.url
        self.set(**merged(world.sandbox.settings_for(world.account, self.url), world.settings))

    def set(self, **settings):
        for name, value in settings.items():
            if isinstance(value, dict):
                self.set(**{f"{name}.{inner}": part for inner, part in value.items()})
            elif value is None:
                self._monkeypatch.delenv(variable_for(name), raising=False)
            else:
                self._monkeypatch.setenv(variable_for(name), str(value))

    def __call__(self, *words, stdin=""):
        typed = stdin.encode() if isinstance(stdin, str) else stdin
        self._monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed)))
        with pytest.raises(SystemExit) as ended:
            main([str(word) for word in words])
        return Result(ended.value.code, *self._capsys.readouterr())

    def now(self, *words, **options):
        """As of the world's clock."""
        return self(*words, "--now", self.world.now.isoformat(), **options)

    def start(self, *words, quiet=False):
        """`quiet` is for one that would fill its pipes."""
        stream = subprocess.DEVNULL if quiet else subprocess.PIPE
        return subprocess.Popen([PROGRAM, *map(str, words)], stdout=stream, stderr=stream, text=True)


def finish(process):
    out, err = process.communicate(timeout=120)
    return Result(process.returncode, out, err)


def eventually(condition, pause_s=0.02):
    deadline = monotonic() + 60
    while not (result := condition()):
        assert monotonic() < deadline, "it never happened"
        sleep(pause_s)
    return result

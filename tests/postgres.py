"""A throwaway PostgreSQL on loopback."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from glob import glob
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg

from tests.programs import missing


class Server:
    def __init__(self, programs, folder):
        self.programs, self.data, self._numbers = programs, folder / "data", count()
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self.port = spare.getsockname()[1]

    def run(self, program, *words):
        user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        subprocess.run(
            [self.programs / program, "-D", self.data, *words], user=user, cwd="/", check=True, capture_output=True
        )

    def control(self, action):
        options = f"-c listen_addresses=127.0.0.1 -p {self.port} -c unix_socket_directories='' -c fsync=off"
        self.run("pg_ctl", "-l", self.data.with_name("log"), "-w", "-m", "fast", "-o", options, action)

    def new_database(self):
        url, name = f"postgresql://sample@127.0.0.1:{self.port}", f"store{next(self._numbers)}"
        with psycopg.connect(f"{url}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{url}/{name}"


@contextmanager
def throwaway_postgres():
    if not (initdb := max(glob("/usr/lib/postgresql/*/bin/initdb"), default=shutil.which("initdb"))):
        missing("PostgreSQL")
    with TemporaryDirectory() as folder:
        if os.geteuid() == 0:
            shutil.chown(folder, "postgres")
        server = Server(Path(initdb).parent, Path(folder))
        server.run("initdb", "-A", "trust", "-U", "sample", "-E", "UTF8", "--no-sync", "--locale=C")
        server.control("start")
        try:
            yield server
        finally:
            server.control("stop")

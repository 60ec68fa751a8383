"""Somewhere for a push to arrive: a plain server that Apprise posts JSON to, or a real ntfy."""

import json
import shutil
import socket
import subprocess
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import httpx

from tests.programs import missing
from tests.terminal import eventually


class Phone(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"json://127.0.0.1:{self.server_port}/secret-topic"
        self.received = []
        self.status = 200

    def __enter__(self):
        Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def titles(self):
        """Gives those that have come since it was last asked."""
        titles, self.received = sorted(push["title"] for push in self.received), []
        return titles


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        push = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.server.status == 200:
            self.server.received.append(push)
        self.send_response(self.server.status)
        self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def ntfy(folder):
    """Yields its host and port."""
    if not (program := shutil.which("ntfy")):
        missing("ntfy")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        host = f"127.0.0.1:{spare.getsockname()[1]}"
    (config := folder / "ntfy.yml").write_text(f'listen-http: "{host}"\n')
    with subprocess.Popen([program, "serve", "--config", config], stderr=subprocess.DEVNULL) as server:
        try:
            eventually(lambda: _answers(host))
            yield host
        finally:
            server.kill()


def _answers(host):
    try:
        return httpx.get(f"http://{host}/v1/health").is_success
    except httpx.TransportError:
        return False

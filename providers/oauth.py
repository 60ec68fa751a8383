"""Holds the parts of a browser sign-in that both providers share."""

from collections.abc import Iterator
from contextlib import contextmanager
from hmac import compare_digest
from http.server import BaseHTTPRequestHandler, HTTPServer
from queue import SimpleQueue
from threading import Thread
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from stridewatch.domain.errors import InputError


@contextmanager
def redirect_listener(port: int, state: str) -> Iterator[tuple[int, SimpleQueue[str]]]:
    """Listen on loopback. Yield the port, and a queue for the address that the browser comes back with."""
    arrivals = SimpleQueue[str]()

    class Handler(BaseHTTPRequestHandler):
        timeout = 5  # browsers open spare connections and leave them idle

        def do_GET(self) -> None:
            is_ours = has_state(self.path, state) or _was_declined(self.path)
            self.send_response(200 if is_ours else 400)
            self.send_header("Content-Type", "text/plain")
            self.end_headers()
            self.wfile.write(b"You can close this page." if is_ours else b"This is not the sign-in that was started.")
            if is_ours:
                arrivals.put(self.path)

        def log_message(self, *_: Any, **__: Any) -> None:
            pass  # the address holds the code

    try:
        server = HTTPServer(("127.0.0.1", port), Handler)
    except OSError as error:
        raise InputError(
            f"Port {port} cannot be used ({error.strerror}). Give another with --port, or use --paste."
        ) from None
    with server:
        Thread(target=server.serve_forever, kwargs={"poll_interval": 0.05}, daemon=True).start()
        try:
            yield server.server_port, arrivals
        finally:
            server.shutdown()


def has_state(address: str, state: str) -> bool:
    given = _query(address).get("state", "")
    return compare_digest(given.encode(), state.encode())


def granted_query(address: str, state: str) -> dict[str, str]:
    """Returns the query of the address that the provider sent the browser to, if access was granted."""
    query = _query(address)
    if not (has_state(address, state) or _was_declined(address)):
        raise InputError("That address is not from this sign-in. Run the command again, and paste the whole address.")
    if "code" not in query:
        raise InputError("Access was not granted. Run the command again, and choose Authorize.")
    return query


def _was_declined(address: str) -> bool:
    """Intervals.icu then sends no state. Such an address grants nothing, so it needs none."""
    query = _query(address)
    return "error" in query and not {"state", "code"}.intersection(query)


def _query(address: str) -> dict[str, str]:
    # Only what follows the question mark is parsed, so that a pasted address with a mangled host still works.
    _, _, rest = address.strip().partition("?")
    query = urlsplit(f"?{rest}").query
    return dict(parse_qsl(query))

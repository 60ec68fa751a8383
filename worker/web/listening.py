"""Serving the routes on a port, beside the thread that runs the cycles."""

import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread

import uvicorn
from starlette.applications import Starlette

from stridewatch.domain.errors import InputError

THREAD_TURN_S = 0.001  # short, so that a busy cycle does not hold up an answer
SHUTDOWN_WAIT_S = 5


@contextmanager
def listening(app: Starlette, host: str, port: int) -> Iterator[int]:
    """Yields the port, which the system chooses where 0 is given."""
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise InputError(f"{host}:{port} cannot be used ({error.strerror}). Choose another --host or --port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    sys.setswitchinterval(THREAD_TURN_S)
    # The addresses hold secrets, so there is no access log.
    config = uvicorn.Config(
        app, access_log=False, log_config=None, lifespan="off", timeout_graceful_shutdown=SHUTDOWN_WAIT_S
    )
    server = uvicorn.Server(config)
    thread = Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    try:
        yield listener.getsockname()[1]
    finally:
        server.should_exit = True
        thread.join()

import json
import logging
import signal
from contextlib import ExitStack, suppress
from datetime import UTC, datetime
from threading import Event
from typing import Annotated

import typer

from stridewatch.providers.errors import Unavailable
from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.cycle import wall_clock
from stridewatch.worker.daemon import Daemon

log = logging.getLogger(__name__)


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        at = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        return json.dumps({"at": at, "level": record.levelname.lower(), "message": super().format(record)})


def command(
    host: Annotated[str, typer.Option("--host", help="With --port: where to listen.")] = "127.0.0.1",
    port: Annotated[
        int | None, typer.Option("--port", min=0, max=65535, help="Also answer webhooks, /healthz and /metrics.")
    ] = None,
    json_logs: Annotated[bool, typer.Option("--json-logs", help="Log one JSON object a line.")] = False,
) -> None:
    """Run a cycle at once, and then every serve.every_s seconds until stopped."""
    stop = stop_on_signals()
    with open_runtime() as runtime, ExitStack() as stack:
        set_up_logs(json_logs or runtime.settings.serve.json_logs)
        daemon = Daemon(runtime)
        if port is not None:
            from stridewatch.worker.server import listening, routes

            with suppress(Unavailable):
                if not runtime.members.exist():
                    runtime.job(wall_clock())  # so that the first webhook finds its athlete
            log.info("Listening on %s:%d.", host, stack.enter_context(listening(routes(daemon), host, port)))
        daemon.start()
        stop.wait()
        daemon.stop()
    log.info("Stopped.")


def stop_on_signals() -> Event:
    stop = Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop.set())
    return stop


def set_up_logs(as_json: bool) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines() if as_json else logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("stridewatch").setLevel(logging.INFO)

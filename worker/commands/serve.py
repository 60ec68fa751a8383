import logging
from contextlib import ExitStack, suppress
from typing import Annotated

import typer

from stridewatch.providers.errors import Unavailable
from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.cycle import wall_clock
from stridewatch.worker.daemon import Daemon
from stridewatch.worker.process import prepare_to_stay, stop_on_signals

log = logging.getLogger(__name__)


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
        prepare_to_stay(json_logs or runtime.settings.serve.json_logs)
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

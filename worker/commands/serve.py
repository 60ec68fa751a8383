import logging
from contextlib import ExitStack
from typing import Annotated

import typer

from stridewatch.worker.commands.athlete_option import chosen_athlete
from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.service.daemon import Daemon
from stridewatch.worker.service.process import prepare_to_stay, stop_on_signals
from stridewatch.worker.usecases.rota import introduce_owner
from stridewatch.worker.web.listening import listening
from stridewatch.worker.web.routes import routes

log = logging.getLogger(__name__)


def command(
    host: Annotated[str, typer.Option("--host", help="With --port: where to listen.")] = "127.0.0.1",
    port: Annotated[
        int | None,
        typer.Option("--port", min=0, max=65535, help="Also serve the pages, webhooks, /healthz and /metrics."),
    ] = None,
    json_logs: Annotated[bool, typer.Option("--json-logs", help="Log one JSON object a line.")] = False,
) -> None:
    """Run a cycle at once, and then as often as there is need, or every serve.every_s seconds if that is set."""
    stop = stop_on_signals()
    with open_runtime() as runtime, ExitStack() as stack:
        prepare_to_stay(json_logs or runtime.settings.serve.json_logs)
        daemon = Daemon(runtime, chosen_athlete())
        if port is not None:
            introduce_owner(runtime, chosen_athlete())
            bound_port = stack.enter_context(listening(routes(runtime, daemon, chosen_athlete()), host, port))
            log.info("Listening on %s:%d.", host, bound_port)
        daemon.start()
        stop.wait()
        daemon.stop()
    log.info("Stopped.")

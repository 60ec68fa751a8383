import asyncio
import logging
from importlib.util import find_spec
from typing import Annotated

import typer

from stridewatch.domain.errors import InputError
from stridewatch.storage.postgres import Postgres
from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.daemon import Receiver
from stridewatch.worker.process import prepare_to_stay, stop_on_signals
from stridewatch.worker.runtime import Runtime

app = typer.Typer(no_args_is_help=True, help="Run many athletes on PostgreSQL. It needs stridewatch[fleet].")


@app.command()
def work() -> None:
    """Run cycles until stopped. Start as many of these as you need."""
    with open_runtime() as runtime:
        database = _postgres(runtime)
        from stridewatch.worker.fleet import Fleet, prepare_queue

        prepare_to_stay(runtime.settings.serve.json_logs)
        logging.getLogger("procrastinate").setLevel(logging.CRITICAL)
        logging.getLogger("psycopg").setLevel(logging.CRITICAL)
        prepare_queue(database)
        asyncio.run(Fleet(runtime, database).work())


@app.command()
def receive(
    host: Annotated[str, typer.Option("--host")] = "127.0.0.1",
    port: Annotated[int, typer.Option("--port", min=0, max=65535)] = 8377,
) -> None:
    """Answer webhooks, /healthz and /metrics for the workers."""
    from stridewatch.worker.server import listening, routes

    stop = stop_on_signals()
    with open_runtime() as runtime:
        _postgres(runtime)
        prepare_to_stay(runtime.settings.serve.json_logs)
        with listening(routes(Receiver(runtime)), host, port):
            stop.wait()


def _postgres(runtime: Runtime) -> Postgres:
    if not isinstance(runtime.database, Postgres) or find_spec("procrastinate") is None:
        raise InputError(
            "A fleet needs stridewatch[fleet] and a database_url that starts with postgresql://. Otherwise use serve."
        )
    return runtime.database

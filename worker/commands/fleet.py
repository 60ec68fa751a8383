from typing import Annotated

import typer

from stridewatch.worker.commands.athlete_option import chosen_athlete
from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.service.process import prepare_to_stay, stop_on_signals
from stridewatch.worker.service.receiver import Receiver
from stridewatch.worker.usecases.fleet import require_a_fleet
from stridewatch.worker.web.listening import listening
from stridewatch.worker.web.routes import routes

app = typer.Typer(no_args_is_help=True, help="Run many athletes on PostgreSQL. It needs stridewatch[fleet].")


@app.command()
def work() -> None:
    """Run cycles until stopped. Start as many of these as you need."""
    with open_runtime() as runtime:
        require_a_fleet(runtime)
        from stridewatch.worker.service.fleet import run_worker  # Procrastinate comes only with the extra

        prepare_to_stay(runtime.settings.serve.json_logs)
        run_worker(runtime)


@app.command()
def receive(
    host: Annotated[str, typer.Option("--host")] = "127.0.0.1",
    port: Annotated[int, typer.Option("--port", min=0, max=65535)] = 8377,
) -> None:
    """Answer webhooks, /healthz and /metrics for the workers."""
    stop = stop_on_signals()
    with open_runtime() as runtime:
        require_a_fleet(runtime)
        prepare_to_stay(runtime.settings.serve.json_logs)
        with listening(routes(runtime, Receiver(runtime), chosen_athlete()), host, port):
            stop.wait()

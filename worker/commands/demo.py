from typing import Annotated

import typer

from stridewatch.worker.commands.options import AsJson, Now
from stridewatch.worker.commands.sync import report
from stridewatch.worker.service.process import stop_on_signals
from stridewatch.worker.usecases.demo import run_demo, sample_runtime
from stridewatch.worker.usecases.links import page_access
from stridewatch.worker.views.demo import demo_story
from stridewatch.worker.views.output import show


def command(
    as_json: AsJson = False,
    now: Now = None,
    pages: Annotated[bool, typer.Option("--pages", help="Serve the sample athlete's pages until stopped.")] = False,
    port: Annotated[int, typer.Option("--port", min=0, max=65535, help="With --pages. Default: any free one.")] = 0,
) -> None:
    """Run two real cycles for a sample athlete, against imitations of the providers, in a temporary folder."""
    if pages:
        _serve_the_pages(port)
        return
    demo = run_demo(now)
    if as_json:
        report(demo.second, as_json)
    else:
        show(demo_story(demo))


def _serve_the_pages(port: int) -> None:
    # The server and the scheduler are heavy, and the story needs neither.
    from stridewatch.worker.service.daemon import Daemon
    from stridewatch.worker.web.listening import listening
    from stridewatch.worker.web.pages import addresses
    from stridewatch.worker.web.routes import routes

    stop = stop_on_signals()
    with sample_runtime() as runtime:
        daemon = Daemon(runtime)
        with listening(routes(runtime, daemon), "127.0.0.1", port) as bound_port:
            daemon.start()
            home = addresses(f"http://127.0.0.1:{bound_port}", page_access(runtime, None))["home"]
            typer.echo(f"Open this in a browser. The athlete is a sample, so try anything. Ctrl-C ends it.\n\n{home}")
            stop.wait()
            daemon.stop()

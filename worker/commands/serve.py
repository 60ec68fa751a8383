import logging

from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.daemon import serve


def command() -> None:
    """Run a cycle at once, and then every serve.every_s seconds until stopped."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING, force=True)
    logging.getLogger("stridewatch").setLevel(logging.INFO)
    with open_runtime() as runtime:
        serve(runtime)

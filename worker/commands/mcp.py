from importlib.util import find_spec

from stridewatch.domain.errors import InputError
from stridewatch.worker.commands.athlete_option import chosen_athlete
from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.commands.options import Now
from stridewatch.worker.runtime import clock_at


def command(now: Now = None) -> None:
    """Speak the Model Context Protocol on standard input and output. Your assistant's host starts this."""
    if find_spec("mcp") is None:
        raise InputError("This needs an extra. Install it with: pip install 'stridewatch[mcp]'")
    from stridewatch.worker.mcp.server import server_for  # the SDK is optional

    with open_runtime() as runtime:
        server_for(runtime, chosen_athlete(), clock_at(now)).run()

"""Opening the runtime that a command hands to its use case."""

import logging
from contextlib import ExitStack

from stridewatch.worker.commands.athlete_option import choose_athlete, chosen_athlete
from stridewatch.worker.config.mistakes import misspelt_variables
from stridewatch.worker.load_settings import load_settings
from stridewatch.worker.runtime import Runtime

log = logging.getLogger(__name__)


def open_runtime() -> Runtime:
    for warning in misspelt_variables():
        log.warning(warning)
    runtime = Runtime(load_settings())
    if (chosen := chosen_athlete()) and runtime.settings.has_a_store:
        # It brings SQLAlchemy, which is heavy, and which work without a store does not need.
        from stridewatch.worker.usecases.squad import id_of

        with ExitStack() as on_failure:
            on_failure.enter_context(runtime)
            choose_athlete(id_of(runtime, chosen))
            on_failure.pop_all()
    return runtime

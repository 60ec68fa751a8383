"""Opening the runtime that a command hands to its use case."""

import logging

from stridewatch.worker.config.mistakes import misspelt_variables
from stridewatch.worker.load_settings import load_settings
from stridewatch.worker.runtime import Runtime

log = logging.getLogger(__name__)


def open_runtime() -> Runtime:
    for warning in misspelt_variables():
        log.warning(warning)
    return Runtime(load_settings())

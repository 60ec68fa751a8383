"""A log line can quote a provider or a file, so it is made as safe for a terminal as any other text."""

import logging

from stridewatch.worker.views.blocks import safe_for_terminal


class SafeLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return safe_for_terminal(super().format(record))


def log_through(formatter: logging.Formatter) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(formatter)
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)

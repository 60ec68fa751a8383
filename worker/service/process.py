"""What a long-running process needs: its logs, steady memory, and a way to be stopped."""

import gc
import json
import logging
import signal
from datetime import UTC, datetime
from threading import Event

from stridewatch.worker.views.logs import SafeLines, log_through


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        at = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        return json.dumps({"at": at, "level": record.levelname.lower(), "message": super().format(record)})


def stop_on_signals() -> Event:
    stop = Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop.set())
    return stop


def prepare_to_stay(json_logs: bool) -> None:
    gc.set_threshold(1000)  # a command can let its garbage pile up until it ends
    _set_up_logs(json_logs)


def _set_up_logs(as_json: bool) -> None:
    log_through(JsonLines() if as_json else SafeLines("%(asctime)s %(levelname)s %(message)s"))
    logging.getLogger("stridewatch").setLevel(logging.INFO)

"""A form that is sent twice, as by a double tap, acts once, and both requests get the same answer."""

from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Lock

from stridewatch.worker.web.app.visit import Done

MOST_REMEMBERED = 1000  # forms


@dataclass(slots=True)
class _Sent:
    token: str  # of the browser that sent it
    lock: Lock = field(default_factory=Lock)
    done: Done | None = None


class Once:
    def __init__(self) -> None:
        self._sent: OrderedDict[str, _Sent] = OrderedDict()
        self._lock = Lock()

    def do(self, key: str, token: str, action: Callable[[], Done]) -> Done:
        """An action that raises has changed nothing, and may be tried again."""
        with self._lock:
            sent = self._sent.setdefault(key, _Sent(token))
            if len(self._sent) > MOST_REMEMBERED:
                self._sent.popitem(last=False)
        with sent.lock:
            sent.done = sent.done or action()
            return sent.done

    def answer(self, key: str, token: str) -> Done | None:
        """The next page fetches it by the key, so that no address holds a word of it."""
        sent = self._sent.get(key)
        return sent.done if sent and sent.token == token else None

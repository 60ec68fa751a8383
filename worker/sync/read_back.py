"""Reading a write back. The write's own reply proves nothing."""

from collections.abc import Callable

from stridewatch.domain.training.event import Event
from stridewatch.providers.http import Pause
from stridewatch.storage.pulled import Pulled

PAUSES_S = (0.3, 1.0)  # a write can take a moment to show


def read_back(look: Callable[[], Event | None], is_right: Callable[[Event | None], bool], pause: Pause) -> Event | None:
    """Looks until what is there is right or the pauses are used up, and returns what it saw last."""
    event = look()
    for pause_s in PAUSES_S:
        if is_right(event):
            break
        pause(pause_s)
        event = look()
    return event


def keep_what_was_seen(pulled: Pulled, event: Event | None, event_id: str | None) -> None:
    """Brings the stored calendar up to date with one entry, or with its absence."""
    if event:
        pulled.change_events([event], gone=[])
    elif event_id:
        pulled.change_events([], gone=[event_id])

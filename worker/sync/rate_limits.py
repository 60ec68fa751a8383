"""The waits that Intervals.icu asks for. Its three feeds and our writes share one limit."""

from datetime import datetime

from stridewatch.domain.training.evidence import Source
from stridewatch.providers.errors import ProviderError, RateLimited
from stridewatch.storage.store import Store


def must_wait(store: Store, now: datetime) -> bool:
    """Whether Intervals.icu has asked us to hold off until after `now`."""
    return any(source.must_wait(now) for source in _sharing_the_limit(store))


def remember_rate_limit(store: Store, error: ProviderError, now: datetime) -> None:
    """Stores the wait, if the error is one that asks for a wait."""
    if isinstance(error, RateLimited):
        until = now + error.wait
        store.save_sources(source.after_failing(str(error), now, until) for source in _sharing_the_limit(store))


def _sharing_the_limit(store: Store) -> list[Source]:
    return [source for source in store.sources().values() if source.feed.is_from_intervals]

"""The store as a squad's member may see it: without the entries that their coach has hidden."""

from stridewatch.domain.core.days import Days
from stridewatch.domain.training.event import Event
from stridewatch.storage.pulled import Pulled
from stridewatch.storage.store import Store


class ForAMember(Store):
    @property
    def pulled(self) -> Pulled:
        return _WithoutHiddenEntries(self.database, self.athlete_id)


class _WithoutHiddenEntries(Pulled):
    def events(self, days: Days) -> list[Event]:
        return [event for event in super().events(days) if not event.is_hidden]

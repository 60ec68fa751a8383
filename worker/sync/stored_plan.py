"""The calendar of an athlete without an account: their plan file, under the changes that they have approved."""

from dataclasses import dataclass
from functools import cached_property

from stridewatch.domain.core.days import Days
from stridewatch.domain.proposals.amendments import Amendments
from stridewatch.domain.training.event import Event
from stridewatch.domain.workout.draft import Draft
from stridewatch.providers.files.plan_file import PlanFile
from stridewatch.providers.rows import Listing
from stridewatch.storage.store import Store


@dataclass(frozen=True)
class StoredPlan:
    """It serves one cycle or one command, and reads the file once."""

    file: PlanFile
    store: Store

    def events(self, days: Days) -> Listing[Event]:
        return Listing([event for event in self._events() if event.day in days])

    def event(self, event_id: str) -> Event | None:
        return next((event for event in self._events() if event.id == event_id), None)

    def create_workout(self, draft: Draft) -> Event:
        assert draft.external_id, "every workout that we add has one"
        return self.update_workout(draft.external_id, draft)

    def update_workout(self, event_id: str, draft: Draft, present: Draft | None = None) -> Event:
        event = draft.over(self.event(event_id), event_id)
        self.store.save_amendments(self._amendments.writing(event, self._in_the_file))
        return event

    def delete_event(self, event_id: str) -> None:
        self.store.save_amendments(self._amendments.without(event_id))

    def _events(self) -> list[Event]:
        return self._amendments.over(self._in_the_file)

    @property
    def _amendments(self) -> Amendments:
        return self.store.amendments()

    @cached_property
    def _in_the_file(self) -> list[Event]:
        return self.file.events()

"""Without an account, approved changes are kept beside the plan's file, which we never write to."""

from collections.abc import Sequence
from dataclasses import dataclass

from stridewatch.domain.training.event import Event


@dataclass(frozen=True, slots=True)
class Amendment:
    event: Event
    in_the_file: Event | None  # the entry that it stands in for. None: it was added.


@dataclass(frozen=True, slots=True)
class Amendments:
    """They are stored."""

    each: tuple[Amendment, ...] = ()

    def over(self, in_the_file: Sequence[Event]) -> list[Event]:
        """Gives the plan as it stands. Where the athlete has edited an entry in the file since, the file wins."""
        events = {event.id: event for event in in_the_file}
        for amendment in self.each:
            if events.get(amendment.event.id) == amendment.in_the_file:
                events[amendment.event.id] = amendment.event
        return sorted(events.values(), key=lambda event: event.day)

    def writing(self, event: Event, in_the_file: Sequence[Event]) -> "Amendments":
        original = next((one for one in in_the_file if one.id == event.id), None)
        others = self.without(event.id)
        return others if event == original else Amendments((*others.each, Amendment(event, original)))

    def without(self, event_id: str) -> "Amendments":
        return Amendments(tuple(one for one in self.each if one.event.id != event_id))

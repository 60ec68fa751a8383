"""A draft is a workout as we would write it to a calendar."""

from dataclasses import asdict, dataclass, replace
from datetime import date
from typing import Self

from stridewatch.domain.core.wording import tidy
from stridewatch.domain.training.event import Event
from stridewatch.domain.workout.step_text import read_steps

# This is not the prefix of our notes: once it is on the calendar, a workout is the athlete's.
WORKOUT_PREFIX = "stridewatch-plan:"
WAS = "Was: "  # opens the text of a workout that was swapped for an easy run
STEPS_MARGIN_SHARE = 0.15  # from steps, the provider works out figures of its own
ROUNDING_MARGIN = 1  # in metres or seconds


@dataclass(frozen=True, slots=True)
class Draft:
    """These are the fields of a calendar entry that a proposal sets. All others stay as they are."""

    day: date
    category: str
    name: str
    description: str = ""
    sport: str | None = None
    distance_m: float | None = None
    moving_s: float | None = None
    load: float | None = None
    external_id: str | None = None

    @classmethod
    def of(cls, event: Event) -> Self:
        return cls(
            day=event.day,
            category=event.category,
            name=event.name,
            description=event.description,
            sport=event.sport,
            distance_m=event.distance_m,
            moving_s=event.moving_s,
            load=event.load,
            external_id=event.external_id,
        )

    def over(self, event: Event | None, event_id: str) -> Event:
        """Foresees the entry once this is written. The provider's steps go with the text that they came from."""
        event = event or Event(event_id, self.category, self.day, self.day)
        steps = event.steps if event.description == self.description else ()
        return replace(event, **asdict(self), last_day=self.day, steps=steps)

    def is_exactly(self, event: Event | None) -> bool:
        # The provider recalculates loads when a threshold changes.
        return event is not None and replace(self.of(event), load=None) == replace(self, load=None)

    def is_shown_by(self, event: Event | None) -> bool:
        """Tells whether the event is this draft, allowing for what the provider changes on its own."""
        if event is None or event.day != self.day or event.category != self.category:
            return False
        name = self.name.strip() or "Run"
        if event.name.strip() != name or tidy(event.description) != tidy(self.description):
            return False
        if self.distance_m:
            return self._figures_agree(self.distance_m, event.distance_m or 0, event)
        if self.moving_s is not None:
            return self._figures_agree(self.moving_s, event.moving_s or 0, event)
        return True

    def _figures_agree(self, sent: float, shown: float, event: Event) -> bool:
        # The provider answers 200 even if it could not parse the steps, so the event has to show some.
        has_parsed_steps = bool(read_steps(self.description) and event.steps)
        margin = STEPS_MARGIN_SHARE * sent if has_parsed_steps else ROUNDING_MARGIN
        return abs(sent - shown) <= margin

"""A workout as we would write it to a calendar."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Self

from stridewatch.domain.core.wording import tidy
from stridewatch.domain.training.event import Event
from stridewatch.domain.workout.steps import has_steps

# Not the prefix of our notes: once it is on the calendar, a workout is the athlete's.
WORKOUT_PREFIX = "stridewatch-plan:"


@dataclass(frozen=True, slots=True)
class Draft:
    """The fields of a calendar entry that a proposal sets. All others stay as they are."""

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
        figures = (event.distance_m, event.moving_s, event.load)
        return cls(event.day, event.category, event.name, event.description, event.sport, *figures, event.external_id)

    def is_exactly(self, event: Event | None) -> bool:
        # The provider recalculates loads when a threshold changes.
        return event is not None and replace(self.of(event), load=None) == replace(self, load=None)

    def is_shown_by(self, event: Event | None) -> bool:
        if event is None or (event.day, event.category) != (self.day, self.category):
            return False
        if (event.name.strip(), tidy(event.description)) != (self.name.strip() or "Run", tidy(self.description)):
            return False
        # From steps the provider works out its own figures. If it could not parse them, it says 200 all the same.
        sent, shown = (self.distance_m, event.distance_m) if self.distance_m else (self.moving_s, event.moving_s)
        allowed = 0.15 * (sent or 0) if has_steps(self.description) and event.steps else 1
        return sent is None or abs(sent - (shown or 0)) <= allowed

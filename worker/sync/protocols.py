"""What a cycle needs of the outside world. Intervals.icu's client is all of these; without an account, files are."""

from collections.abc import Sequence
from typing import Protocol

from stridewatch.domain.core.days import Days
from stridewatch.domain.notes.note import Note
from stridewatch.domain.training.event import Event
from stridewatch.domain.training.recording import Lap, Recording
from stridewatch.domain.training.wellness import Wellness
from stridewatch.domain.workout.draft import Draft
from stridewatch.providers.rows import Listing


class ActivitySource(Protocol):
    def activities(self, days: Days) -> Listing[Recording]: ...


class LapSource(Protocol):
    def laps(self, ids: Sequence[str]) -> dict[str, tuple[Lap, ...]]: ...


class WellnessSource(Protocol):
    def wellness(self, days: Days) -> Listing[Wellness]: ...


class PlanSource(Protocol):
    """It lists the workouts, races and absences."""

    def events(self, days: Days) -> Listing[Event]: ...
    def event(self, event_id: str) -> Event | None: ...


class NoteTarget(Protocol):
    """It can be read too, since every write is read back."""

    @property
    def athlete_can_delete(self) -> bool:
        """Whether a note that has gone may have been dismissed by the athlete."""

    def events(self, days: Days) -> Listing[Event]: ...
    def event(self, event_id: str) -> Event | None: ...
    def create_note(self, note: Note) -> Event: ...
    def update_note(self, event_id: str, note: Note, reply: str) -> Event | None:
        """Returns the note as the answer shows it, if there is one that can be read."""

    def delete_event(self, event_id: str) -> None: ...


class WorkoutWriter(PlanSource, Protocol):
    def create_workout(self, draft: Draft) -> Event: ...
    def update_workout(self, event_id: str, draft: Draft, present: Draft | None = None) -> Event: ...
    def delete_event(self, event_id: str) -> None: ...
